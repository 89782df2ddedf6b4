"""A hand that changes nothing but stacks is no business of the tournament's.

Its table reads the tournament's bulletin, leaves a chip count, and deals on. Whoever reads the
tournament takes in the counts. So such a hand costs a large field no more than a small one.
"""

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import datetime

from msgspec import Struct, structs

from poker.rules.room.commands import Instruct
from poker.rules.room.house_rules import IDLE_HANDS
from poker.rules.room.levels import Level
from poker.rules.room.state import TableState
from poker.rules.tournament.state import TournamentState


class ChipCount(Struct, frozen=True, array_like=True):
    """A table after so many hands. Only that table writes it."""

    hands: int
    # For how many hands running no person has acted.
    idle_hands: int
    # In the last of those hands.
    big_blind_seat: int | None
    # By seat.
    stacks: dict[int, int]


class Figures(Struct, frozen=True):
    """The part of its `Instructions` that every table has alike, and is not called for."""

    level: int
    next_level_at: datetime | None
    blinds: Level
    entrants: int
    entries: int
    players_left: int
    places_paid: int
    average_stack: int
    next_prize: int
    may_make_a_deal: bool = False


class Bulletin(Struct, frozen=True):
    """All that a table needs of its tournament between reports."""

    figures: Figures
    # The numbers of the tables that need no report before their next hand.
    may_deal_on: frozenset[int]
    has_people: bool

    def is_stale(self, now: datetime) -> bool:
        return self.figures.next_level_at is not None and self.figures.next_level_at <= now


def take_in(tournament: TournamentState, counts: Mapping[int, ChipCount]) -> None:
    """Bring the stacks up to date. Each table has dealt another hand since its count."""
    by_table = tournament.seating()
    for number, known in tournament.tables.items():
        if (count := counts.get(number)) is None or count.hands <= known.hands:
            continue
        counted = {each.seat: each for each in by_table[number] if each.seat in count.stacks}
        # Without the lock, a count may be newer than the state, and be of other players.
        chips = sum(each.stack for each in counted.values())
        if (len(counted), chips) != (len(count.stacks), sum(count.stacks.values())):
            continue
        for seat, stack in count.stacks.items():
            counted[seat].stack = stack
        known.idle_hands = min(count.idle_hands, known.idle_hands + count.hands - known.hands)
        known.hands, last = count.hands, count.big_blind_seat
        if last is not None:
            known.big_blind_seat = min(count.stacks, key=lambda seat: (seat <= last, seat))


def as_reported(tournament: TournamentState, number: int) -> ChipCount | None:
    """None once the table has closed."""
    if (known := tournament.tables.get(number)) is None:
        return None
    stacks = {each.seat or 0: each.stack for each in tournament.at_table(number)}
    return ChipCount(known.hands, known.idle_hands, None, stacks)


def deal_on(
    bulletin: Bulletin, counts: Mapping[int, ChipCount], number: int, table: TableState
) -> tuple[Instruct, ChipCount] | None:
    """For a table whose next hand is due, and which is not called. None if it must report."""
    told, before, hand = table.instructions, counts.get(number), table.last_hand
    if not (told and before and hand and number in bulletin.may_deal_on):
        return None
    # An entry changes the places of those who went out here.
    has_old_places = told.finishes and told.entries != bulletin.figures.entries
    if has_old_places or not all(seat.stack for seat in table.seats):
        return None
    idle_hands = 0 if hand.a_person_acted else before.idle_hands + table.hand_number - before.hands
    stacks = {seat.number: seat.stack for seat in table.seats}
    count = ChipCount(table.hand_number, idle_hands, table.big_blind_seat, stacks)
    everywhere = {**counts, number: count}.values()
    if bulletin.has_people and all(each.idle_hands >= IDLE_HANDS for each in everywhere):
        return None
    field = (stack for each in everywhere for stack in each.stacks.values())
    places = ranks({seat.person.id: seat.stack for seat in table.seats}, field)
    return hear(bulletin, table, places), count


def hear(bulletin: Bulletin, table: TableState, places: dict[int, int] | None = None) -> Instruct:
    """Nobody comes or goes."""
    told = table.instructions
    assert told is not None
    told = replace(told, **structs.asdict(bulletin.figures), ranks=places or told.ranks)
    return Instruct(told, {seat.number: seat.person for seat in table.seats}, ())


def level_has_ended(table: TableState, now: datetime) -> bool:
    ends_at = table.instructions.next_level_at if table.instructions else None
    return ends_at is not None and ends_at <= now


def ranks(stacks: Mapping[int, int], field: Iterable[int]) -> dict[int, int]:
    """By the same keys. Equal stacks have the same rank."""
    ladder = sorted(field)
    return {key: len(ladder) - bisect_right(ladder, stack) + 1 for key, stack in stacks.items()}
