"""Several new accounts draining into one."""

from collections.abc import Sequence

from moderation.signals.accounts import Giver
from moderation.signals.measures import Signal

FEWEST_ACCOUNTS = 3
_POINTS_EACH, _MOST_POINTS = 2.5, 10.0
_LEAST_BLINDS = 75
# Of all that passed between the two, and of all that the account has lost to anybody.
_ONE_WAY, _TO_THIS_TAKER = 0.4, 0.6


def funnel(giver: Giver, taker: str, others: Sequence[Giver]) -> Signal | None:
    if not is_drained(giver):
        return None
    drained = [giver, *(other for other in others if is_drained(other))]
    if len(drained) < FEWEST_ACCOUNTS:
        return None
    names = ", ".join(each.account.name for each in drained)
    words = f"{len(drained)} new accounts have each lost mostly to {taker}: {names}."
    return Signal(min(_POINTS_EACH * len(drained), _MOST_POINTS), lambda: words)


def is_drained(giver: Giver) -> bool:
    """Its age is taken at its most telling hand, since a funnel may go on for months."""
    pair, account = giver.pair.all_time, giver.account.tally.all_time
    return (
        pair.net_blinds >= max(_LEAST_BLINDS, _ONE_WAY * pair.gross_blinds)
        and giver.account.is_new(giver.pair.exhibits[0].at)
        and pair.given_blinds >= _TO_THIS_TAKER * account.given_blinds
    )
