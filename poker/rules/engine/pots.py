"""The main pot, side pots, and dividing whole units."""

from collections.abc import Sequence

from msgspec import Struct

from poker.rules.engine.hand import Hand


class Pot(Struct, frozen=True):
    amount: int
    contenders: tuple[int, ...]


def pots(hand: Hand) -> list[Pot]:
    """The main pot, then a side pot for each all-in level. This street's bets are left out."""
    found = []
    live = hand.live
    floor, dead = 0, sum(player.dead for player in hand.players)
    for level in sorted({hand.players[k].in_pot for k in live}):
        amount = dead + sum(min(max(each.in_pot, floor), level) - floor for each in hand.players)
        if amount:
            found.append(Pot(amount, tuple(k for k in live if hand.players[k].in_pot >= level)))
        floor, dead = level, 0
    return found


def split_evenly(amount: int, ways: int) -> list[int]:
    """Odd units go one each to the first shares."""
    share, odd = divmod(amount, ways)
    return [share + (i < odd) for i in range(ways)]


def split_in_proportion(amount: int, weights: Sequence[int]) -> list[int]:
    """Round down, then serve the largest remainders first, and the earlier of equal ones."""
    if not amount:
        return [0] * len(weights)
    total = sum(weights)
    shares = [amount * weight // total for weight in weights]
    neediest = sorted(range(len(weights)), key=lambda i: -(amount * weights[i] % total))
    for i in neediest[: amount - sum(shares)]:
        shares[i] += 1
    return shares
