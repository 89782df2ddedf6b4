"""A tournament's players, each with one socket, who follow their seat as a page does."""

import asyncio
import json
import random
import re
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import msgspec
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import WebSocketException

from benchmarks.load.players import TURN, Frame, Tally, open_socket
from tests.support.patches import (
    Patcher,
    feeds_of_a_table_page,
    feeds_of_any_page,
    socket_url,
    table_feed,
)

SEATED = re.compile(r'id="own"[^>]* data-seat=')
GREATEST_RAISE = re.compile(r'data-least="\d+" data-most="(\d+)"')
# A large field's pages were not all opened at one moment.
OPENED_EACH_SECOND = 200
TRY_AGAIN_SECONDS = 3


class Field:
    """Each decision takes `pace` seconds. A share `shoving` of them is all in, or a call."""

    def __init__(self, path: str, sessions: Sequence[str], port: int, pace: float) -> None:
        self.path, self.sessions, self.port, self.pace = path, sessions, port, pace
        self.shoving, self.tally, self.dice = 0.0, Tally(), random.Random(1)
        self.acted_at, self.hand, self.knocked_out = 0.0, 0, 0
        # When each player's socket first showed them seated.
        self.arrivals: list[float] = []
        self.all_have_arrived = asyncio.Event()
        # For each move, its table, and how long from losing one seat to being shown the next.
        self.moves: list[tuple[str, float]] = []

    async def play(self) -> None:
        await asyncio.gather(*(Entrant(self, session).play() for session in self.sessions))

    async def get(self) -> Any:
        """None if the site does not answer."""
        with suppress(OSError, ValueError):
            reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
            headers = "Host: 127.0.0.1\r\nAccept: application/json"
            writer.write(f"GET {self.path} HTTP/1.0\r\n{headers}\r\n\r\n".encode())
            answer = await reader.read()
            writer.close()
            return json.loads(answer.partition(b"\r\n\r\n")[2])
        return None

    def arrive(self) -> None:
        self.arrivals.append(time.monotonic())
        if len(self.arrivals) == len(self.sessions):
            self.all_have_arrived.set()

    def note(self, frame: Frame, table: str, sent_at: float) -> None:
        if frame.error:
            self.tally.refusals[frame.error] += 1
        elif frame.answers:
            turn, move = frame.answers.split()
            self.acted_at, self.hand = time.monotonic(), self.hand + turn.endswith(".3")
            self.tally.acknowledged.append((table, turn, move))
            self.tally.to_all_seats.append(self.acted_at - sent_at)

    def decide(self, html: str) -> dict[str, str]:
        if "data-my-turn" not in html:
            return {"command": "back"}
        [turn, *_], most = TURN.findall(html), GREATEST_RAISE.search(html)
        fields, roll = {"command": "act", "turn": turn}, self.dice.random()
        if roll < self.shoving and most:
            fields |= {"action": "raise", "amount": most[1]}
        elif 'value="check"' in html:
            fields["action"] = "check"
        else:
            fields["action"] = "fold" if self.shoving < roll < 0.6 and most else "call"
        return fields | {"id": f"{turn} {fields['action']}"}


class Entrant:
    """They wait on the tournament's page, but for its standings, and then play on one page."""

    def __init__(self, field: Field, session: str) -> None:
        self.field, self.session, self.id = field, session, field.path.rpartition("/")[2]
        # The table that the page follows, and the one that it shows.
        self.wanted = self.shown = ""
        self.left_at: float | None = None

    async def play(self) -> None:
        field = self.field
        await asyncio.sleep(field.dice.random() * len(field.sessions) / OPENED_EACH_SECOND)
        while True:
            try:
                self.wanted = self.wanted or await self._wait_for_a_seat()
                url = socket_url(field.port, *self._feeds())
                async with open_socket(url, self.session) as socket:
                    await self._play_until_out(socket)
                    field.knocked_out += 1
                    return
            except (OSError, WebSocketException):
                field.tally.reconnections += 1
                await asyncio.sleep(1)

    def _feeds(self) -> list[str]:
        return feeds_of_a_table_page(self.wanted, "account", self.id)

    async def _wait_for_a_seat(self) -> str:
        feeds = [f"whereabouts?id={self.id}", *feeds_of_any_page(self.field.path)]
        async with open_socket(socket_url(self.field.port, *feeds), self.session) as socket:
            whole, frame = Patcher(), Frame()
            while not frame.table:
                frame = msgspec.convert(whole(await socket.recv()), Frame)
            return frame.table

    async def _play_until_out(self, socket: ClientConnection) -> None:
        field, html, act_at, sent_at, whole = self.field, "", None, 0.0, Patcher()
        while "data-is-out" not in html:
            try:
                async with asyncio.timeout(act_at and act_at - time.monotonic()):
                    frame = msgspec.convert(whole(await socket.recv()), Frame)
            except TimeoutError:
                await _send(socket, to="table", **field.decide(html))
                sent_at = time.monotonic()
                act_at = sent_at + TRY_AGAIN_SECONDS
                continue
            field.note(frame, self.shown, sent_at)
            if frame.error and self.wanted != self.shown:
                raise ConnectionError("As a page does, it asks for its new table on a new socket.")
            if not frame.is_in:
                return
            if frame.table and frame.table != self.wanted:
                await self._move(socket, frame.table)
            if frame.html:
                self._see(frame)
                is_same_turn = act_at and TURN.findall(html)[:1] == TURN.findall(frame.html)[:1]
                html = frame.html
                if not ("data-my-turn" in html or 'id="back"' in html):
                    act_at = None
                elif not is_same_turn:
                    act_at = time.monotonic() + field.pace

    async def _move(self, socket: ClientConnection, table: str) -> None:
        before, self.wanted = self._feeds(), table
        self.left_at = self.left_at or time.monotonic()
        for address in self._feeds():
            if address not in before:
                await _send(socket, follow=address)

    def _see(self, frame: Frame) -> None:
        if frame.begins == table_feed(self.wanted) and self.shown != self.wanted:
            if not self.shown:
                self.field.arrive()
            elif self.left_at:
                self.field.moves.append((self.wanted, time.monotonic() - self.left_at))
            self.shown, self.left_at = self.wanted, None
        if not SEATED.search(frame.html):
            self.left_at = self.left_at or time.monotonic()


async def _send(socket: ClientConnection, **fields: str) -> None:
    await socket.send(msgspec.json.encode(fields), text=True)
