"""The one way in: a state, a command and the time give a new state and events, or a refusal."""

from datetime import datetime

from fairness.schemes import SCHEMES, Secret
from ganbate.base.phrases import phrase
from ganbate.base.refusals import BadInputError, RefusalError
from poker.rules.room import clocks, commands, dealing, plans, runouts, seating, waiting
from poker.rules.room.commands import Command, SeatCommand, StaffCommand, Switch
from poker.rules.room.games import game_at
from poker.rules.room.home import bomb_pots, hosting, mixed_games
from poker.rules.room.home.commands import HomeCommand
from poker.rules.room.house_rules import Timings
from poker.rules.room.notices import Cause, changed, facts
from poker.rules.room.state import Seat, Spec, TableState
from poker.rules.room.step import Event, Payment, Step


class ChipsLostError(Exception):
    """A step would have made or lost chips. This is a bug, and the step must not be saved."""


def empty_table(spec: Spec, secret: Secret) -> TableState:
    game, scheme = spec.poker_game, SCHEMES[spec.scheme]
    if game.cards_each not in scheme.deals:
        raise BadInputError("bad_variant", variant=game.title, scheme=scheme.title)
    return TableState(spec, secret, scheme.commitment(secret))


def apply(
    table: TableState, command: Command, now: datetime, timings: Timings, roll: float
) -> tuple[TableState, list[Event]]:
    """Leaves `table` as it was. `roll` is a random number in [0, 1)."""
    step = Step(table.copy(), now, timings, roll)
    if not game_at(table).organiser.answer(step, command):
        _carry_out(step, command)
    clocks.wind(step)
    _count_chips(table, step)
    return step.table, step.events


def _carry_out(step: Step, command: Command) -> None:
    match command:
        case SeatCommand():
            _from_a_seat(step, command)
        case StaffCommand():
            _from_staff(step, command)
        case HomeCommand():
            hosting.apply(step, command)
        case commands.Sit():
            seat = seating.sit(step, command)
            # With no wallet to pay for them, a wish for automatic top-ups is passed over.
            if seat and command.tops_up and game_at(step.table).chips.is_paid_from_wallets:
                plans.set_auto_top_up(step, seat, on=True)
        case commands.JoinList():
            waiting.join(step, command.person, command.wallet)
        case commands.LeaveList():
            waiting.leave(step, command.by)
        case commands.RemoveBot():
            seating.remove_bot(step, command.seat)
        case commands.Tick():
            clocks.tick(step, command)
        case commands.Resume():
            clocks.resume(step, command.outage)
        case commands.Instruct():
            seating.follow_instructions(step, command)


def _from_a_seat(step: Step, command: SeatCommand) -> None:
    seat = step.table.seat_of(command.by)
    if seat is None:
        raise RefusalError("not_seated")
    match command:
        case commands.Act():
            dealing.act(step, seat, command)
        case commands.Leave():
            seating.leave(step, seat)
        case commands.SitOut():
            seating.sit_out(step, seat)
        case commands.ComeBack():
            seating.come_back(step, seat)
        case commands.TopUp():
            game_at(step.table).chips.top_up(step, seat, command)
        case commands.CancelTopUp():
            seat.top_up_asked = 0
        case commands.SetSeed():
            seating.set_seed(step, seat, command)
        case commands.ChooseGame():
            mixed_games.choose(step.table, seat, command.game)
        case Switch():
            _switch(step, seat, command)


def _switch(step: Step, seat: Seat, command: Switch) -> None:
    match command:
        case commands.SetStraddle():
            seating.set_straddle(step, seat, command.on)
        case commands.SitOutNext():
            plans.sit_out_next(step, seat, command.on)
        case commands.LeaveNext():
            plans.leave_next(step, seat, command.on)
        case commands.SetAutoTopUp():
            plans.set_auto_top_up(step, seat, command.on)
        case commands.SkipBombPots():
            bomb_pots.skip(step.table, seat, command.on)
        case commands.RunTwice():
            runouts.answer(step, seat, command.on)


def _from_staff(step: Step, command: StaffCommand) -> None:
    match command:
        case commands.Dismiss() if seat := step.table.seat_of(command.person_id):
            seating.dismiss(step, seat, phrase("seat_closed.suspended"))
        case commands.SetClosed():
            seating.set_closed(step, command.closed)
        case commands.VoidHand():
            dealing.void_hand(step)
        case commands.Reseed():
            dealing.reseed(step, command.fresh_secret)
    seating.close_dismissed_seats(step)


# English only: it is for the log.
def _count_chips(before: TableState, step: Step) -> None:
    chips = game_at(before).chips
    paid_in = sum(event.into_escrow for event in step.events if isinstance(event, Payment))
    expected, found = chips.escrow(before) + paid_in, chips.escrow(step.table)
    if found != expected or not chips.is_sound(step.table):
        raise ChipsLostError(
            f"table {before.spec.id}, hand {step.table.hand_number}: the escrow should be "
            f"{expected}, but is {found} with {step.table.chips_held} in chips"
        )


def outdated(before: TableState, after: TableState) -> set[Cause]:
    """What notices may rest on, of which a change has made an end."""
    organiser = game_at(after).organiser
    return changed(*(facts(table) | organiser.facts(table) for table in (before, after)))
