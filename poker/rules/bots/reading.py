"""What a rival's actions say about their cards, in the games that have too many hands to weigh.

Nothing is known of earlier hands. No-Limit Hold'em has its own model, in `poker.rules.ranges`.
"""

from collections.abc import Iterator

from msgspec import Struct

from poker.rules.bots.ranges import Range
from poker.rules.bots.spot import Roll, Spot
from poker.rules.engine import Action, Hand, HoleCards, Move, Street
from poker.rules.ranges.positions import opening_share, players_behind, shoving_share
from poker.rules.ranges.turn import antes_in, blind_of

# The fewest hands that stand for one rival's range.
_SMALLEST_SAMPLE = 50
_NARROWEST = 0.035
# The part of a bettor's range taken to be bluffs. Any less, and betting every time would pay.
_BLUFFS = {Street.FLOP: 0.48, Street.TURN: 0.45, Street.RIVER: 0.36}


class Read(Struct, frozen=True):
    """The best `share` of starting hands; but `wild` of the time, any cards."""

    share: float = 1.0
    wild: float = 0.0


def preflop_read(hand: Hand, rival: int) -> Read:
    read, raised = Read(), None
    price = blind_of(hand)
    for action in hand.actions:
        if action.street is not Street.PREFLOP:
            break
        if action.move is Move.RAISE:
            raised, price = _raise_read(hand, action, raised, price), action.amount
            read = raised if action.player == rival else read
        elif action.move is Move.CALL and action.player == rival:
            read = Read(min(read.share, _calling_share(hand, rival, raised)), wild=0.15)
    return read


def range_of(spot: Spot, rival: int, roll: Roll) -> Range:
    hands = _sample(spot, rival, roll)
    found = Range(hands, [1.0] * len(hands))
    street = Street.PREFLOP
    for action, pot, raises in _postflop_actions(spot.hand):
        if action.player != rival:
            continue
        if action.street is not street:
            street = action.street
            found = found.on(spot.board[: street + 2], spot.variant)
        found = _narrowed(found, spot.hand, action, pot, raises)
    return found if street is spot.hand.street else found.on(spot.board, spot.variant)


def calling_share(hand: Hand, pot: int, raises: int) -> float:
    """The share of a range that is good enough to call, when that makes the pot this big."""
    return 1.65 * _betting_share(hand, pot, raises)


def _betting_share(hand: Hand, pot: int, raises: int) -> float:
    """Strength is read from how far the pot has grown, so a tiny bet says next to nothing."""
    growth = max(1.0, pot / _pot_on_flop(hand))
    return 0.55 * float(growth**-0.45) * (0.72 if raises > 1 else 1)


def _narrowed(found: Range, hand: Hand, action: Action, pot: int, raises: int) -> Range:
    match action.move:
        case Move.RAISE:
            share = _betting_share(hand, pot, raises)
            # Fewer bluffs go on as the pot grows, and fewer still are raises.
            nerve = min(1.0, share / 0.37) ** 0.2 * (0.75 if raises > 1 else 1)
            return found.after_bet(share, _BLUFFS[action.street] * nerve)
        case Move.CALL:
            return found.after_call(calling_share(hand, pot, raises))
    return found.after_check()


def _postflop_actions(hand: Hand) -> Iterator[tuple[Action, int, int]]:
    """Each with the pot once it is called, and the number of bets and raises on its street."""
    pot, street = _pot_on_flop(hand), Street.PREFLOP
    bets: dict[int, int] = {}
    raises = 0
    for action in hand.actions:
        if action.street is Street.PREFLOP:
            continue
        if action.street is not street:
            pot, street, bets, raises = pot + sum(bets.values()), action.street, {}, 0
        if action.move is Move.RAISE:
            bets[action.player], raises = action.amount, raises + 1
        elif action.move is Move.CALL:
            bets[action.player] = bets.get(action.player, 0) + action.amount
        yield action, pot + 2 * max(bets.values(), default=0), raises


def _pot_on_flop(hand: Hand) -> int:
    bets = [0] * len(hand.players)
    for action in hand.actions:
        if action.street is Street.PREFLOP and action.move is not Move.ANTE:
            earlier = 0 if action.move is Move.RAISE else bets[action.player]
            bets[action.player] = earlier + action.amount
    return sum(bets) + antes_in(hand)


def _raise_read(hand: Hand, action: Action, over: Read | None, price: int) -> Read:
    # What no rival can match is not at risk.
    totals = [p.put_in + p.stack for k, p in enumerate(hand.players) if k != action.player]
    amount = min(action.amount, max(totals))
    times = max(1.0, amount / price)
    if over is not None:
        # A short stack has too little left to wait for better.
        short = amount <= 25 * blind_of(hand) and action.all_in
        share = over.share * (0.5 if short or times < 2 else 0.33)
    elif action.all_in or times > 6:
        share = shoving_share(hand, action.player, times)
    else:
        share = opening_share(hand, action.player)
    # A huge overbet is more often bravado than aces, and believing it would give away every pot.
    return Read(max(share, _NARROWEST), wild=0.3 if times > 15 else 0.1)


def _calling_share(hand: Hand, rival: int, raised: Read | None) -> float:
    if raised is None:
        return 0.7
    closes = players_behind(hand, rival) == 0
    return float(raised.share**0.7) * (1.0 if closes else 0.75)


def _sample(spot: Spot, rival: int, roll: Roll) -> list[HoleCards]:
    read = preflop_read(spot.hand, rival)
    size = max(spot.playbook.sample // len(spot.rivals), _SMALLEST_SAMPLE)
    wild = round(size * read.wild)
    # Before the flop, a range is asked for only when stacks are going in.
    order = spot.playbook.deep if spot.board else spot.playbook.all_in
    seen = {*spot.hole_cards, *spot.board}
    hands = _spread(order.top(read.share, seen), size - wild, roll)
    return hands + _spread(order.top(1, seen), wild, roll)


def _spread(hands: list[HoleCards], count: int, roll: Roll) -> list[HoleCards]:
    """One from each of `count` equal slices, which varies less than drawing at random."""
    last = len(hands) - 1
    return [hands[min(last, int((i + roll()) * len(hands) / count))] for i in range(count)]
