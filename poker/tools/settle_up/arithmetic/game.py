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
