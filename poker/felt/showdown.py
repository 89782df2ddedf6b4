"""Who won with what."""

from dataclasses import dataclass

from poker.engine import Card
from poker.engine.ranking import best_five, hand_name
from poker.room.view import TableView


@dataclass(frozen=True)
class Win:
    """The best hand on one board, which takes that board's part of the main pot."""

    names: tuple[str, ...]
    hand_name: str
    cards: frozenset[Card]


def wins(view: TableView) -> list[Win]:
    """One for each board, once the hand is settled."""
    if not view.hand or not view.result:
        return []
    shown = {seat.player: seat.hole_cards for seat in view.seats if seat and seat.hole_cards}
    found = []
    for run, board in enumerate(view.hand.boards):
        winners = [a.player for a in view.result.awards if (a.pot, a.run) == (0, run)]
        fives = [best_five((*board, *cards)) for k in winners if (cards := shown.get(k))]
        names = tuple(view.dealt_in[k][1].name for k in winners)
        lit = frozenset(card for five in fives for card in five)
        found.append(Win(names, hand_name(fives[0]) if fives else "", lit))
    return found
