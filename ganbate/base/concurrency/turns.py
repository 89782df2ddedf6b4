"""How many threads may work at once.

Threads share the interpreter with the event loop, which must win it back after every read and
write. Against eight busy threads it falls seconds behind, and the retries that follow keep it
there. With a few, a crowd only makes a queue.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager
from weakref import WeakKeyDictionary

LONGEST_TURN_SECONDS = 0.2


class Turns:
    """First come, first served.

    Work that outlasts `seconds` is taken to be waiting, as for a locked row. It goes on, and the
    next in the queue starts beside it.
    """

    def __init__(self, at_once: int, seconds: float = LONGEST_TURN_SECONDS) -> None:
        self._at_once, self._seconds = at_once, seconds
        self._free: WeakKeyDictionary[object, asyncio.Semaphore] = WeakKeyDictionary()

    @asynccontextmanager
    async def take(self) -> AsyncIterator[Callable[[], None]]:
        """Gives a function that ends the turn early."""
        loop = asyncio.get_running_loop()
        free = self._free[loop] = self._free.get(loop) or asyncio.Semaphore(self._at_once)
        await free.acquire()
        with ExitStack() as turn:
            turn.callback(free.release)
            turn.callback(loop.call_later(self._seconds, turn.close).cancel)
            yield turn.close
