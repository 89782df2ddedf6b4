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
    Practice,
    Table,
    TakenSeat,
    Tournament,
)
from poker.models.groups import (
    Answer,
    Claim,
    Door,
    Game,
    Group,
    Knock,
    LedgerRow,
    Member,
    Night,
    PersonalLink,
    Result,
    Role,
    Season,
    Settlement,
    group_of,
    ledger_of,
    members_of,
    night_id_of,
    nights_of,
)
from poker.models.hands import EndedSitAndGo, Finish, Hand, Registration, SeatResult
from poker.models.seasons import Alias, Difference
from poker.models.upkeep import Audit, Stamp, Uptime
