"""The bet sizes that a player can have as presets."""

from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True, eq=False)
class Size:
    """A raise to `times` the bet faced, plus a share of the pot after calling."""

    name: str
    label: str
    times: Fraction = Fraction(1)
    share: Fraction = Fraction(0)

    def total(self, price: int, pot_after_call: int) -> int:
        """Rounded down. It is worked in integers, since sums of fractions are slow."""
        (times, of), (share, out_of) = self.times.as_integer_ratio(), self.share.as_integer_ratio()
        return (price * times * out_of + pot_after_call * share * of) // (of * out_of)


def _times(number: str) -> Size:
    return Size(f"{number}x", f"{number}\N{MULTIPLICATION SIGN}", times=Fraction(number))


def _of_pot(share: str, label: str) -> Size:
    return Size(share, label, share=Fraction(share))


MIN, POT, MAX = Size("min", "Min"), Size("pot", "Pot", share=Fraction(1)), Size("max", "Max")
_THIRD, _HALF = _of_pot("1/3", "⅓"), _of_pot("1/2", "½")

PREFLOP = (MIN, _THIRD, _HALF, *map(_times, ["2.2", "2.5", "3", "3.5", "4", "5"]), POT, MAX)
POSTFLOP = (
    *(MIN, _of_pot("1/4", "¼"), _THIRD, _HALF, _of_pot("2/3", "⅔"), _of_pot("3/4", "¾")),
    *(POT, _of_pot("5/4", "1¼"), _of_pot("3/2", "1½"), MAX),
)
# As many as fit in a row on the narrowest phone.
MOST_CHOSEN = 8
