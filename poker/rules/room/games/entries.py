"""A Sit & Go's chips: they are not Coins, and decide who wins the entries in the escrow."""

from ganbate.base.phrases import Phrase, phrase
from poker.rules.history.record import Finish
from poker.rules.room import house_rules, prizes
from poker.rules.room.button import clockwise
from poker.rules.room.commands import Sit
from poker.rules.room.games.chips import Chips, Field, require_coins
from poker.rules.room.house_rules import Timings
from poker.rules.room.state import Closing, Seat, SitAndGo, Standings, TableState
from poker.rules.room.step import Step
from wallet.amounts import TransferKind, Unit


class EntryAndPrizes(Chips):
    unit = Unit.CHIPS
    starts_when_full = True

    def admit(self, step: Step, seat: Seat, command: Sit) -> None:
        table = step.table
        require_coins(table.spec.entry, command.wallet, "entry")
        step.pay(TransferKind.ENTRY, seat.person, table.spec.entry, f"sitting:{seat.sitting}")
        seat.stack = house_rules.STARTING_CHIPS
        if len(table.seats) == table.spec.seat_count:
            table.tournament = SitAndGo(
                number=table.standings.number + 1 if table.standings else 1,
                entrants=len(table.seats),
                started_at=step.now,
                levels_from=step.now,
                first_hand=table.hand_number + 1,
                rake=table.spec.rake,
            )
            for each in table.seats:
                step.tell(each.person, "tournament_started.sit_and_go")

    def closing(self, seat: Seat, timings: Timings) -> Closing | None:
        if seat.away_since is None:
            return None
        silent_since, most = seat.away_since - timings.away, house_rules.REGISTRATION_LAPSES
        return Closing(silent_since + most, phrase("seat_closed.no_page", wait=most.seconds))

    def release(self, step: Step, seat: Seat) -> Phrase:
        entry = step.table.spec.entry
        step.pay(TransferKind.REFUND, seat.person, entry, f"sitting:{seat.sitting}")
        return phrase("notice.cashed_out.entry", amount=entry)

    def status(self, table: TableState, has_a_game: bool) -> str:
        return "running" if table.tournament else "registering"

    def may_deal(self, table: TableState) -> bool:
        return table.tournament is not None

    def seats_are_locked(self, table: TableState) -> bool:
        return table.tournament is not None

    def field(self, table: TableState) -> Field | None:
        if (running := table.tournament) is None:
            return None
        left = running.entrants - len(running.finishes)
        paid = len(prizes.sit_and_go_prizes(table.spec.entry, running.entrants))
        return Field(running.number, running.entrants, left, paid, tuple(_places(table, running)))

    def after_hand(self, step: Step) -> None:
        hand, tournament = step.table.last_hand, step.table.tournament
        assert hand is not None
        assert tournament is not None
        tournament.finishes = (*prizes.knocked_out(hand), *tournament.finishes)
        tournament.idle_hands = 0 if hand.a_person_acted else tournament.idle_hands + 1

    def between_hands(self, step: Step) -> None:
        # Busted players keep their seats until now, so that their last hand can be seen.
        table, tournament = step.table, step.table.tournament
        if tournament is None:
            return
        played_last_hand = {seat.person for seat in table.seats}
        table.seats = [seat for seat in table.seats if seat.stack]
        if len(table.seats) == 1:
            _end(step, tournament, _places(table, tournament), TransferKind.PRIZE)
        elif _is_abandoned(table, tournament):
            _cancel(step, tournament)
        for finish in (table.tournament or table.standings or tournament).finishes:
            if finish.person in played_last_hand:
                how = _in_words(finish, tournament)
                step.tell(finish.person, "tournament_finished.sit_and_go", how=how)

    def escrow(self, table: TableState) -> int:
        entrants = table.tournament.entrants if table.tournament else len(table.seats)
        return table.spec.entry * entrants

    def coins_in_play(self, table: TableState, seat: Seat) -> int:
        return table.spec.entry

    def is_sound(self, table: TableState) -> bool:
        return (
            table.chips_held * table.spec.entry == self.escrow(table) * house_rules.STARTING_CHIPS
        )


def _is_abandoned(table: TableState, tournament: SitAndGo) -> bool:
    """Bots that have knocked out every person play it out, so that those people's places stand."""
    if tournament.idle_hands < house_rules.IDLE_HANDS:
        return False
    has_people = not all(seat.person.is_bot for seat in table.seats)
    return has_people or all(finish.person.is_bot for finish in tournament.finishes)


def _in_words(finish: Finish, tournament: SitAndGo) -> Phrase:
    if finish.place is None:
        return phrase("tournament.refund", amount=finish.paid)
    return prizes.place_in_words(finish, tournament.entrants)


def _places(table: TableState, tournament: SitAndGo) -> list[Finish]:
    """Those who are out; and once one player is left, everyone, with their prizes."""
    if len(tournament.finishes) < tournament.entrants - 1:
        return list(tournament.finishes)
    champion = Finish(max(table.seats, key=lambda seat: seat.stack).person, place=1)
    return prizes.with_prizes(
        (champion, *tournament.finishes), table.spec.entry, tournament.entrants, tournament.rake
    )


def _cancel(step: Step, tournament: SitAndGo) -> None:
    """The whole pool goes by stacks, as though the winner took all."""
    table, pool = step.table, step.table.spec.entry * tournament.entrants
    seats = clockwise(table.seats, after=table.button or 0)
    shares = prizes.shares_on_cancelling([pool], [seat.stack for seat in seats])
    refunds = [Finish(seat.person, None, share) for seat, share in zip(seats, shares, strict=True)]
    refunds.sort(key=lambda finish: -finish.prize)
    _end(step, tournament, [*refunds, *tournament.finishes], TransferKind.REFUND)


def _end(step: Step, tournament: SitAndGo, finishes: list[Finish], kind: TransferKind) -> None:
    table = step.table
    for finish in finishes:
        key = f"tournament:{tournament.number}:{finish.person.id}"
        for what, amount in prizes.payments(finish, kind):
            step.pay(what, finish.person, amount, key)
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
