"""A practice table's chips and organiser. It has one person, and moves only when they do."""

from dataclasses import replace
from datetime import datetime, timedelta

from ganbate.base.refusals import RefusalError
from poker.rules.engine import Card
from poker.rules.history.record import Dealt, Person
from poker.rules.room import commands
from poker.rules.room.commands import Command
from poker.rules.room.games.chips import Chips
from poker.rules.room.games.organisers import Organiser
from poker.rules.room.home.commands import OverQuota
from poker.rules.room.house_rules import PRACTICE_PACE, PRACTICE_STACK
from poker.rules.room.state import Deal, Kind, PracticeGame, Seat, TableState
from poker.rules.room.step import Step
from wallet.amounts import Unit


class PracticeChips(Chips):
    """They are handed out as they are needed, and are worth nothing anywhere else."""

    unit = Unit.CHIPS
    listed_under = Kind.PRACTICE
    is_paid_from_wallets = False

    def admit(self, step: Step, seat: Seat, command: commands.Sit) -> None:
        raise RefusalError("practice")

    def release(self, step: Step, seat: Seat) -> None:
        self.set_stack(step.table, seat, 0)

    def refund(self, step: Step, player: Dealt, amount: int, hand_number: int) -> None:
        self._count(step.table, -amount)

    def set_stack(self, table: TableState, seat: Seat, stack: int) -> None:
        self._count(table, stack - seat.stack)
        seat.stack = stack

    def _count(self, table: TableState, more: int) -> None:
        game = _game(table)
        table.practice = replace(game, issued=game.issued + more)

    def status(self, table: TableState, has_a_game: bool) -> str:
        return "playing"

    def is_sound(self, table: TableState) -> bool:
        return table.chips_held == _game(table).issued and all(s.stack >= 0 for s in table.seats)


PRACTICE_CHIPS = PracticeChips()


class SparringPartner(Organiser):
    """Every hand ends in the player's fold or in a wait for them, so the bots never play on."""

    name = "practice"
    # English only: it is for staff.
    title = "Practice"
    takes_all_comers = False
    lets_seats_go = False
    needs_bots = True
    gives_hints = True
    bot_pace = PRACTICE_PACE

    def answer(self, step: Step, command: Command) -> bool:
        table, game = step.table, _game(step.table)
        match command:
            case commands.LineUp(player, bots, strength):
                table.practice = replace(game, line_up=(player, *bots), strength=strength)
            case commands.NextHand():
                table.practice = replace(game, is_over_quota=False)
                if table.deal and table.deal.result:
                    table.next_hand_at = step.now
            case OverQuota():
                table.practice = replace(game, is_over_quota=True)
            case commands.Act() | commands.SetSeed():
                return False
            case commands.Tick() | commands.Resume() | commands.StaffCommand():
                return False
            case _:
                raise RefusalError("practice")
        return True

    def hurries(self, table: TableState) -> bool:
        return not any(table.has_live_hand(s) for s in table.seats if not s.person.is_bot)

    def turns_up(self, deal: Deal) -> tuple[Card, ...]:
        hidden = (each for k, each in enumerate(deal.players) if k not in deal.hand.shown)
        return tuple(card for each in hidden if each.person.is_bot for card in each.hole_cards)

    def next_deal_at(self, step: Step, pause: timedelta) -> datetime | None:
        deal = step.table.deal
        assert deal is not None
        players = zip(deal.players, deal.hand.players, strict=True)
        has_folded = any(played.folded for dealt, played in players if not dealt.person.is_bot)
        return step.now if has_folded and not _game(step.table).is_over_quota else None

    def catch_up(self, step: Step) -> None:
        table = step.table
        if not table.seats:
            # Staff have closed it, and nobody is left to ask for the next hand.
            table.deal = None
        if table.deal or table.closed_at:
            return
        for number, person in enumerate(_game(table).line_up):
            seat = _seat_for(table, number, person)
            # A short bot would be a different game from the one that the charts are for.
            if seat.stack <= (PRACTICE_STACK // 2 if person.is_bot else 0):
                PRACTICE_CHIPS.set_stack(table, seat, PRACTICE_STACK)


def _game(table: TableState) -> PracticeGame:
    """A new table has none yet, and neither has the replayer's."""
    return table.practice or PracticeGame()


def _seat_for(table: TableState, number: int, person: Person) -> Seat:
    """Whoever else had that place leaves it."""
    seat = next((each for each in table.seats if each.number == number), None)
    if seat and seat.person.id == person.id:
        # A guest may have signed up.
        seat.person = person
        return seat
    if seat:
        PRACTICE_CHIPS.set_stack(table, seat, 0)
        table.seats.remove(seat)
    table.sittings += 1
    table.seats.insert(number, seat := Seat(number, person, table.sittings, 0, timedelta(0)))
    return seat
