"""What a process that holds thousands of sockets needs: few pauses, and many open files."""

import asyncio
import errno
import gc
import logging
import os
import resource
import sys
import time
from contextlib import suppress

from ganbate.base.concurrency.background import every

logger = logging.getLogger(__name__)

COLLECT_EVERY_SECONDS = 0.25
LOOK_EVERY_SECONDS = 2
NEAR, CLEAR = 0.8, 0.6
# macOS states no hard limit, and refuses more than this.
WITHOUT_A_HARD_LIMIT = 10_240


def collect_less() -> None:
    """Call once a process has started. A collection halts every table that it serves."""
    # What is loaded by now stays for good.
    gc.freeze()
    gc.set_threshold(10_000, 5, 20)


class Collector:
    """Keeps each collection short, by freezing the survivors of any that was not quick.

    What is frozen is still freed when nothing refers to it, but not if it is left in a cycle.
    So everything is looked at again if the process's memory has trebled.
    """

    NEW_OBJECTS, QUICK_SECONDS, GROWTH = 10_000, 0.01, 3

    def __init__(self) -> None:
        self._blocks_after_a_thaw = sys.getallocatedblocks()

    async def __call__(self) -> None:
        young, *collections = gc.get_count()
        if not gc.isenabled() or (young < self.NEW_OBJECTS and not any(collections)):
            return
        # Counting them with `gc.get_objects` would break a tuple that another thread is building.
        began = time.thread_time()
        gc.collect()
        if time.thread_time() - began >= self.QUICK_SECONDS:
            if sys.getallocatedblocks() > self.GROWTH * self._blocks_after_a_thaw:
                gc.unfreeze()
                gc.collect()
                self._blocks_after_a_thaw = sys.getallocatedblocks()
            gc.freeze()


async def keep_collections_short() -> None:
    # Python's own are only for a burst between two of ours.
    gc.set_threshold(5 * Collector.NEW_OBJECTS)
    await every(COLLECT_EVERY_SECONDS, Collector(), "Collecting garbage")


def raise_file_limit() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    most = WITHOUT_A_HARD_LIMIT if hard == resource.RLIM_INFINITY else hard
    with suppress(OSError, ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))


async def watch_open_files() -> None:
    """Each socket is an open file. At the limit, daphne accepts no more and says nothing."""
    limit, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    while True:
        while (count := await _next_count(limit)) < NEAR * limit:
            pass
        advice = "At the limit nobody else can connect: raise it (ulimit -Hn, LimitNOFILE)"
        logger.warning("%d of the %d files allowed are open. %s", count, limit, advice)
        while (count := await _next_count(limit)) > CLEAR * limit:
            pass
        logger.warning("Open files are down to %d of the %d allowed", count, limit)


async def _next_count(limit: int) -> int:
    await asyncio.sleep(LOOK_EVERY_SECONDS)
    try:
        return len(await asyncio.to_thread(os.listdir, "/dev/fd"))
    except OSError as error:
        # Counting takes a file too.
        return limit if error.errno == errno.EMFILE else 0
