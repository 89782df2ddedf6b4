"""What each of a tournament's notices rests on, as `poker.rules.room.notices` has for a table's."""

from poker.rules.room.notices import Facts
from poker.rules.tournament.state import TournamentState

TOPICS = {
    "tournament_soon": "entrant",
    "tournament_started": "entrant",
    "moved": "entrant",
    "final_table": "entrant",
    "knocked_out": "entrant",
    # Its fact never changes again, but it replaces a place that was only for now.
    "tournament_finished": "entrant",
    "tournament_paused": "status",
    "tournament_resumed": "status",
    "tournament_break": "break",
    "tournament_bubble": "bubble",
    "host": "host",
    "member": None,
    "removed": None,
}


def facts(tournament: TournamentState) -> Facts:
    found: Facts = {
        ("entrant", who): each.is_settled or (each.table, each.knockout)
        for who, each in tournament.entrants.items()
    }
    if not tournament.ended_at:
        found["status", 0] = tournament.status
        found["break", 0] = bool(tournament.break_ends_at)
        found["bubble", 0] = tournament.reached_bubble and tournament.knockouts
    if tournament.hosting:
        found["host", 0] = tournament.hosting.host.id
    return found
