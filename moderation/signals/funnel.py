"""Several new accounts draining into one."""

from collections.abc import Sequence

from moderation.signals.accounts import Account, Giver
from moderation.signals.measures import Signal

# By the number of accounts. Newcomers often lose to one player; three to the same one is rare.
_POINTS = (0.0, 1.5, 2.0, 6.0)
# What is left of those where the taker was new too: friends sign up together, and one of them wins.
_AMONG_NEWCOMERS = 0.25
_LEAST_BLINDS = 75
# Of all that passed between the two, and of all that the account has lost to anybody.
_ONE_WAY, _TO_THIS_TAKER = 0.25, 0.4


def funnel(drained: Sequence[Giver], taker: Account) -> Signal:
    """The first of `drained` is the one that is being judged."""
    names = [each.account.name for each in drained]
    if len(names) == 1:
        words = f"{names[0]} was a new account, and much of what it lost went to {taker.name}."
    else:
        words = (
            f"{len(names)} new accounts have each drained into {taker.name}: {', '.join(names)}."
        )
    points = _POINTS[min(len(names), len(_POINTS) - 1)]
    if taker.joined_at and taker.is_new(drained[0].pair.exhibits[0].at):
        points *= _AMONG_NEWCOMERS
    return Signal(points, lambda: words)


def is_drained(giver: Giver) -> bool:
    """Its age is taken at its most telling hand, since a funnel may go on for months."""
    pair, account = giver.pair.all_time, giver.account.tally.all_time
    return (
        pair.net_blinds >= max(_LEAST_BLINDS, _ONE_WAY * pair.gross_blinds)
        and giver.account.is_new(giver.pair.exhibits[0].at)
        and pair.given_blinds >= _TO_THIS_TAKER * account.given_blinds
    )
