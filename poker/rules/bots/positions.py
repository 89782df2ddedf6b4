"""What share of starting hands each seat plays."""

from poker.rules.bots.spot import antes_in, blind_of
from poker.rules.engine import Hand

# By the number of players behind. With none, it is the big blind's raise over limpers.
_OPENS = (0.24, 0.45, 0.44, 0.28, 0.21, 0.17, 0.145, 0.125, 0.11)
_HEADS_UP_OPENS = (0.35, 0.8)
_SHOVES_AT_TEN_BLINDS = (0.35, 0.57, 0.35, 0.28, 0.22, 0.18, 0.15, 0.13, 0.12)


def players_behind(hand: Hand, player: int) -> int:
    """How many get their first turn after this player's, before the flop."""
    count, stakes = len(hand.players), hand.stakes
    last = 0 if count == 2 or stakes.dead_small_blind else 2 if stakes.straddle else 1
    return (last - player) % count


def opening_share(hand: Hand, player: int) -> float:
    opens = _HEADS_UP_OPENS if len(hand.players) == 2 else _OPENS
    return min(1.0, opens[players_behind(hand, player)] * float(_prize(hand) ** 0.4))


def shoving_share(hand: Hand, player: int, blinds: float) -> float:
    """The shorter the stack, the more the pot is worth winning."""
    at_ten = _SHOVES_AT_TEN_BLINDS[players_behind(hand, player)]
    return min(1.0, at_ten * float((10 * _prize(hand) / blinds) ** 0.55))


def _prize(hand: Hand) -> float:
    """What a raise wins if everyone folds, as a multiple of what it would win without antes."""
    return 1 + antes_in(hand) / (1.5 * blind_of(hand))
