"""Measures of surprise that may be looked at after every hand.

Each is the logarithm of a martingale that starts at 1. By Ville's inequality, the chance that it
ever reaches `x` points where its model holds is at most exp(-x), however often it is read.
"""

from math import erfc, lgamma, log, sqrt

# In big blinds squared. Results much smaller than its root, such as lost blinds, say little.
_SCALE = 15.0**2
# A dumper's rate of failing a test is taken to be anything, with a lean towards often.
_DUMPER = 1.0, 0.7


def lopsidedness(net: float, squares: float) -> float:
    """Robbins's one-sided normal mixture. Its model: each result was as likely to go either way."""
    if net <= 0:
        return 0.0
    spread = squares + _SCALE
    z = net / sqrt(spread)
    return max(0.0, z * z / 2 + log(sqrt(_SCALE / spread) * erfc(-z / sqrt(2))))


def out_of_character(fails: int, passes: int, habit: tuple[float, float]) -> float:
    """A Bayes factor. Its model: the rate of failing was drawn from Beta(*habit), and stays."""
    if fails / (fails + passes) <= habit[0] / sum(habit):
        return 0.0
    return max(0.0, _likelihood(fails, passes, *_DUMPER) - _likelihood(fails, passes, *habit))


def _likelihood(fails: int, passes: int, a: float, b: float) -> float:
    return _log_beta(a + fails, b + passes) - _log_beta(a, b)


def _log_beta(a: float, b: float) -> float:
    return lgamma(a) + lgamma(b) - lgamma(a + b)
