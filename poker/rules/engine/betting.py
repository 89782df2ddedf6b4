"""Blinds, what is legal, whose turn it is, and the next street."""

# English only: its errors are for commands and the audit. A table refuses in its own words.

import dataclasses
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from poker.rules.engine.cards import DECK, FULL_BOARD, Card
from poker.rules.engine.hand import (
    MAX_DEALT_IN,
    MIN_PLAYERS,
    POSTS,
    Action,
    AnteBy,
    Hand,
    IllegalError,
    Move,
    Player,
    Stakes,
    Street,
)
from poker.rules.engine.variants import Limit

# In fixed limit, a street has a bet and three raises.
MAX_WAGERS = 4
# In Python 3.11, looking up an enum's member costs as much as a call, and every move needs these.
_FOLD, _CHECK, _CALL, _RAISE = Move.FOLD, Move.CHECK, Move.CALL, Move.RAISE
_FIXED_LIMIT, _POT_LIMIT = Limit.FIXED_LIMIT, Limit.POT_LIMIT
_NOBODYS_TURN = "nobody has a decision to make"
_STREETS = {3: Street.FLOP, 4: Street.TURN, 5: Street.RIVER}


class Legal(Struct, frozen=True):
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


def start(
    stacks: Sequence[int],
    stakes: Stakes,
    straddles: Sequence[tuple[int, int]] = (),
    dead_antes: Sequence[int] = (),
) -> Hand:
    """Post antes and blinds. Heads-up, player 0 is the big blind and the button posts the small.

    The last two are for hands that were dealt by other house rules. `straddles` are each a player
    and an amount. `dead_antes` are by player, and lie whole in the main pot.
    """
    if stakes.straddle:
        straddles = [(2, 2 * stakes.big_blind)]
    _check_deal(stacks, stakes, is_straddled=bool(straddles))
    price = straddles[-1][1] if straddles else stakes.big_blind
    wagers = (price,) if stakes.limit is Limit.FIXED_LIMIT else ()
    players, boards = tuple(map(Player, stacks)), ((),) * stakes.boards
    hand = Hand(stakes, players, price, full_raise=price, boards=boards, wagers=wagers)
    if stakes.bomb_pot:
        return _collect_bets(_post_antes(hand, dead_antes, big=0))
    posts = _blinds(stakes, heads_up=len(stacks) == 2)
    if stakes.ante or dead_antes:
        hand = _post_antes(hand, dead_antes, big=posts[-1][0])
    for k, straddle in straddles:
        if k >= len(stacks) or not posts[-1][2] < straddle < hand.players[k].stack:
            raise IllegalError("a straddle must be above the blind before it, and leave chips")
        posts.append((k, Move.STRADDLE, straddle))
    for k, move, blind in posts:
        player = hand.players[k]
        if posted := min(blind, player.stack):
            player = Player(player.stack - posted, posted, player.in_pot, dead=player.dead)
            hand = _record(hand, k, player, move, posted)
    return _pass_turn(hand, after=posts[-1][0])


def can_straddle(stacks: Sequence[int], stakes: Stakes) -> bool:
    """Whether the player under the gun has chips left after it, and after their ante."""
    ante = 0 if stakes.ante_by is AnteBy.BIG_BLIND else stakes.ante
    is_allowed = len(stacks) > 2 and stakes.allows_straddle
    return is_allowed and stacks[2] - ante > 2 * stakes.big_blind


def legal(hand: Hand) -> Legal:
    """The one statement of what may be done: tiles, validation and bots all rest on it."""
    if (k := hand.to_act) is None:
        raise IllegalError(_NOBODYS_TURN)
    player = hand.players[k]
    price, all_in = hand.price, player.bet + player.stack
    limit, risen = hand.stakes.limit, None if player.acted_at is None else price - player.acted_at
    if limit is _FIXED_LIMIT:
        is_open = len(hand.wagers) < MAX_WAGERS and (risen is None or 2 * risen >= hand.full_raise)
        # After an all-in of under half a bet, this completes it.
        least = (hand.wagers[-1] if hand.wagers else 0) + hand.full_raise
    else:
        is_open, least = risen is None or risen >= hand.full_raise, price + hand.full_raise
    if not (is_open and all_in > price and _rival_can_bet(hand, k, price)):
        return Legal(_cost_of_call(hand, k), None, None)
    # Whoever may raise can cover the price, and has a rival to pay it to.
    call = price - player.bet
    if all_in <= least:
        return Legal(call, all_in, all_in)
    if limit is not _POT_LIMIT:
        return Legal(call, least, least if limit is _FIXED_LIMIT else all_in)
    pot_after_call = call + sum([each.bet + each.in_pot + each.dead for each in hand.players])
    return Legal(call, least, min(max(price + pot_after_call, least), all_in))


