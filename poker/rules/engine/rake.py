from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Rake:
    """A share of the pot in hundredths of a percent, rounded down, up to a cap."""

    basis_points: int
    cap: int

    def on(self, pot: int) -> int:
        return min(self.cap, pot * self.basis_points // 10_000)


NO_RAKE = Rake(0, 0)
