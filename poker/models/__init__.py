from poker.models.games import (
    ANTES,
    GAME_COLUMNS,
    JOINABLE,
    LISTED,
    LOBBY,
    PUBLIC,
    SIT_AND_GOS,
    STANDING,
    CountedTable,
    Table,
    TakenSeat,
    Tournament,
)
from poker.models.hands import EndedSitAndGo, Finish, Hand, Registration, SeatResult
from poker.models.private_games import LedgerRow, Member, members_of
from poker.models.upkeep import Audit, Stamp, Uptime