def act(hand: Hand, move: Move, raise_to: int = 0) -> Hand:
    """Play a move for the player to act. A fold is taken even when nothing is owed."""
    if (k := hand.to_act) is None:
        raise IllegalError(_NOBODYS_TURN)
    player, folds = hand.players[k], move is _FOLD
    if move is _RAISE:
        _check_raise(hand, player, raise_to)
        hand, cost, amount = _raise_price(hand, raise_to), raise_to - player.bet, raise_to
    else:
        cost = amount = 0 if folds else _cost_of_staying(hand, k, move)
    player = Player(
        player.stack - cost, player.bet + cost, player.in_pot, folds, hand.price, player.dead
    )
    return _pass_turn(_record(hand, k, player, move, amount), k)


def deal(hand: Hand, cards: Sequence[Card]) -> Hand:
    """Put out the street that is due, on one board.

    Two boards get each street in turn. A second run starts once the first is complete.
    """
    due, begun = hand.cards_due, hand.next_board
    if not due:
        raise IllegalError("no community card is due")
    if len(cards) != due:
        raise IllegalError(f"this street takes {due} card(s), not {len(cards)}")
    board = (*begun, *cards)
    at = hand.boards.index(begun) if begun in hand.boards else len(hand.boards)
    boards, street = (*hand.boards[:at], board, *hand.boards[at + 1 :]), _STREETS[len(board)]
    hand = replace(hand, boards=boards, street=street, full_raise=hand.stakes.least_bet(street))
    if hand.runout_from is not None or at + 1 < hand.stakes.boards:
        return hand
    return _pass_turn(hand, after=len(hand.players) - 1)


def can_run_twice(hand: Hand) -> bool:
    """Whether betting has just ended all-in, with a single runout to come and cards for two."""
    stakes = hand.stakes
    is_due = hand.runout_from == len(hand.boards[0]) < FULL_BOARD and hand.board_count == 1
    return is_due and stakes.variant.has_cards_for_two_boards(len(hand.players))


def run_twice(hand: Hand) -> Hand:
    """By the players' agreement. From here on it is a hand that was always to be run twice."""
    if not can_run_twice(hand):
        raise IllegalError("this hand cannot be run twice")
    return replace(hand, stakes=dataclasses.replace(hand.stakes, runs=2))


