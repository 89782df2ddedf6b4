"""The bounties that a tournament's hand won."""

from collections.abc import Sequence
from typing import NamedTuple

from poker.rules.engine import Hand, Result
from poker.rules.engine.pots import pots, split_evenly
from poker.rules.history.record import HandRecord, steps


class Knockout(NamedTuple):
    """One winner's share of one bounty. Players are indexes into the record's."""

    winner: int
    loser: int
    paid: int
    # Of a progressive one, what is added to the winner's own.
    to_head: int


def knockouts_in(record: HandRecord) -> list[Knockout]:
    if not record.heads or all(record.result.stacks):
        return []
    *_, hand = steps(record)
    return knockouts(hand, record.result, record.heads, record.is_progressive)


def knockouts(
    hand: Hand, result: Result, heads: Sequence[int], is_progressive: bool
) -> list[Knockout]:
    """A bounty goes to whoever won the high half of the pot that held its player's last chips."""
    found, contested, stacks = [], pots(hand), result.stacks
    for loser in (k for k, head in enumerate(heads) if head and not stacks[k]):
        last = max(index for index, pot in enumerate(contested) if loser in pot.contenders)
        highs = [each for each in result.awards if each.pot == last and not each.low]
        # A pot of a few chips can leave one of its winners none.
        winners = sorted({each.player for each in highs if stacks[each.player]})
        shares = split_evenly(heads[loser], len(winners))
        for winner, share in zip(winners, shares, strict=True):
            to_head = share // 2 if is_progressive else 0
            found.append(Knockout(winner, loser, share - to_head, to_head))
    return found
