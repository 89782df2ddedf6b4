"""A table reports its stacks to its tournament, and is told who comes, goes and deals.

Both are saved together, so a player departs with one report and arrives with another.
"""

from bisect import bisect_left
from datetime import datetime

from poker.rules.history.record import Finish
from poker.rules.room.commands import Arrival, Instruct
from poker.rules.room.state import Instructions, TableState, Wait
from poker.rules.tournament import clock, progress, seating
from poker.rules.tournament.director import Director
from poker.rules.tournament.state import Entrant, News, TournamentState


def tables_called(tournament: TournamentState) -> list[int]:
    """Those that have a player to fetch or news to hear."""
    by_table, next_level_at = tournament.seating(), clock.next_level_at(tournament)
    awaited = {each.table for each in tournament.entrants.values() if not each.has_arrived}
    return [
        number
        for number, table in tournament.tables.items()
        if number in awaited or table.told != _news(tournament, number, by_table, next_level_at)
    ]


def report(director: Director, number: int, table: TableState) -> Instruct:
    """Apply the answer to `table`, and then a tick. If it is ending, first void a live hand."""
    tournament = director.tournament
    # A finished hand is left on the felt for a while, and nobody moves until it is cleared.
    is_between_hands = table.deal is None or next_hand_is_due(table, director.now)
    was_in_hand = number in tournament.tables and tournament.tables[number].in_hand
    if number in tournament.tables and (is_between_hands or progress.is_ending(tournament)):
        _take_stacks(tournament, number, table)
        progress.follow_up(director)
        if tournament.is_gathering or progress.is_ending(tournament):
            seating.close_table(tournament, number)
        elif not (tournament.is_hand_for_hand and tournament.tables[number].has_dealt):
            seating.rearrange(director, number)
        progress.follow_up(director)
    by_table = tournament.seating()
    players = by_table.get(number, [])
    staying = {each.seat or 0: each.person for each in players if each.has_arrived}
    arrivals = tuple(_fetch(director, number, each) for each in players if not each.has_arrived)
    news = _news(tournament, number, by_table, clock.next_level_at(tournament))
    if was_in_hand and is_between_hands and tournament.is_hand_for_hand:
        # The last of a round to finish waits too, so that all are called, and deal, together.
        news = news._replace(wait=news.wait or Wait.HAND_FOR_HAND)
    if number in tournament.tables:
        tournament.tables[number].told = news
        if next_hand_is_due(table, director.now) and not news.wait:
            _permit(tournament, number)
    return Instruct(_instructions(tournament, number, news, players), staying, arrivals)


def next_hand_is_due(table: TableState, now: datetime) -> bool:
    return not table.live_deal and table.next_hand_at is not None and table.next_hand_at <= now


def _take_stacks(tournament: TournamentState, number: int, table: TableState) -> None:
    known = tournament.tables[number]
    known.in_hand, known.big_blind_seat = False, table.big_blind_seat
    if table.last_hand and table.hand_number > known.hands:
        known.hands = table.hand_number
        known.idle_hands = 0 if table.last_hand.a_person_acted else known.idle_hands + 1
    by_seat = {each.seat: each for each in tournament.at_table(number)}
    for seat in table.seats:
        entrant = by_seat[seat.number]
        if not seat.stack:
            entrant.last_hand, entrant.last_stack = (number, table.hand_number), entrant.stack
            seating.send(entrant, None, None)
        entrant.stack, entrant.timeouts = seat.stack, seat.timeouts
        entrant.is_sitting_out = seat.sat_out_at is not None or seat.sits_out_next


def _permit(tournament: TournamentState, number: int) -> None:
    known = tournament.tables[number]
    known.in_hand, known.has_dealt, known.is_filling = True, True, False
    if known.big_blind_seat is not None:
        known.big_blind_seat = seating.due_the_big_blind(tournament, number).seat


def _fetch(director: Director, number: int, entrant: Entrant) -> Arrival:
    assert entrant.seat is not None
    if not entrant.has_played:
        director.tell([entrant], "tournament_started", table=number)
    elif director.tournament.tables[number].is_final:
        director.tell([entrant], "final_table")
    else:
        director.tell([entrant], "moved", table=number)
    entrant.has_arrived = entrant.has_played = True
    return Arrival(
        entrant.person, entrant.seat, entrant.stack, entrant.timeouts, entrant.is_sitting_out
    )


def _news(
    tournament: TournamentState,
    number: int,
    by_table: dict[int, list[Entrant]],
    next_level_at: datetime | None,
) -> News:
    wait = progress.wait_at(tournament, number, by_table)
    next_level_at = None if wait is Wait.CLOSED else next_level_at
    return News(tournament.level, next_level_at, wait, tournament.is_hand_for_hand)


def _instructions(
    tournament: TournamentState, number: int, news: News, players: list[Entrant]
) -> Instructions:
    stacks, by_place = sorted([-each.stack for each in tournament.still_in]), tournament.prizes
    next_place = min(len(stacks), len(by_place))
    gone = [e for e in tournament.entrants.values() if e.last_hand and e.last_hand[0] == number]
    gone.sort(key=lambda each: each.last_hand or (0, 0))
    return Instructions(
        **news._asdict(),
        blinds=tournament.structure.blinds(tournament.level),
        break_ends_at=tournament.break_ends_at,
        is_open=tournament.is_open,
        is_private=tournament.organiser.host is not None,
        entrants=len(tournament.entrants),
        players_left=len(stacks),
        places_paid=len(by_place),
        average_stack=tournament.chips_issued // len(stacks),
        next_prize=by_place[next_place - 1] - tournament.rake * (next_place == 1),
        ranks={each.person.id: bisect_left(stacks, -each.stack) + 1 for each in players},
        chips=sum(each.stack for each in players),
        finishes=tuple(
            Finish(each.person, each.place, each.prize, each.rake, tournament.may_re_enter(each))
            for each in gone[-tournament.structure.seat_count :]
        ),
    )
