"""Before the flop: ranges by position while stacks are deep, and by price once they go in."""

from poker.rules.bots.ranges import equity
from poker.rules.bots.reading import preflop_read, range_of
from poker.rules.bots.spot import Decision, Roll, Spot, raise_to, shove
from poker.rules.bots.starting_hands import is_suited
from poker.rules.engine import Move, Street
from poker.rules.ranges.before_flop import RESHOVE
from poker.rules.ranges.positions import PUSH_OR_FOLD, opening_share, players_behind, shoving_share
from poker.rules.ranges.turn import blind_of

# Queens or better and ace-king suited; of four cards, the better hands with aces.
_PREMIUM = 0.017


def play(spot: Spot, roll: Roll) -> Decision:
    raises = spot.actions(Move.RAISE, Street.PREFLOP)
    if spot.legal.call and spot.call_ends_betting:
        return _for_stacks(spot, roll)
    if not raises:
        return _push_or_fold(spot) if spot.depth <= PUSH_OR_FOLD else _open(spot, roll)
    if spot.hand.price >= min(spot.effective_stack / 4, 30 * _blind(spot)):
        return _for_stacks(spot, roll)
    return _against_raise(spot, raises[-1].player, len(raises), roll)


def _open(spot: Spot, roll: Roll) -> Decision:
    behind = players_behind(spot.hand, spot.player)
    limpers = len(spot.actions(Move.CALL, Street.PREFLOP))
    share = opening_share(spot.hand, spot.player) * spot.style.looseness
    place = _blurred(spot.playbook.deep.place(spot.hole_cards), roll)
    # The big blind's share already allows for one limper.
    if place <= share * 0.7 ** (limpers - (behind == 0)):
        out_of_position = behind <= 1 and not spot.in_position
        blinds = (2.5 if spot.depth > RESHOVE else 2) + limpers + 0.5 * out_of_position
        return raise_to(spot, blinds * spot.playbook.sizing * _blind(spot))
    completes = spot.legal.call < _blind(spot)
    if limpers and place <= share * (1.25 if completes else 1):
        return spot.check_or_call
    return spot.check_or_fold


def _push_or_fold(spot: Spot) -> Decision:
    limpers = len(spot.actions(Move.CALL, Street.PREFLOP))
    share = shoving_share(spot.hand, spot.player, spot.depth) * 0.8**limpers
    return shove(spot) if _place_all_in(spot) <= share else spot.check_or_fold


def _against_raise(spot: Spot, raiser: int, raises: int, roll: Roll) -> Decision:
    theirs = preflop_read(spot.hand, raiser).share
    callers = sum(spot.hand.players[k].bet == spot.hand.price for k in spot.rivals) - 1
    short = spot.depth <= RESHOVE
    if short and _place_all_in(spot) <= max(0.04, 0.38 * theirs):
        return shove(spot)
    place = spot.playbook.deep.place(spot.hole_cards)
    times = (2.3 if raises > 1 else 3 if spot.in_position else 3.8) + callers
    if place <= _PREMIUM or _blurred(place, roll) <= 0.2 * theirs:
        return raise_to(spot, times * spot.hand.price)
    share = _calling_share(spot, theirs) * 0.7**callers * (0.75 if short else 1)
    suited = is_suited(spot.hole_cards)
    # Bluffs come from around the edge of the calling range, where little is given up.
    may_bluff = suited and not short and raises < 3 and 0.6 * share < place <= 1.4 * share
    if may_bluff and spot.may_raise and roll() < 0.35 / raises * spot.daring:
        return raise_to(spot, times * spot.hand.price)
    return spot.check_or_call if _blurred(place, roll) <= share else spot.check_or_fold


def _calling_share(spot: Spot, theirs: float) -> float:
    """Wider against a wide range or at a good price, and tighter with players still to act."""
    share: float = theirs**0.7 * max(0.2, 4.6 * (0.48 - spot.pot_odds)) * spot.playbook.calling
    if any(action.player == spot.player for action in spot.actions(Move.RAISE, Street.PREFLOP)):
        # Having raised, it goes on with enough of that range that re-raising blindly does not pay.
        own = preflop_read(spot.hand, spot.player).share
        share = max(share, own * (1.25 - 2.2 * spot.pot_odds))
    return share * 0.9 ** len(spot.yet_to_call) * spot.style.looseness


def _for_stacks(spot: Spot, roll: Roll) -> Decision:
    """The price is too high to see a flop and fold, or there is no more to bet."""
    waiting = spot.yet_to_call
    rivals = spot.contenders
    chances = equity(spot, [range_of(spot, k, roll) for k in rivals], roll)
    needed = _odds_for_stacks(spot, rivals)
    own = spot.hand.players[spot.player]
    at_risk = min(1.0, spot.hand.price / (own.bet + own.stack))
    if not spot.call_ends_betting:
        # Those still to act may wake up with a better hand.
        needed += 0.015 * len(waiting)
    needed += at_risk * (0.07 if spot.on_bubble else 0.01)
    if chances < needed and _place_all_in(spot) > _PREMIUM / 1.5:
        return spot.check_or_fold
    contested = any(spot.hand.players[k].stack for k in rivals)
    committed = spot.hand.price >= spot.effective_stack / 4
    if committed or (contested and chances > 0.6):
        return shove(spot)
    return spot.check_or_call


def _odds_for_stacks(spot: Spot, rivals: list[int]) -> float:
    """A rival with chips behind will bet them too, so part of them counts towards the price."""
    players = spot.hand.players
    behind = min(
        players[spot.player].stack - spot.legal.call, max(players[k].stack for k in rivals)
    )
    later = min(behind, 2 * spot.hand.price)
    return (spot.legal.call + later) / (spot.pot_after_call + 2 * later)


def _place_all_in(spot: Spot) -> float:
    return spot.playbook.all_in.place(spot.hole_cards)


def _blurred(place: float, roll: Roll) -> float:
    """Hands at the edge of a range are played only some of the time."""
    return place * (0.9 + 0.2 * roll())


def _blind(spot: Spot) -> int:
    return blind_of(spot.hand)
