"""Stands in for an operator's reverse proxy: each connection goes to the next daphne that is up."""

import asyncio
from collections import deque
from collections.abc import Iterable
from contextlib import suppress


async def listen(port: int, daphnes: Iterable[int]) -> asyncio.Server:
    ports = deque(daphnes)

    async def forward(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        ports.rotate()
        for each in list(ports):
            with suppress(OSError):
                answers, questions = await asyncio.open_connection("127.0.0.1", each)
                await asyncio.gather(_copy(reader, questions), _copy(answers, writer))
                return
        writer.close()

    return await asyncio.start_server(forward, "127.0.0.1", port)


async def _copy(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with suppress(OSError):
        while data := await reader.read(2**16):
            writer.write(data)
            await writer.drain()
    writer.close()
