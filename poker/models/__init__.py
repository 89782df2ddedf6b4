from poker.models.hands import EndedSitAndGo, Finish, Hand, Registration, SeatResult
from poker.models.private_games import LedgerRow, Member, members_of
from poker.models.tables import (
    ANTES,
    GAME_COLUMNS,
    JOINABLE,
    LISTED,
    PUBLIC,
    SIT_AND_GOS,
    STANDING,
    Table,
    TakenSeat,
)
from poker.models.tournaments import Tournament
from poker.models.upkeep import Audit, Stamp, Uptime
