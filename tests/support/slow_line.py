"""A phone's network: a proxy on loopback, between a browser and a test's site."""

import asyncio
from contextlib import contextmanager, suppress
from threading import Thread

ROUND_TRIP_SECONDS = 0.6


class SlowLine:
    """Everything takes half a round trip to cross it, and a new connection a whole one more."""

    def __init__(self, site):
        self._site_port, self._seconds = site.port, ROUND_TRIP_SECONDS
        # The ends that are open, and those of them that still get what is sent to them.
        self._ends, self._reached = set(), set()
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._loop.run_forever, daemon=True)

    def __enter__(self):
        self._thread.start()
        self._server = self._run(asyncio.start_server(self._connect, "127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    def __exit__(self, *error):
        self._run(self._close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    @contextmanager
    def quick(self):
        """For a test's preparations."""
        self._seconds = 0
        yield
        self._seconds = ROUND_TRIP_SECONDS

    def go_silent(self):
        """No open connection carries anything more, and neither end is told. New ones work."""
        self._reached = set()

    def cut(self):
        """What is on its way is lost, and both ends of each connection are told at once."""
        self.go_silent()
        self._run(self._abort())

    def _run(self, job):
        return asyncio.run_coroutine_threadsafe(job, self._loop).result(30)

    async def _abort(self):
        while self._ends:
            self._ends.pop().transport.abort()

    async def _close(self):
        self._server.close()
        await self._abort()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    async def _connect(self, questions, browser):
        self._add(browser)
        await asyncio.sleep(self._seconds)
        if browser in self._ends:
            answers, site = await asyncio.open_connection("127.0.0.1", self._site_port)
            self._add(site)
            await asyncio.gather(self._carry(questions, site), self._carry(answers, browser))

    def _add(self, end):
        self._ends.add(end)
        self._reached.add(end)

    async def _carry(self, reader, end):
        last = None
        with suppress(OSError):
            while data := await reader.read(2**16):
                last = asyncio.create_task(self._deliver(data, end, after=last))
        await self._deliver(None, end, after=last)

    async def _deliver(self, data, end, after):
        await asyncio.sleep(self._seconds / 2)
        if after:
            await after
        if end in self._reached and not end.is_closing():
            end.write(data) if data else end.close()
