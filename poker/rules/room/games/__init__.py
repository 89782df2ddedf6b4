"""The kinds of game. Each is a choice of three policies, and a new kind is a new line in GAMES."""

from dataclasses import dataclass

from poker.rules.room.games.absence import Absence, BlindedOff, SatOut, SatOutThenCashedOut
from poker.rules.room.games.blinds import (
    Blinds,
    FixedBlinds,
    HostsBlinds,
    RisingBlinds,
    TournamentBlinds,
)
from poker.rules.room.games.buy_ins import WalletBuyIns
from poker.rules.room.games.chips import Chips
from poker.rules.room.games.entries import EntryAndPrizes
from poker.rules.room.games.home_chips import HOME_CHIPS
from poker.rules.room.games.tournament_chips import TournamentChips
from poker.rules.room.state import Kind, Seat, Spec, TableState


@dataclass(frozen=True)
class Game:
    chips: Chips
    blinds: Blinds
    absence: Absence


GAMES = {
    Kind.CASH: Game(WalletBuyIns(), FixedBlinds(), SatOutThenCashedOut()),
    Kind.TOURNAMENT: Game(EntryAndPrizes(), RisingBlinds(), BlindedOff()),
    Kind.HOME: Game(HOME_CHIPS, HostsBlinds(), SatOut()),
}
MULTI_TABLE = Game(TournamentChips(), TournamentBlinds(), BlindedOff())


def game_of(spec: Spec) -> Game:
    return MULTI_TABLE if spec.tournament_id else GAMES[spec.kind]


def game_at(table: TableState) -> Game:
    return game_of(table.spec)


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
