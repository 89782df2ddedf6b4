"""The players of a game, and making their totals agree."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from wallet.amounts import Unit

MAX_PLAYERS = 200

show = Unit.COINS.show


@dataclass(frozen=True)
class Player:
    name: str
    buy_ins: tuple[int, ...]
    cash_out: int

    @property
    def balance(self) -> int:
        return self.cash_out - sum(self.buy_ins)


def difference(players: Sequence[Player]) -> int:
    """How much more was cashed out than was bought in."""
    return sum(player.balance for player in players)


def difference_in_words(amount: int) -> str:
    direction = "more" if amount > 0 else "less"
    return f"The cash-outs add up to {show(abs(amount))} {direction} than the buy-ins."


def sum_rows(players: Sequence[Player]) -> list[int]:
    """Which of them may be totals: of all the others, of those above, or since the last total."""
    bought, cashed = sum(sum(p.buy_ins) for p in players), sum(p.cash_out for p in players)
    found: list[int] = []
    above = lately = (0, 0, 0)
    for at, player in enumerate(players):
        own = (sum(player.buy_ins), player.cash_out)
        others = (bought - own[0], cashed - own[1], len(players) - 1)
        if all(own) and any(sums[:2] == own and sums[2] > 1 for sums in (others, above, lately)):
            found.append(at)
            lately = (0, 0, 0)
        else:
            above, lately = ((a + own[0], b + own[1], rows + 1) for a, b, rows in (above, lately))
    return found


def fix(players: Sequence[Player]) -> list[Player]:
    """Spreads the difference equally over the cash-outs, none of which goes below zero.

    Odd cents fall on the largest cash-outs, then by name, so the order of the rows does not matter.
    """
    left = difference(players)
    cash_outs = {}
    sharing = sorted(players, key=lambda player: (-player.cash_out, player.name))
    while sharing:
        share = abs(left) // len(sharing)
        player = sharing.pop()
        change = -min(share, player.cash_out) if left > 0 else share
        cash_outs[player.name] = player.cash_out + change
        left += change
    return [replace(player, cash_out=cash_outs[player.name]) for player in players]
