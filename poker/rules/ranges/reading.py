"""Everyone's range at one turn, and a hand's equity against them."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Self

import numpy as np

from poker.rules.engine import Action, HoleCards, Move
from poker.rules.preflop.charts import Chart
from poker.rules.preflop.hands import HANDS
from poker.rules.preflop.matchups import Floats
from poker.rules.ranges import after_flop, before_flop
from poker.rules.ranges.holdings import KINDS, board_of, kind_of, place_of, without
from poker.rules.ranges.turn import Turn, turns_so_far


class Reading:
    """It begins with any two cards for everyone, which is as far as a beginner gets."""

    def __init__(self, turn: Turn) -> None:
        self.turn = turn
        # By player, for each kind of starting hand.
        self._kinds = _starting_ranges(len(turn.hand.players), (), 1.0)
        # For each holding, once a player has acted after the flop.
        self._holdings: dict[int, Floats] = {}

    def narrowed(self, doubt: float = 1.0) -> Self:
        """By every action so far. `doubt`, up to 1.5, scales how often rivals stray or bluff."""
        taken = [each for each in turns_so_far(self.turn.hand) if each[1].move is not Move.FOLD]
        before = tuple(each for each in taken if not each[0].board)
        self._kinds, rivals = _starting_ranges(len(self._kinds), before, doubt), self.turn.rivals
        for turn, action in taken[len(before) :]:
            if (k := action.player) in rivals:
                self._holdings[k] = after_flop.narrowed(turn, action, self.range_of(k), doubt)
        return self

    def range_of(self, player: int) -> Floats:
        found = self._holdings[player] if player in self._holdings else self._kinds[player][KINDS]
        # No holding is ever ruled out, or the cards that a player sees could leave none.
        return np.asarray(found / found.sum() + 1e-9)

    def plan(self, charts: Iterable[Chart] = ()) -> before_flop.Plan:
        return before_flop.plan(self.turn, self._kinds, charts)

    def equity(self, hole_cards: HoleCards) -> float:
        """Against those who are in at the present price."""
        if not self.turn.board:
            return float(self.plan().equities[kind_of(hole_cards)])
        ranges = list(map(self.range_of, self.turn.contenders))
        return board_of(self.turn.board).equity(hole_cards, ranges)

    def if_called(self, hole_cards: HoleCards, total: int) -> tuple[float, float]:
        """How often a bet or raise to `total` is called, and the equity then.

        Before the flop it must be for most of the stack.
        """
        if not self.turn.board:
            often, equities = before_flop.if_called(self.turn, self._kinds, self.turn.depth)
            return often, float(equities[kind_of(hole_cards)])
        turn, board, unseen = self.turn, board_of(self.turn.board), without(hole_cards)
        all_fold, callers = 1.0, []
        for k in turn.rivals:
            weights = self.range_of(k) * board.possible
            going_on = weights
            if turn.hand.players[k].stack:
                size = turn.size_of(total)
                going_on = weights * after_flop.going_on(board, weights, size, len(turn.rivals))
            often = float((going_on * unseen).sum() / (weights * unseen).sum())
            all_fold *= 1 - often
            callers.append((often, going_on))
        # Seldom do more than two of a crowd call, and often only one.
        callers.sort(key=lambda each: -each[0])
        ranges = [going_on for _, going_on in callers[:2]]
        equity = board.equity(hole_cards, ranges[:1])
        if len(ranges) > 1:
            second = min(1.0, sum(often for often, _ in callers[1:]))
            equity += second * (board.equity(hole_cards, ranges) - equity)
        return 1 - all_fold, equity

    def kept(self, hole_cards: HoleCards, equity: float) -> float:
        """After the flop: the part of its equity that a call keeps, given the bets to come."""
        turn, board = self.turn, board_of(self.turn.board)
        crowd = 0.9 ** len(turn.yet_to_call)
        if board.is_complete:
            return crowd
        # A draw knows where it stands, and is paid when it comes in. So is a big hand.
        promise = min(float(board.promise[place_of(hole_cards)]), 0.35)
        kept = (0.8 if turn.in_position else 0.72) + 0.6 * promise + 0.5 * max(0, equity - 0.5)
        return crowd * (1 + (kept - 1) * min(1.0, turn.pots_behind))


# Each turn of a hand reads the same first actions again.
@lru_cache(maxsize=512)
def _starting_ranges(
    players: int, taken: tuple[tuple[Turn, Action], ...], doubt: float
) -> tuple[Floats, ...]:
    ranges = [np.ones(len(HANDS))] * players
    for turn, action in taken:
        ranges[action.player] = before_flop.narrowed(turn, action, ranges, doubt)
    return tuple(ranges)
