"""A settled hand put back on the felt, a step at a time."""

import dataclasses
from bisect import bisect_right
from dataclasses import dataclass
from datetime import timedelta

from django.utils.translation import gettext as _
from msgspec.structs import replace

from poker.felt.drawing.controls import controls_for
from poker.felt.drawing.felt import Felt, Place, felt
from poker.felt.drawing.story import Line, on_record
from poker.rules.engine import Hand, Result
from poker.rules.history.record import HandRecord, steps
from poker.rules.history.seen import SeenHand
from poker.rules.room.house_rules import Timings
from poker.rules.room.state import Deal, Seat, Spec, TableState
from poker.rules.room.view import TableView, view


@dataclass(frozen=True)
class Frame:
    view: TableView
    felt: Felt
    hand_name: str


def frames_of(seen: SeenHand, spec: Spec, timings: Timings) -> list[Frame]:
    """One for the deal, for each decision and each street, and for the result."""
    hands = list(steps(seen.record))
    moments = [*((hand, None) for hand in hands), (hands[-1], seen.record.result)]
    return [_frame(seen, _table_at(seen, spec, *moment), timings) for moment in moments]


def _table_at(seen: SeenHand, spec: Spec, hand: Hand, result: Result | None) -> TableState:
    """The table as it stood, so that `view` decides what shows, as it did at the time."""
    record = seen.record
    stacks = result.stacks if result else [player.stack for player in hand.players]
    seats = [
        Seat(player.seat, player.person, player.sitting, stack, time_bank=timedelta(0))
        for player, stack in zip(record.players, stacks, strict=True)
    ]
    deal = Deal(record.secret, "", record.terms, record.players, (), hand, record.started_at)
    deal.result, deal.unasked, deal.timed_out = result, record.unasked, record.timed_out
    if (ruling := record.ruling) and (ruling.came_with_the_deal or hand.runout_from is not None):
        deal.ruling = ruling
    table = TableState(
        dataclasses.replace(spec, seat_count=seen.table.seat_count),
        next_secret=record.secret,
        next_commitment="",
        seats=sorted(seats, key=lambda seat: seat.number),
        hand_number=record.number,
        button=record.players[-1].seat,
        deal=deal,
    )
    if result:
        table.last_hand = record
    if result and record.void:
        table.deal, table.next_hand_at = None, record.settled_at
    return table


def _frame(seen: SeenHand, table: TableState, timings: Timings) -> Frame:
    viewer = None if seen.hero is None else seen.record.players[seen.hero].person.id
    shown = replace(view(table, timings, viewer), seats_are_locked=True)
    drawn = felt(shown)
    if seen.all_cards_up:
        drawn = replace(drawn, places=[_turned_up(place, seen) for place in drawn.places])
    return Frame(shown, drawn, controls_for(shown, viewer).hand_name)


def _turned_up(place: Place, seen: SeenHand) -> Place:
    if place.seat is None or place.seat.player is None:
        return place
    seat = replace(place.seat, hole_cards=seen.hole_cards[place.seat.player])
    return replace(place, seat=seat, has_cards=True)


def step_of(record: HandRecord, action: int) -> int:
    """The first step that shows the action with this index, or the last before the result."""
    made = [len(hand.actions) for hand in steps(record)]
    return min(bisect_right(made, action), len(made) - 1)


def transcript(record: HandRecord) -> list[tuple[int, Line]]:
    """Each line with the step that shows it. The deal is step 0, and the result is the last."""
    story = on_record(record)
    heading = Line(_("Showdown") if record.shown and not record.void else _("Result"), is_step=True)
    step, numbered = 0, []
    opening = Line(_("Bomb pot") if record.stakes.bomb_pot else _("Preflop"))
    ruled = story.ruled(with_the_deal=True)
    for line in (opening, *ruled, *story.play(), heading, *story.outcome()):
        step += line.is_step
        numbered.append((step, line))
    return numbered
