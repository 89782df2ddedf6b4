"""Where a player sits, how much they play from there, and which of the trainer's spots it is."""

from collections.abc import Iterable

from poker.rules.engine import Hand, Move, Street
from poker.rules.preflop.charts import Chart
from poker.rules.preflop.library import standard_charts
from poker.rules.preflop.spots import (
    HEADS_UP,
    NINE_MAX,
    SHORT_STACKS,
    SIX_MAX,
    Spot,
    SpotKind,
)
from poker.rules.ranges.turn import Turn, antes_in, blind_of

# In blinds: up to here, whoever opens goes all-in.
PUSH_OR_FOLD = 12
# In blinds: from here up, the charts for 100 will do.
_DEEP = 35
# By the number of players behind. With none, it is the big blind's raise over limpers.
_OPENS = (0.24, 0.45, 0.44, 0.28, 0.21, 0.17, 0.145, 0.125, 0.11)
_HEADS_UP_OPENS = (0.35, 0.8)
_SHOVES_AT_TEN_BLINDS = (0.35, 0.57, 0.35, 0.28, 0.22, 0.18, 0.15, 0.13, 0.12)


def position_of(hand: Hand, player: int) -> str:
    """As the trainer names it. Heads-up, the button is the small blind."""
    count = len(hand.players)
    if count == 2:
        return HEADS_UP[1 - player]
    blinds = ("BB",) if hand.stakes.dead_small_blind else ("SB", "BB")
    if player < len(blinds):
        return blinds[player]
    from_the_button = ("BTN", "CO", "HJ", "LJ")
    behind, before = count - 1 - player, player - len(blinds)
    if behind < (3 if count <= len(SIX_MAX) else 4):
        return from_the_button[behind]
    return f"UTG+{before}" if before else "UTG"


def players_behind(hand: Hand, player: int) -> int:
    """How many get their first turn after this player's, before the flop."""
    count = len(hand.players)
    last = 0 if count == 2 or hand.stakes.dead_small_blind else 1
    straddlers = [action.player for action in hand.actions if action.move is Move.STRADDLE]
    return ([last, *straddlers][-1] - player) % count


def opening_share(hand: Hand, player: int) -> float:
    opens = _HEADS_UP_OPENS if len(hand.players) == 2 else _OPENS
    return min(1.0, _by_place(opens, hand, player) * float(_prize(hand) ** 0.4))


def shoving_share(hand: Hand, player: int, blinds: float) -> float:
    """The shorter the stack, the more the pot is worth winning."""
    at_ten = _by_place(_SHOVES_AT_TEN_BLINDS, hand, player)
    return min(1.0, at_ten * float((10 * _prize(hand) / blinds) ** 0.55))


def _by_place(shares: tuple[float, ...], hand: Hand, player: int) -> float:
    return shares[min(players_behind(hand, player), len(shares) - 1)]


def _prize(hand: Hand) -> float:
    """What a raise wins if everyone folds, as a multiple of what it would win without antes."""
    return 1 + antes_in(hand) / (1.5 * blind_of(hand))


def chart_for(turn: Turn, charts: Iterable[Chart] = ()) -> Chart | None:
    """The player's own among `charts`, or else the site's, if this turn is one of their spots."""
    if not (spot := _spot(turn)):
        return None
    own = (chart for chart in charts if chart.is_own and chart.spot.key == spot.key)
    return next(own, standard_charts()[spot.key])


def _spot(turn: Turn) -> Spot | None:
    hand, raises, stakes = turn.hand, turn.raises, turn.hand.stakes
    is_plain = blind_of(hand) == stakes.big_blind and not (
        stakes.dead_small_blind or antes_in(hand)
    )
    if not is_plain or len(raises) > 1 or turn.actions(Move.CALL, Street.PREFLOP):
        return None
    count, behind = len(hand.players), players_behind(hand, turn.player)
    if count == 2:
        return _heads_up_spot(turn)
    if turn.depth < _DEEP or count > len(NINE_MAX):
        return None
    if not raises:
        is_six = count <= len(SIX_MAX)
        kind, seats = (SpotKind.OPEN_SIX, SIX_MAX) if is_six else (SpotKind.OPEN_NINE, NINE_MAX)
        return Spot(kind, seats, seats[-1 - behind]) if behind else None
    opener, size = hand.players[raises[0].player], hand.price / stakes.big_blind
    behind_opener = players_behind(hand, raises[0].player)
    # The big blind gets a far better price against a least raise than the charts allow for.
    is_usual = (2 if behind else 2.2) <= size <= 3.5 and opener.stack >= _DEEP * stakes.big_blind
    if not (is_usual and behind < behind_opener < len(SIX_MAX)):
        return None
    return Spot(SpotKind.FACING, SIX_MAX, SIX_MAX[-1 - behind], SIX_MAX[-1 - behind_opener])


def _heads_up_spot(turn: Turn) -> Spot | None:
    if (stack := round(turn.depth)) not in SHORT_STACKS:
        return None
    if turn.raises:
        is_pushed = turn.call_ends_betting
        return Spot(SpotKind.CALL, HEADS_UP, "BB", "SB", stack) if is_pushed else None
    # With more, limps and small raises are sound too, and the chart has neither.
    return Spot(SpotKind.PUSH, HEADS_UP, "SB", stack=stack) if stack <= PUSH_OR_FOLD else None
