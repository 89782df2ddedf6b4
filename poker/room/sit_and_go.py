"""Sit & Gos: the entries wait in the escrow while chips, which are not Coins, decide the prizes."""

from datetime import datetime, timedelta

from ganbate.refusals import RefusalError
from poker.engine import NO_RAKE, Legal, Move
from poker.engine.pots import split_in_proportion
from poker.room import house_rules
from poker.room.button import clockwise
from poker.room.commands import Sit, TopUp
from poker.room.game import Game, require_coins
from poker.room.house_rules import Timings
from poker.room.prizes import knock_out, with_prizes
from poker.room.state import Finish, Seat, Standings, TableState, Tournament
from poker.room.step import Step
from wallet.amounts import TransferKind


class SitAndGo(Game):
    rake_per_hand = NO_RAKE
    allows_straddle = False
    allows_top_up = False

    def status(self, table: TableState) -> str:
        return "running" if table.tournament else "registering"

    def admit(self, step: Step, seat: Seat, command: Sit) -> None:
        table = step.table
        require_coins(table.spec.entry, command.wallet, "The entry")
        step.pay(TransferKind.ENTRY, seat.person, table.spec.entry, f"sitting:{seat.sitting}")
        seat.stack = house_rules.STARTING_CHIPS
        if len(table.seats) == table.spec.seat_count:
            table.tournament = Tournament(
                number=table.standings.number + 1 if table.standings else 1,
                entrants=len(table.seats),
                started_at=step.now,
                levels_from=step.now,
                first_hand=table.hand_number + 1,
            )

    def top_up(self, step: Step, seat: Seat, command: TopUp) -> None:
        raise RefusalError("no_top_up", "Chips cannot be bought in a Sit & Go.")

    def top_up_range(self, table: TableState, seat: Seat) -> tuple[int, int] | None:
        return None

    def seats_are_locked(self, table: TableState) -> bool:
        return table.tournament is not None

    def release(self, step: Step, seat: Seat) -> None:
        step.pay(TransferKind.REFUND, seat.person, step.table.spec.entry, f"sitting:{seat.sitting}")

    def closes_at(self, table: TableState, seat: Seat, timings: Timings) -> datetime | None:
        if seat.away_since is None:
            return None
        silent_since = seat.away_since - timings.away
        return silent_since + house_rules.REGISTRATION_LAPSES

    def escrow(self, table: TableState) -> int:
        entrants = table.tournament.entrants if table.tournament else len(table.seats)
        return table.spec.entry * entrants

    def coins_in_play(self, table: TableState, seat: Seat) -> int:
        return table.spec.entry

    def is_sound(self, table: TableState) -> bool:
        return table.chips * table.spec.entry == self.escrow(table) * house_rules.STARTING_CHIPS

    def ready_seats(self, table: TableState) -> list[Seat]:
        return [seat for seat in table.seats if seat.stack] if table.tournament else []

    def blinds(self, table: TableState) -> tuple[int, int]:
        return house_rules.BLIND_LEVELS[table.tournament.level - 1 if table.tournament else 0]

    def between_hands(self, step: Step) -> None:
        # Busted players keep their seats until now, so that their last hand can be seen.
        table, tournament = step.table, step.table.tournament
        if tournament is None:
            return
        table.seats = [seat for seat in table.seats if seat.stack]
        if len(table.seats) == 1:
            _end(step, tournament, places(table, tournament), TransferKind.PRIZE)
        elif tournament.idle_hands >= house_rules.IDLE_HANDS:
            _cancel(step, tournament)

    def after_hand(self, step: Step) -> None:
        deal, tournament = step.table.deal, step.table.tournament
        assert deal is not None
        assert deal.result is not None
        assert tournament is not None
        stacks = deal.result.stacks
        busted = [player for player, stack in zip(deal.players, stacks, strict=True) if not stack]
        tournament.finishes = (*knock_out(busted, len(stacks) - len(busted)), *tournament.finishes)
        tournament.idle_hands = 0 if tournament.a_person_acted else tournament.idle_hands + 1
        tournament.a_person_acted = False

    def time_bank(self, timings: Timings) -> timedelta:
        return timedelta(0)

    def is_sitting_out(self, seat: Seat) -> bool:
        return seat.sat_out_at is not None

    def move_when_sat_out(self, legal: Legal) -> Move:
        return Move.FOLD

    def ran_out_of_time(self, step: Step, seat: Seat) -> None:
        if seat.away_since or _keeps_timing_out(seat):
            seat.sat_out_at = step.now

    def reconnected(self, seat: Seat) -> None:
        if not (seat.chose_to_sit_out or _keeps_timing_out(seat)):
            seat.sat_out_at = None


def _keeps_timing_out(seat: Seat) -> bool:
    return seat.timeouts >= house_rules.TIMEOUTS_TO_SIT_OUT


def next_level_at(tournament: Tournament | None, timings: Timings) -> datetime | None:
    if tournament is None or tournament.level == len(house_rules.BLIND_LEVELS):
        return None
    return tournament.levels_from + timings.level * tournament.level


def raise_blinds(step: Step) -> None:
    """A hand in play keeps the blinds that it was dealt with."""
    tournament = step.table.tournament
    while tournament and (at := next_level_at(tournament, step.timings)) and at <= step.now:
        tournament.level += 1


def places(table: TableState, tournament: Tournament) -> list[Finish]:
    """Those who are out; and once one player is left, everyone, with their prizes."""
    if len(tournament.finishes) < tournament.entrants - 1:
        return list(tournament.finishes)
    champion = Finish(max(table.seats, key=lambda seat: seat.stack).person, place=1)
    return with_prizes((champion, *tournament.finishes), table.spec.entry)


def _cancel(step: Step, tournament: Tournament) -> None:
    table = step.table
    seats = clockwise(table.seats, after=table.button or 0)
    shares = split_in_proportion(table.spec.entry * tournament.entrants, [s.stack for s in seats])
    refunds = [Finish(seat.person, None, share) for seat, share in zip(seats, shares, strict=True)]
    refunds.sort(key=lambda finish: -finish.prize)
    _end(step, tournament, [*refunds, *tournament.finishes], TransferKind.REFUND)


def _end(step: Step, tournament: Tournament, finishes: list[Finish], kind: TransferKind) -> None:
    table = step.table
    for finish in finishes:
        key = f"tournament:{tournament.number}:{finish.person.id}"
        if finish.prize:
            step.pay(kind, finish.person, finish.prize, key)
        if finish.rake:
            step.pay(TransferKind.RAKE, finish.person, finish.rake, key)
    table.standings = Standings(
        number=tournament.number,
        started_at=tournament.started_at,
        ended_at=step.now,
        first_hand=tournament.first_hand,
        last_hand=table.hand_number,
        cancelled=kind is TransferKind.REFUND,
        finishes=tuple(finishes),
    )
    step.events.append(table.standings)
    table.seats = []
    table.tournament = table.button = table.big_blind_seat = None
