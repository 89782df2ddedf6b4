"""A started site's clock, which belongs to the test.

No player's time runs out until the test moves the clock on, the dealer and the bots never pause,
and a stall of the machine is not taken for an outage: only a step past `LEAST_OUTAGE` is.
"""

import mmap
import os
import struct
from datetime import UTC, datetime, timedelta
from unittest.mock import patch

from django.utils import timezone

SECONDS_AHEAD = struct.Struct("d")
HOUR = 3600
LEAST_OUTAGE = timedelta(days=7)
# Longer than any test. A test that reads one of them on a page sets its own.
UNHURRIED = {
    "POKER_ACTION_SECONDS": HOUR,
    "POKER_LEVEL_SECONDS": HOUR,
    "POKER_AWAY_SECONDS": 24 * HOUR,
}


class SiteClock:
    """How far ahead of the real time it is, in a file that all of the site's processes map."""

    def __init__(self, path):
        with path.open("a+b") as file:
            file.truncate(SECONDS_AHEAD.size)
            self._shared = mmap.mmap(file.fileno(), SECONDS_AHEAD.size)

    @property
    def _ahead(self):
        return SECONDS_AHEAD.unpack(self._shared)[0]

    def now(self):
        return datetime.now(UTC) + timedelta(seconds=self._ahead)

    def advance(self, seconds):
        self._shared[:] = SECONDS_AHEAD.pack(self._ahead + seconds)

    def govern_this_process(self):
        """Before the models load, since they keep `timezone.now` as a default."""
        timezone.now = self.now


def never_pause():
    from poker.clocks import outages
    from poker.rules.room import house_rules

    # Tests whose pages must send their seeds before the first deal ask for time to do so.
    first_hand = timedelta(seconds=float(os.environ.get("TEST_FIRST_HAND_SECONDS", 0)))
    bots = dict.fromkeys(("BOT_PAUSE_LEAST", "BOT_PAUSE_MOST"), timedelta(0))
    patch.multiple(house_rules, FIRST_HAND_AFTER=first_hand, **bots).start()
    patch.multiple(outages, **dict.fromkeys(("WEB_QUIET", "OUTAGE"), LEAST_OUTAGE)).start()
