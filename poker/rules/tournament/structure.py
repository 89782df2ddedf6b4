"""What a tournament's maker sets, and the blinds and breaks that follow from it."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import count

MOST_ENTRANTS = 1_000
# As many as settle-up takes.
MOST_PRIVATE_ENTRANTS = 200
PLAY_BETWEEN_BREAKS = timedelta(hours=1)
BREAK = timedelta(minutes=5)
ANTES_FROM_LEVEL = 3
# Seven steps to a factor of ten make about 40% each.
ROUND_NUMBERS = (10, 15, 20, 30, 40, 60, 80)
# By this level one big blind is more than all the chips of any field.
LAST_RISE = 50
# A tournament tends to end when about so many big blinds are left in it.
BIG_BLINDS_AT_THE_END = 20


@dataclass(frozen=True)
class Structure:
    name: str
    entry: int
    seat_count: int
    starting_stack: int
    level_length: timedelta
    late_levels: int
    re_entries: int
    # With none, it waits to be started.
    starts_at: datetime | None

    def blinds(self, level: int) -> tuple[int, int, int]:
        """The small blind, the big blind, and the ante that the big blind pays."""
        big = self.starting_stack // 100
        ladder = (number * 10**power for power in count() for number in ROUND_NUMBERS)
        for _ in range(1, min(level, LAST_RISE)):
            big = next(rung for rung in ladder if 5 * rung >= 6 * big and not rung % 2)
        return big // 2, big, big if level >= ANTES_FROM_LEVEL else 0

    def level_after(self, elapsed: timedelta) -> int:
        hours, rest = divmod(elapsed, PLAY_BETWEEN_BREAKS + BREAK)
        played = hours * PLAY_BETWEEN_BREAKS + min(rest, PLAY_BETWEEN_BREAKS)
        return played // self.level_length + 1

    def end_of_level(self, level: int) -> timedelta:
        """From the start, with the breaks before it."""
        played = level * self.level_length
        return played + BREAK * max((played - timedelta.resolution) // PLAY_BETWEEN_BREAKS, 0)

    def likely_levels(self, entries: int) -> int:
        chips = max(entries, 2) * self.starting_stack
        return next(n for n in count(1) if self.blinds(n)[1] * BIG_BLINDS_AT_THE_END >= chips)

    def likely_length(self, entries: int) -> timedelta:
        return self.end_of_level(self.likely_levels(entries))


def break_after(elapsed: timedelta) -> tuple[timedelta, timedelta]:
    """The start and the end of the break that is on, or else of the next."""
    hour = PLAY_BETWEEN_BREAKS + BREAK
    end = (elapsed // hour + 1) * hour
    return end - BREAK, end
