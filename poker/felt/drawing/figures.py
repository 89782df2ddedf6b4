"""Amounts as the felt writes them."""

from msgspec import Struct

from wallet.amounts import Unit

# From this many big blinds, a bet is drawn one chip higher.
_PILES = (2, 8, 30)


class Figures(Struct, frozen=True):
    """Whatever is cut short is rounded down, so that no stack or bet looks larger than it is."""

    unit: Unit
    big_blind: int

    def stack(self, amount: int) -> str:
        """In full up to seven figures, which is all that a plate holds."""
        whole = amount // 10**self.unit.decimals
        return f"{whole:,}" if whole >= 10_000_000 else self.unit.show(amount)

    def short(self, amount: int) -> str:
        """In at most nine characters, for beside a chip."""
        whole = amount // 10**self.unit.decimals
        if whole >= 1_000_000_000:
            return f"{whole // 1_000_000:,}M"
        if whole >= 1_000_000:
            return f"{whole // 10_000 / 100:g}M"
        return f"{whole:,}" if whole >= 100_000 else self.unit.show(amount).removesuffix(".00")

    def blinds(self, amount: int) -> str:
        tenths = amount * 10 // self.big_blind
        if amount and not tenths:
            return "<0.1"
        whole, tenth = divmod(tenths, 10)
        return f"{whole}.{tenth}" if tenth and whole < 1_000 else f"{whole:,}"

    def pile(self, amount: int) -> int:
        return 1 + sum(amount >= blinds * self.big_blind for blinds in _PILES)
