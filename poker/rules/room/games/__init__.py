"""The kinds of game. Each is a choice of four policies, and a new kind is a new line in GAMES."""

from collections.abc import Callable
from dataclasses import dataclass

from poker.rules.room.games.absence import Absence, BlindedOff, SatOutThenCashedOut, WaitedFor
from poker.rules.room.games.blinds import (
    Blinds,
    FixedBlinds,
    HostsBlinds,
    RisingBlinds,
    TournamentBlinds,
)
from poker.rules.room.games.buy_ins import WalletBuyIns
from poker.rules.room.games.chips import Chips, TournamentChips
from poker.rules.room.games.entries import EntryAndPrizes
from poker.rules.room.games.home_chips import HOME_CHIPS
from poker.rules.room.games.host import Host
from poker.rules.room.games.organisers import Organiser, TournamentDirector
from poker.rules.room.games.practice import PRACTICE_CHIPS, SparringPartner
from poker.rules.room.state import Kind, Seat, TableState

# A multi-table tournament's tables are stored, and shown to programs, as of a Sit & Go's kind.
MULTI_TABLE = "multi_table"


@dataclass(frozen=True)
class Game:
    chips: Chips
    blinds: Blinds
    absence: Absence
    organiser: Organiser

    @property
    def has_waiting_list(self) -> bool:
        return self.organiser.takes_all_comers and not self.chips.starts_when_full


GAMES: dict[str, Game] = {
    Kind.CASH: Game(WalletBuyIns(), FixedBlinds(), SatOutThenCashedOut(), Organiser()),
    Kind.TOURNAMENT: Game(EntryAndPrizes(), RisingBlinds(), BlindedOff(), Organiser()),
    Kind.HOME: Game(HOME_CHIPS, HostsBlinds(), Absence(), Host()),
    Kind.PRACTICE: Game(PRACTICE_CHIPS, Blinds(), WaitedFor(), SparringPartner()),
    MULTI_TABLE: Game(TournamentChips(), TournamentBlinds(), BlindedOff(), TournamentDirector()),
}


def game_of(kind: str, tournament_id: object) -> Game:
    return GAMES[MULTI_TABLE if tournament_id else kind]


def game_at(table: TableState) -> Game:
    return game_of(table.spec.kind, table.spec.tournament_id)


def kinds_where(holds: Callable[[Game], bool]) -> list[Kind]:
    """For a query or a form, which cannot ask each table."""
    return [kind for kind in Kind if holds(GAMES[kind])]


def kinds_under(tab: str | None) -> list[Kind]:
    return kinds_where(lambda game: game.chips.listed_under == tab)


def ready_seats(table: TableState) -> list[Seat]:
    """Who can be dealt in."""
    game = game_at(table)
    if not game.chips.may_deal(table):
        return []
    return [seat for seat in table.seats if seat.stack and game.absence.is_dealt_in(seat)]


def has_a_game(table: TableState) -> bool:
    return table.live_deal is not None or len(ready_seats(table)) > 1


def status_of(table: TableState) -> str:
    if table.closed_at and not table.seats:
        return "closed"
    return game_at(table).chips.status(table, has_a_game(table))
