"""Which rules a table plays by."""

from poker.room.cash import CashGame
from poker.room.game import Game
from poker.room.sit_and_go import SitAndGo
from poker.room.state import Kind, TableState

_GAMES: dict[Kind, Game] = {Kind.CASH: CashGame(), Kind.TOURNAMENT: SitAndGo()}


def game_at(table: TableState) -> Game:
    return _GAMES[table.spec.kind]


def status_of(table: TableState) -> str:
    return "closed" if table.closed_at and not table.seats else game_at(table).status(table)
