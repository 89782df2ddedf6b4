"""What a visitor sends, going by the table as they last saw it."""

from random import Random

from poker.rules import engine
from poker.rules.room.games import game_at
from poker.rules.room.state import Deal, TableState

Fields = dict[str, str | int]

# How often each is sent, besides `act`. Any other command is sent as a switch, rarely.
WEIGHTS = {
    "sit": 30,
    "leave": 6,
    "back": 20,
    "top-up": 8,
    "add-bot": 1,
    "remove-bot": 3,
    "wait": 12,
}


def action(state: TableState, dice: Random, all_ins: float) -> Fields:
    assert state.deal is not None
    legal, roll = engine.legal(state.deal.hand), dice.random()
    if _plays_for_bounty(state.deal):
        roll = 0
    fields: Fields = {"turn": state.deal.turn or ""}
    if roll < 0.25 and legal.min_raise_to and legal.max_raise_to:
        most = (
            legal.max_raise_to
            if roll < all_ins + 0.03
            else min(legal.max_raise_to, 3 * legal.min_raise_to)
        )
        amount = most if roll < all_ins else dice.randint(legal.min_raise_to, most)
        return fields | {"action": "raise", "amount": game_at(state).chips.unit.show(amount)}
    return fields | {"action": "check" if legal.check else "fold" if 0 < roll < 0.55 else "call"}


def _plays_for_bounty(deal: Deal) -> bool:
    ranks = {card[0] for card in deal.players[deal.hand.to_act or 0].hole_cards}
    return deal.hand.stakes.seven_deuce > 0 and ranks == {"7", "2"}


def fields_for(name: str, state: TableState, dice: Random) -> Fields:
    match name:
        case "sit" | "add-bot" | "remove-bot":
            return {"seat": dice.randrange(state.spec.seat_count)}
        case "wait":
            return {"on": dice.choice("1110")}
        case "seed":
            return {"seed": f"seed {dice.random()}", "commitment": state.next_commitment}
        case "choose-game":
            return {"game": dice.choice([*engine.POKER_GAMES])}
        case _:
            return {"on": dice.choice("01")}
