"""A private game's ledger, added up: who is up, who is down, and who pays whom."""

from dataclasses import dataclass
from functools import lru_cache

from django.db.models import QuerySet, Sum
from django.utils import timezone

from poker.home_games.members import Game
from poker.models import LedgerRow, Table
from poker.rules.room import ledger
from poker.rules.room.state import BigPot, TableState
from poker.rules.room.step import LineKind
from poker.rules.tournament import places
from poker.rules.tournament.hosting import hosting_of
from poker.rules.tournament.state import TournamentState
from poker.tools.settle_up.arithmetic.game import Player
from poker.tools.settle_up.arithmetic.plans import Plan, plan


@dataclass(frozen=True)
class Total:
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


@dataclass(frozen=True)
class Ledger:
    # Everyone who has bought in, the biggest winner first.
    totals: list[Total]
    lines: QuerySet[LedgerRow]
    biggest_pots: tuple[BigPot, ...]
    has_ended: bool

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(total.player for total in self.totals)


def ledger_of(game: Game) -> Ledger:
    """Lines that are newer than the state in hand wait."""
    if isinstance(game, Table):
        table = game.load()
        found, lines = _at_a_table(game, table), table.home_game.lines
        pots, has_ended = table.home_game.biggest_pots, game.status == "closed"
    else:
        tournament = game.load()
        found, lines = _in_a_tournament(tournament), hosting_of(tournament).lines
        pots, has_ended = (), game.ended_at is not None
    found.sort(key=lambda total: -total.net)
    return Ledger(found, game.ledger.filter(number__lte=lines), pots, has_ended)


def _in_a_tournament(state: TournamentState) -> list[Total]:
    """A stack counts for what it would be paid if the tournament were cancelled now."""
    worth, entry = places.worth_now(state, timezone.now()), state.structure.entry
    return [
        Total(e.person.name, e.person.is_guest, e.entries * entry, e.prize, worth[user])
        for user, e in state.entrants.items()
    ]


def _at_a_table(table: Table, state: TableState) -> list[Total]:
    lines = table.ledger.filter(number__lte=state.home_game.lines, member__isnull=False)
    sums = lines.order_by().values_list("member", "kind").annotate(Sum("amount"))
    moved, stacks = {(member, kind): total for member, kind, total in sums}, ledger.stacks(state)
    return [
        Total(m.name, m.is_guest, bought, moved.get((m.pk, LineKind.CASH_OUT), 0), stacks[m.pk])
        for m in table.members.all()
        if (bought := moved.get((m.pk, LineKind.BUY_IN), 0))
    ]


@lru_cache(maxsize=256)
def payments(players: tuple[Player, ...]) -> Plan:
    return plan(players)
