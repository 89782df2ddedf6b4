"""A home game's ledger, added up: who is up, who is down, and who pays whom."""

from dataclasses import dataclass
from functools import lru_cache

from django.db.models import Sum

from poker.models import Table
from poker.rules.room import ledger
from poker.rules.room.state import TableState
from poker.rules.room.step import LineKind
from poker.tools.settle_up.arithmetic.game import Player
from poker.tools.settle_up.arithmetic.plans import Plan, plan


@dataclass(frozen=True)
class Total:
    member: int
    name: str
    is_guest: bool
    buy_in: int
    cash_out: int
    stack: int

    @property
    def net(self) -> int:
        return self.cash_out + self.stack - self.buy_in

    @property
    def player(self) -> Player:
        """As settle-up takes them, with the stack cashed out."""
        return Player(self.name, (self.buy_in,), self.cash_out + self.stack)


def totals(table: Table, state: TableState) -> list[Total]:
    """Everyone who has bought in, the biggest winner first. Lines newer than `state` wait."""
    lines = table.ledger.filter(number__lte=state.home_game.lines, member__isnull=False)
    sums = lines.order_by().values_list("member", "kind").annotate(Sum("amount"))
    moved, stacks = {(member, kind): total for member, kind, total in sums}, ledger.stacks(state)
    found = [
        Total(
            m.pk, m.name, m.is_guest, bought, moved.get((m.pk, LineKind.CASH_OUT), 0), stacks[m.pk]
        )
        for m in table.members.all()
        if (bought := moved.get((m.pk, LineKind.BUY_IN), 0))
    ]
    return sorted(found, key=lambda total: -total.net)


@lru_cache(maxsize=256)
def payments(players: tuple[Player, ...]) -> Plan:
    return plan(players)
