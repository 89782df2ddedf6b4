"""What always holds of a tournament."""

from collections import Counter

from poker.rules.tournament.state import TournamentState


def fault_in(tournament: TournamentState) -> str | None:
    players = tournament.entrants.values()
    if (chips := sum([each.stack for each in players])) != tournament.chips_issued:
        return f"its players hold {chips} chips, but {tournament.chips_issued} were issued"
    seats = [(each.table, each.seat) for each in players if each.table is not None]
    if len(set(seats)) < len(seats):
        return "two players have one seat"
    if (unpaid := tournament.unpaid) < 0 or (tournament.ended_at and unpaid):
        return "it has paid out more or less than its pool"
    if tournament.ended_at and tournament.started_at:
        next_place = 1
        for place, tied in sorted(Counter(each.place or 0 for each in players).items()):
            if place != next_place:
                return f"nobody finished in place {next_place}"
            next_place += tied
    return None
