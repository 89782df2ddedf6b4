"""Blinds, what is legal, and whose turn it is."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from poker.engine.errors import IllegalError
from poker.engine.hand import MAX_PLAYERS, MIN_PLAYERS, Action, Hand, Move, Player, Stakes


@dataclass(frozen=True, slots=True)
class Legal:
    """The choices of the player to act. `call` is the exact cost, and 0 when checking is free."""

    call: int
    min_raise_to: int | None
    max_raise_to: int | None

    @property
    def fold(self) -> bool:
        return self.call > 0

    @property
    def check(self) -> bool:
        return self.call == 0


def start(stacks: Sequence[int], stakes: Stakes) -> Hand:
    """Post the blinds. Heads-up, player 0 is the big blind and the button posts the small."""
    if not MIN_PLAYERS <= len(stacks) <= MAX_PLAYERS:
        raise IllegalError(f"a hand takes {MIN_PLAYERS} to {MAX_PLAYERS} players")
    if min(stacks) <= 0:
        raise IllegalError("every player needs chips")
    if not 0 < stakes.small_blind <= stakes.big_blind:
        raise IllegalError("the small blind must be above zero and no more than the big blind")
    if stakes.straddle and not can_straddle(stacks, stakes.big_blind):
        raise IllegalError("a straddle takes three players and more than two big blinds")
    small, big = (1, 0) if len(stacks) == 2 else (0, 1)
    posts = [(small, Move.SMALL_BLIND, stakes.small_blind), (big, Move.BIG_BLIND, stakes.big_blind)]
    if stakes.straddle:
        posts.append((2, Move.STRADDLE, 2 * stakes.big_blind))
    last, _, price = posts[-1]
    hand = Hand(stakes, tuple(Player(stack) for stack in stacks), price, full_raise=price)
    for k, move, blind in posts:
        posted = min(blind, stacks[k])
        hand = _record(hand, k, Player(stacks[k] - posted, bet=posted), move, posted)
    return pass_turn(hand, after=last)


def can_straddle(stacks: Sequence[int], big_blind: int) -> bool:
    return len(stacks) > 2 and stacks[2] > 2 * big_blind


def legal(hand: Hand) -> Legal:
    """The one statement of what may be done: tiles, validation and bots all rest on it."""
    k = _to_act(hand)
    player = hand.players[k]
    rivals = _rivals(hand, k)
    call = _cost_of_call(hand, player, rivals)
    all_in = player.bet + player.stack
    is_open = player.acted_at is None or hand.price - player.acted_at >= hand.full_raise
    can_be_called = any(rival.bet + rival.stack > hand.price for rival in rivals)
    if is_open and can_be_called and all_in > hand.price:
        return Legal(call, min(hand.price + hand.full_raise, all_in), all_in)
    return Legal(call, None, None)


def act(hand: Hand, move: Move, raise_to: int = 0) -> Hand:
    """Play a move for the player to act. A fold is taken even when nothing is owed."""
    k = _to_act(hand)
    player = hand.players[k]
    cost = _cost_of(move, raise_to, player, legal(hand))
    if move is Move.RAISE:
        hand = replace(hand, price=raise_to, full_raise=max(hand.full_raise, raise_to - hand.price))
    player = Player(
        player.stack - cost, player.bet + cost, player.in_pot, move is Move.FOLD, hand.price
    )
    hand = _record(hand, k, player, move, raise_to if move is Move.RAISE else cost)
    return pass_turn(hand, after=k)


def pass_turn(hand: Hand, after: int) -> Hand:
    """Give the turn to the next player with a decision, or close the betting round."""
    count = len(hand.players)
    for step in range(1, count + 1):
        k = (after + step) % count
        if _has_decision(hand, k):
            return replace(hand, to_act=k)
    return _collect_bets(hand)


def _to_act(hand: Hand) -> int:
    if hand.to_act is None:
        raise IllegalError("nobody has a decision to make")
    return hand.to_act


def _rivals(hand: Hand, k: int) -> list[Player]:
    return [rival for i, rival in enumerate(hand.players) if i != k and not rival.folded]


def _cost_of_call(hand: Hand, player: Player, rivals: list[Player]) -> int:
    # The two prices differ only when a blind was posted short.
    contested = any(rival.stack for rival in rivals)
    price = hand.price if contested else max((rival.bet for rival in rivals), default=0)
    return min(max(price - player.bet, 0), player.stack)


def _cost_of(move: Move, raise_to: int, player: Player, choices: Legal) -> int:
    match move:
        case Move.FOLD:
            return 0
        case Move.CHECK if choices.check:
            return 0
        case Move.CHECK:
            raise IllegalError("there is a bet to call")
        case Move.CALL if choices.call:
            return choices.call
        case Move.CALL:
            raise IllegalError("there is nothing to call")
        case Move.RAISE:
            if choices.min_raise_to is None or choices.max_raise_to is None:
                raise IllegalError("no raise is open to this player")
            if raise_to < choices.min_raise_to:
                raise IllegalError("that is less than the least bet or raise")
            if raise_to > choices.max_raise_to:
                raise IllegalError("that is more than the player has")
            return raise_to - player.bet
    raise IllegalError("blinds are posted before the deal")


def _has_decision(hand: Hand, k: int) -> bool:
    player = hand.players[k]
    if not player.can_bet:
        return False
    rivals = _rivals(hand, k)
    if _cost_of_call(hand, player, rivals):
        return True
    return player.acted_at is None and any(rival.stack for rival in rivals)


def _record(hand: Hand, k: int, player: Player, move: Move, amount: int) -> Hand:
    action = Action(k, move, amount, hand.street, all_in=player.stack == 0)
    players = (*hand.players[:k], player, *hand.players[k + 1 :])
    return replace(hand, players=players, actions=(*hand.actions, action))


def _collect_bets(hand: Hand) -> Hand:
    """Return the uncalled part of the highest bet, and put the rest into the pot."""
    called = sorted(player.bet for player in hand.players)[-2]
    collected = tuple(min(player.bet, called) for player in hand.players)
    players = tuple(
        Player(player.stack + player.bet - bet, 0, player.in_pot + bet, player.folded)
        for player, bet in zip(hand.players, collected, strict=True)
    )
    all_in = len(hand.live) > 1 and sum(player.can_bet for player in players) < 2
    return replace(
        hand,
        players=players,
        to_act=None,
        price=0,
        full_raise=hand.stakes.big_blind,
        collected=collected,
        runout_from=len(hand.boards[0]) if all_in else None,
    )
