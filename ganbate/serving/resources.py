"""What a process that holds thousands of sockets needs: few pauses, and many open files."""

import asyncio
import errno
import gc
import logging
import os
import resource
from contextlib import suppress

logger = logging.getLogger(__name__)

LOOK_EVERY_SECONDS = 2
NEAR, CLEAR = 0.8, 0.6
# macOS states no hard limit, and refuses more than this.
WITHOUT_A_HARD_LIMIT = 10_240


def collect_less() -> None:
    """Call once a process has started. A full collection halts every table that it serves."""
    # What is loaded by now stays for good.
    gc.freeze()
    gc.set_threshold(10_000, 5, 20)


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
