"""A home game's ledger against its stacks and its hands."""

from collections import Counter

from django.db.models import Sum

from poker.models import Table
from poker.rules.room import ledger
from poker.rules.room.state import TableState
from poker.rules.room.step import LineKind


def fault_in(table: Table, state: TableState) -> str | None:
    """Each member's net must be what their hands gave. What came after `state` is left out."""
    lines = table.ledger.filter(number__lte=state.home_game.lines).order_by()
    if lines.count() != state.home_game.lines - state.home_game.unsaved_lines:
        return "its ledger lacks lines"
    off = Counter(ledger.stacks(state))
    for member, kind, total in lines.values_list("member", "kind").annotate(Sum("amount")):
        off[member] += -total if kind == LineKind.BUY_IN else total
    last = state.last_hand.number if state.last_hand else 0
    for hand in table.hands.filter(number__lte=last).iterator(chunk_size=500):
        record = hand.load()
        for k, player in enumerate(record.players):
            off[player.person.member] -= record.net(k)
    wrong = sorted(member or 0 for member, amount in off.items() if amount)
    return f"its ledger and its hands give other nets to member(s) {wrong}" if wrong else None
