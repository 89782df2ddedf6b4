"""A player's own fold, check, call or raise."""

from ganbate.base.refusals import RefusalError
from poker.rules import engine
from poker.rules.engine import Legal, Move
from poker.rules.room.commands import Act
from poker.rules.room.dealing import play
from poker.rules.room.games import game_at
from poker.rules.room.state import Seat
from poker.rules.room.step import Step
from wallet.amounts import Unit


def act(step: Step, seat: Seat, command: Act) -> None:
    table, deal = step.table, step.table.live_deal
    if deal is None or command.turn != deal.turn:
        raise RefusalError("stale_turn", "That decision has passed.")
    if table.seat_to_act is not seat:
        raise RefusalError("not_your_turn", "It is not your turn.")
    game = game_at(table)
    if objection := _objection(command, engine.legal(deal.hand), game.chips.unit):
        raise RefusalError("illegal_action", objection)
    seat.time_bank, seat.timeouts = game.absence.time_bank(step.timings), 0
    play(step, deal, command.move, command.amount)


def _objection(command: Act, legal: Legal, unit: Unit) -> str | None:
    least, most = legal.min_raise_to, legal.max_raise_to
    match command.move:
        case Move.FOLD:
            return None if legal.fold else "You owe nothing, so check instead of folding."
        case Move.CHECK:
            return None if legal.check else f"You cannot check: {unit.show(legal.call)} is owed."
        case Move.CALL:
            return None if legal.call else "There is no bet to call."
        case Move.RAISE if least is None or most is None:
            return "You cannot raise now."
        case Move.RAISE if least and command.amount < least:
            return f"The least that you can make it is {unit.show(least)}."
        case Move.RAISE if most and command.amount > most:
            return f"The most that you can make it is {unit.show(most)}."
        case Move.RAISE:
            return None
    return "Blinds are posted for you."
