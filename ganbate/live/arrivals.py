"""Pages that ask to follow feeds are let in together, on one thread, with rests.

After a restart every page comes back at once. Together they share each feed's queries, and
however many they are, a command waits behind none of them.
"""

# English only: its text is for the log.

import asyncio
import logging
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from time import monotonic

from ganbate.accounts import sessions
from ganbate.base.concurrency import delays
from ganbate.base.concurrency.background import every
from ganbate.base.concurrency.threads import WorkQueue, in_thread
from ganbate.base.errors import DATABASE_TROUBLE
from ganbate.base.http import Request
from ganbate.base.refusals import UnavailableError
from ganbate.live import audiences, feeds
from ganbate.live.feeds import Entered

logger = logging.getLogger(__name__)

AT_ONCE = 24
# While more are waiting, each group is followed by a rest of this share of its time.
REST_SHARE, LONGEST_REST_SECONDS = 0.3, 0.25
# A page gives up a little later. To serve those who have gone would leave no time for the others.
PATIENCE_SECONDS = 25

# Polls take turns with the groups. One that is stuck holds up the others for only so long.
turns = WorkQueue(at_once=1, seconds=2)


@dataclass
class Arrival:
    request: Request
    addresses: Sequence[str]
    # How much this process had heard when its feeds were read.
    heard: int = 0
    at: float = field(default_factory=lambda: monotonic())
    found: asyncio.Future[list[Entered] | None] = field(default_factory=asyncio.Future)


class _Line:
    def __init__(self) -> None:
        self.waiting: deque[Arrival] = deque()
        self.has_any = asyncio.Event()

    def next_group(self) -> list[Arrival]:
        group: list[Arrival] = []
        while self.waiting and len(group) < AT_ONCE:
            if (arrival := self.waiting.popleft()).found.done():
                continue
            if monotonic() - arrival.at > PATIENCE_SECONDS:
                arrival.found.set_result(None)
            else:
                arrival.heard = audiences.heard.count
                group.append(arrival)
        if not self.waiting:
            self.has_any.clear()
        return group


line = cache(_Line)


async def enter(arrival: Arrival, goes_first: bool = False) -> list[Entered]:
    """What came of each address. It also gives the request its `session` and `user`."""
    (line().waiting.appendleft if goes_first else line().waiting.append)(arrival)
    line().has_any.set()
    # A player who is kept waiting here is not timed out for it.
    with delays.waiting():
        found = await arrival.found
    if found is None:
        raise UnavailableError
    return found


async def run() -> None:
    await every(0, _let_a_group_in, "Letting pages in")


async def _let_a_group_in() -> None:
    await line().has_any.wait()
    async with turns.turn():
        began, group, found = monotonic(), line().next_group(), []
        try:
            found = await in_thread(_enter_all)(group)
        finally:
            for at, arrival in enumerate(group):
                if not arrival.found.done():
                    arrival.found.set_result(found[at] if found else None)
        if line().waiting:
            await asyncio.sleep(min(REST_SHARE * (monotonic() - began), LONGEST_REST_SECONDS))


def _enter_all(group: Sequence[Arrival]) -> list[list[Entered] | None]:
    """One that fails costs the others nothing."""
    try:
        for arrival in group:
            if not hasattr(arrival.request, "user"):
                sessions.identify(arrival.request)
        found = iter(feeds.follow([(each.request, to) for each in group for to in each.addresses]))
        return [[next(found) for _ in each.addresses] for each in group]
    except DATABASE_TROUBLE as error:
        logger.error("The database did not answer: %s", error)
    except Exception:
        if half := len(group) // 2:
            return _enter_all(group[:half]) + _enter_all(group[half:])
        logger.exception("A page could not be let in")
    return [None] * len(group)