def _check_deal(stacks: Sequence[int], stakes: Stakes, is_straddled: bool) -> None:
    count, variant = len(stacks), stakes.variant
    most = min(MAX_DEALT_IN, (len(DECK) - FULL_BOARD) // variant.cards_each)
    if not MIN_PLAYERS <= count <= most:
        raise IllegalError(f"a hand takes {MIN_PLAYERS} to {most} players")
    if min(stacks) <= 0:
        raise IllegalError("every player needs chips")
    if not 0 <= stakes.small_blind <= stakes.big_blind or not stakes.big_blind:
        raise IllegalError("the big blind must be above zero, and no less than the small blind")
    if stakes.dead_small_blind and (is_straddled or count == 2):
        raise IllegalError("the small blind cannot be dead heads-up, or under a straddle")
    if is_straddled and not stakes.allows_straddle:
        raise IllegalError("there is no straddle in fixed limit, or in a bomb pot")
    if stakes.bomb_pot and not (stakes.ante and stakes.ante_by is AnteBy.EACH):
        raise IllegalError("a bomb pot takes the same ante from everyone")
    if stakes.boards > 1 and stakes.runs > 1:
        raise IllegalError("two boards are never run twice")
    if stakes.boards * stakes.runs > 1 and not variant.has_cards_for_two_boards(count):
        raise IllegalError(f"{count} players leave too few cards for two boards or two runs")


def _raise_price(hand: Hand, to: int) -> Hand:
    if hand.stakes.limit is not _FIXED_LIMIT:
        return replace(hand, price=to, full_raise=max(hand.full_raise, to - hand.price))
    is_full = 2 * (to - max(hand.wagers, default=0)) >= hand.full_raise
    return replace(hand, price=to, wagers=(*hand.wagers, to) if is_full else hand.wagers)


def _pass_turn(hand: Hand, after: int) -> Hand:
    """Give the turn to the next player with a decision, or close the betting round."""
    players, count = hand.players, len(hand.players)
    for place in range(after + 1, after + 1 + count):
        player = players[k := place % count]
        if player.folded or not player.stack:
            continue
        is_first_turn = player.acted_at is None
        if (is_first_turn and _rival_can_bet(hand, k)) or _cost_of_call(hand, k):
            return replace(hand, to_act=k)
    return _collect_bets(hand)


def _blinds(stakes: Stakes, heads_up: bool) -> list[tuple[int, Move, int]]:
    """Who posts what, in order."""
    small, big = (1, 0) if heads_up or stakes.dead_small_blind else (0, 1)
    big_blind = (big, Move.BIG_BLIND, stakes.big_blind)
    if stakes.dead_small_blind or not stakes.small_blind:
        return [big_blind]
    return [(small, Move.SMALL_BLIND, stakes.small_blind), big_blind]


def _post_antes(hand: Hand, dead_antes: Sequence[int], big: int) -> Hand:
    stakes, stacks = hand.stakes, [player.stack for player in hand.players]
    if dead_antes:
        antes = dict(enumerate(dead_antes))
    elif stakes.ante_by is AnteBy.BIG_BLIND:
        # The blind comes first, and the ante from what is left.
        antes = {big: min(stakes.ante, stacks[big] - stakes.big_blind)}
    else:
        # What nobody can match would only come back, as an uncalled bet does.
        antes = dict.fromkeys(range(len(stacks)), min(stakes.ante, sorted(stacks)[-2]))
    is_dead = dead_antes or stakes.ante_by is AnteBy.BIG_BLIND
    for k, owed in antes.items():
        if (ante := min(owed, stacks[k])) > 0:
            left = stacks[k] - ante
            player = Player(left, dead=ante) if is_dead else Player(left, in_pot=ante)
            hand = _record(hand, k, player, Move.ANTE, ante)
    return hand


def _rival_can_bet(hand: Hand, k: int, over: int = 0) -> bool:
    """A plain loop, since every move comes here several times."""
    for i, rival in enumerate(hand.players):
        if not rival.folded and i != k and rival.stack and rival.bet + rival.stack > over:
            return True
    return False


def _cost_of_call(hand: Hand, k: int) -> int:
    player, price = hand.players[k], hand.price
    if price <= player.bet:
        return 0
    # The highest bet is below the price only when a blind was posted short.
    if not _rival_can_bet(hand, k):
        price = max((hand.players[i].bet for i in hand.live if i != k), default=0)
    return min(price - player.bet, player.stack) if price > player.bet else 0


def _cost_of_staying(hand: Hand, k: int, move: Move) -> int:
    cost = _cost_of_call(hand, k)
    if move is (_CALL if cost else _CHECK):
        return cost
    if move in POSTS:
        raise IllegalError("blinds are posted before the deal")
    raise IllegalError("there is a bet to call" if cost else "there is nothing to call")


def _check_raise(hand: Hand, player: Player, raise_to: int) -> None:
    choices = legal(hand)
    if choices.min_raise_to is None or choices.max_raise_to is None:
        raise IllegalError("no raise is open to this player")
    if raise_to < choices.min_raise_to:
        raise IllegalError("that is less than the least bet or raise")
    if raise_to > player.bet + player.stack:
        raise IllegalError("that is more than the player has")
    if raise_to > choices.max_raise_to:
        most = "the pot" if hand.stakes.limit is _POT_LIMIT else "the fixed bet"
        raise IllegalError(f"that is more than {most}")


def _record(hand: Hand, k: int, player: Player, move: Move, amount: int) -> Hand:
    action = Action(k, move, amount, hand.street, player.stack == 0)
    players = list(hand.players)
    players[k] = player
    return replace(hand, players=tuple(players), actions=(*hand.actions, action))


def _collect_bets(hand: Hand) -> Hand:
    """Return the uncalled part of the highest bet, and put the rest into the pot."""
    collected = [player.bet for player in hand.players]
    *_, called, highest = sorted(collected)
    collected[collected.index(highest)] = called
    players, live, with_chips = [], 0, 0
    for player, bet in zip(hand.players, collected, strict=True):
        stack = player.stack + player.bet - bet
        players.append(Player(stack, 0, player.in_pot + bet, player.folded, None, player.dead))
        if not player.folded:
            live, with_chips = live + 1, with_chips + (stack > 0)
    all_in = live > 1 and with_chips < 2
    return replace(
        hand,
        players=tuple(players),
        to_act=None,
        price=0,
        full_raise=hand.stakes.big_blind,
        collected=tuple(collected),
        wagers=(),
        runout_from=len(hand.boards[0]) if all_in else None,
    )
