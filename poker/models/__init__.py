from poker.models.hands import EndedSitAndGo, Finish, Hand, SeatResult
from poker.models.private_games import LedgerRow, Member
from poker.models.tables import (
    ANTES,
    GAME_COLUMNS,
    JOINABLE,
    LISTED,
    PUBLIC,
    SCHEME_TITLES,
    STANDING,
    VARIANT_TITLES,
    Table,
    TakenSeat,
)
from poker.models.tournaments import Registration, Tournament
from poker.models.upkeep import Audit, Stamp, Uptime

__all__ = [
    "ANTES",
    "GAME_COLUMNS",
    "JOINABLE",
    "LISTED",
    "PUBLIC",
    "SCHEME_TITLES",
    "STANDING",
    "VARIANT_TITLES",
    "Audit",
    "EndedSitAndGo",
    "Finish",
    "Hand",
    "LedgerRow",
    "Member",
    "Registration",
    "SeatResult",
    "Stamp",
    "Table",
    "TakenSeat",
    "Tournament",
    "Uptime",
]
