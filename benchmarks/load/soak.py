"""Light play and browsing for a long time, to see whether files, threads and memory level off."""

import asyncio
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Sequence
from itertools import cycle
from statistics import median

from websockets.asyncio.client import connect

from benchmarks.load import runs
from benchmarks.load.players import Table
from benchmarks.stack import MODES, Stack, stack_of

TABLES, PACE = 3, 2
SECONDS_A_PAGE = 0.25
REPORTS = 10


async def status_of(port: int, request: str, body: bytes = b"", cookie: str = "") -> int:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    headers = f"Host: localhost\r\nConnection: close\r\nContent-Length: {len(body)}\r\n"
    headers += f"Content-Type: application/x-www-form-urlencoded\r\nCookie: {cookie}\r\n"
    writer.write(f"{request} HTTP/1.1\r\n{headers}\r\n".encode() + body)
    answer = await reader.read()
    writer.close()
    return int(answer.split(maxsplit=2)[1])


async def browse(port: int, table: Table, statuses: Counter[int]) -> None:
    """As a guest and as a player by turns. After each round of pages, a watcher comes and goes."""
    paths = ["/poker", table.path, f"{table.path}/state", "/wallet", "/healthz", "/static/icon.svg"]
    for cookie in cycle(["", f"sessionid={table.seats[0].session}"]):
        for path in paths:
            rest = asyncio.sleep(SECONDS_A_PAGE)
            status, _ = await asyncio.gather(status_of(port, f"GET {path}", cookie=cookie), rest)
            statuses[status] += 1
        async with connect(table.seats[0].url, proxy=None, open_timeout=60) as watcher:
            await watcher.recv()


async def soak(stack: Stack, tables: Sequence[Table], minutes: float) -> None:
    statuses, tally = Counter[int](), tables[0].tally
    async with runs.playing(tables), asyncio.TaskGroup() as group:
        browsing = group.create_task(browse(stack.ports[0], tables[0], statuses))
        print("minute, requests, actions, files (median), files (most), threads (median), MB")
        for report in range(1, REPORTS + 1):
            files, threads = [], []
            for _ in range(round(60 * minutes / REPORTS)):
                await asyncio.sleep(1)
                files.append(stack.daphne_count("fd"))
                threads.append(stack.daphne_count("task"))
            row = [report * minutes / REPORTS, statuses.total(), len(tally.to_all_seats)]
            row += [median(files), max(files), median(threads), stack.daphne_megabytes()]
            print(", ".join(f"{round(each, 1):g}" for each in row), flush=True)
        browsing.cancel()
    print(f"statuses: {dict(statuses)}; refusals: {dict(tally.refusals)}")
    print(f"reconnections: {tally.reconnections}")


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.load.soak")
    parser.add_argument("--mode", choices=MODES, default="embedded")
    parser.add_argument("--minutes", type=float, default=30)
    given = parser.parse_args()
    with stack_of(given.mode, 1, **runs.SETTINGS, POKER_NEXT_HAND_SECONDS=1) as stack:
        tables = runs.seat(stack, TABLES, stack.ports, PACE)
        stack.start()
        asyncio.run(soak(stack, tables, given.minutes))
        stack.site.stop()
        stack.site.assert_clean()


if __name__ == "__main__":
    main()
