"""What a tournament's maker sets, and the blinds and breaks that follow from it."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import count

from poker.rules.room.levels import Level, tournament_level

MOST_ENTRANTS = 1_000
# As many as settle-up takes.
MOST_PRIVATE_ENTRANTS = 200
PLAY_BETWEEN_BREAKS = timedelta(hours=1)
BREAK = timedelta(minutes=5)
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

    def blinds(self, level: int) -> Level:
        return tournament_level(level, self.starting_stack)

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
