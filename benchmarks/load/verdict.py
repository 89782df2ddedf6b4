"""Runs inside the site: holds what the players were told against what is stored."""

import json
from pathlib import Path

from poker import audit
from poker.models import Hand, Table, TakenSeat
from poker.rules.engine import Action
from wallet.amounts import STARTING_GRANT
from wallet.ledger import mint


def judge(acknowledged: str, players: int, guests: int, entrants: int) -> None:
    """Prints the count of hands, and a list of the promises that were broken."""
    broken = list(audit.faults())
    if mint().balance != (guests - players - entrants) * STARTING_GRANT:
        broken.append(f"The mint stands at {mint().balance}.")
    if (seated := TakenSeat.objects.filter(table__tournament=None).count()) != players:
        broken.append(f"{players - seated} players lost their seats.")
    played: dict[tuple[str, int], tuple[Action, ...]] = {}
    # The tables first, since a hand that settles meanwhile moves from them to the records.
    paths = {}
    for table in Table.objects.all():
        paths[table.pk] = path = table.get_absolute_url()
        if deal := table.load().deal:
            played[path, deal.terms.nonce] = deal.hand.actions
    for hand in Hand.objects.iterator():
        record = hand.load()
        played[paths[hand.table_id], hand.number] = record.actions
        if record.unasked:
            broken.append(f"In {hand}, settled at {hand.settled_at}, the site played for someone.")
    for path, turn, move in json.loads(Path(acknowledged).read_text()):
        number, at = map(int, turn.split("."))
        if [action.move for action in played.get((path, number), ())[at : at + 1]] != [move]:
            broken.append(f"The {move} at {path}, turn {turn}, was acknowledged and is not stored.")
    print(json.dumps([Hand.objects.count(), broken]))
