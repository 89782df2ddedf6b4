"""What a tournament's page shows."""

from typing import Any

from django.core.paginator import Paginator

from poker.models import Tournament
from poker.rules.tournament import clock, entries
from poker.rules.tournament.state import TournamentState
from poker.tables import entry
from poker.tournaments import standings
from poker.tournaments.forms import in_round_words

PLAYERS_ON_A_PAGE = 50
# For telling how long it may last, before many have registered.
LEAST_FIELD_EXPECTED = 9
# A large field's pages ask less often: in a second, so many refresh, and so many ask for a seat.
REFRESHES, ASKS = 30, 200


def context(row: Tournament, viewer: int | None, page: int) -> dict[str, Any]:
    state, structure = row.load(), row.structure
    ranked, expected = standings.standings(row, state), max(state.entries, LEAST_FIELD_EXPECTED)
    levels = range(1, max(structure.likely_levels(expected), state.level) + 4)
    by_table, prizes = state.seating(), state.prizes if state.entrants else ()
    return {
        "tournament": row,
        "state": state,
        "players": Paginator(ranked, PLAYERS_ON_A_PAGE).get_page(page),
        "you": next((each for each in ranked if each.entrant.person.id == viewer), None),
        "may_enter": entries.why_not_enter(state, viewer) is None,
        "tables": [
            (n, row.table_id(n), len(by_table[n]), each) for n, each in state.tables.items()
        ],
        "prizes": prizes,
        "unit": "" if row.is_private else " Coins",
        "blinds": structure.blinds(state.level),
        "next_level_at": clock.next_level_at(state),
        "levels": [(level, *structure.blinds(level)) for level in levels[-40:]],
        "refresh_seconds": max(len(ranked) // REFRESHES, 3),
        "ask_seconds": max(len(ranked) // ASKS, 1),
        "expected": expected,
        "length": in_round_words(structure.likely_length(expected)),
    } | _among_friends(row, state, viewer)


def _among_friends(row: Tournament, state: TournamentState, viewer: int | None) -> dict[str, Any]:
    if (hosting := state.hosting) is None:
        return {}
    invited, is_host = list(row.members.filter(is_shut_out=False)), hosting.host.id == viewer
    is_heir = viewer in state.entrants and entry.is_away(row, hosting.host)
    return {
        "host": hosting.host,
        "is_host": is_host,
        "is_new_host": is_host and len(invited) == 1 and not state.started_at,
        "may_take_over": not is_host and (viewer == hosting.maker.id or is_heir),
        "onlookers": [each for each in invited if each.user_id not in state.entrants],
    }
