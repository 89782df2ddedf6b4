"""Heads-up, the small blind pushes or folds and the big blind calls or folds. No antes or rake.

A strategy is the chance of going all in with each of the 169 hands. Values are in big blinds.
"""

import numpy as np

from poker.rules.preflop.matchups import Floats, meetings

ROUNDS = 20_000


class Game:
    def __init__(self, equities: Floats, stack: int) -> None:
        """`stack` is what each player has before the blinds are posted."""
        ways = meetings()
        # Rows are the small blind's hand, and columns the big blind's.
        self.chance = ways / ways.sum()
        self.dealt = self.chance.sum(axis=1)
        # The big blind loses 1 by folding, and what the small blind wins at showdown by calling.
        self.call_gain = self.chance * (1 - stack * (2 * equities - 1))

    def push_gains(self, call: Floats) -> Floats:
        """What each hand wins by pushing instead of folding, times the chance of holding it."""
        return np.asarray(1.5 * self.dealt - self.call_gain @ call)

    def call_gains(self, push: Floats) -> Floats:
        """The same for calling, times the chance of holding the hand and facing a push."""
        return np.asarray(push @ self.call_gain)

    def value(self, push: Floats, call: Floats) -> float:
        """To the small blind, per hand dealt."""
        return float(push @ self.push_gains(call) - 0.5)

    def exploitability(self, push: Floats, call: Floats) -> float:
        """What a perfect opponent gains against each of the two strategies, added together."""
        best_push = (self.push_gains(call) > 0).astype(np.float64)
        best_call = (self.call_gains(push) > 0).astype(np.float64)
        return self.value(best_push, call) - self.value(push, best_call)

    def solve(self, rounds: int = ROUNDS) -> tuple[Floats, Floats]:
        """Regret matching+, with the players taking turns and later rounds counting for more."""
        pusher, caller = _Learner(len(self.dealt)), _Learner(len(self.dealt))
        for number in range(1, rounds + 1):
            pusher.learn(self.push_gains(caller.strategy), number**2)
            caller.learn(self.call_gains(pusher.strategy), number**2)
        return pusher.total / pusher.weight, caller.total / caller.weight


class _Learner:
    def __init__(self, hands: int) -> None:
        self.strategy: Floats = np.full(hands, 0.5)
        self.regrets: Floats = np.zeros((2, hands))
        self.total: Floats = np.zeros(hands)
        self.weight = 0

    def learn(self, gains: Floats, weight: int) -> None:
        missed = np.array([(1 - self.strategy) * gains, -self.strategy * gains])
        self.regrets = np.maximum(self.regrets + missed, 0)
        both = self.regrets.sum(axis=0)
        np.divide(self.regrets[0], both, out=self.strategy, where=both > 0)
        self.total += weight * self.strategy
        self.weight += weight
