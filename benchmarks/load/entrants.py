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
from tests.support.patches import Patcher

SEATED = re.compile(r'id="own"[^>]* data-seat=')
GREATEST_RAISE = re.compile(r'data-least="\d+" data-most="(\d+)"')
# As on the pages: for a large field that waits for its start, and for a player who was moved.
ASK_AT_FIRST_SECONDS, ASK_SECONDS = 5, 0.5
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
        # For each move, its table, and how long from losing one seat to being told of the next.
        self.moves: list[tuple[str, float]] = []

    async def play(self) -> None:
        await asyncio.gather(*map(self._follow, self.sessions))

    async def get(self, rest: str = "", session: str = "") -> Any:
        """None if the site does not answer."""
        with suppress(OSError, ValueError):
            reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
            headers = f"Host: 127.0.0.1\r\nAccept: application/json\r\nCookie: sessionid={session}"
            writer.write(f"GET {self.path}{rest} HTTP/1.0\r\n{headers}\r\n\r\n".encode())
            answer = await reader.read()
            writer.close()
            return json.loads(answer.partition(b"\r\n\r\n")[2])
        return None

    async def _follow(self, session: str) -> None:
        rest, left_at = min(len(self.sessions) / 200, ASK_AT_FIRST_SECONDS), None
        await asyncio.sleep(self.dice.random() * rest)
        has_arrived = False
        while True:
            if not (table := (await self.get("/whereabouts", session) or {}).get("table")):
                await asyncio.sleep(ASK_SECONDS if has_arrived else rest)
                continue
            if left_at:
                self.moves.append((table, time.monotonic() - left_at))
            url, left_at = f"ws://127.0.0.1:{self.port}{table}/socket", None
            try:
                async with open_socket(url, session) as socket:
                    if not has_arrived:
                        self._arrive()
                    has_arrived = True
                    if "data-is-out" in await self._sit(socket, table):
                        self.knocked_out += 1
                        return
                    left_at = time.monotonic()
            except (OSError, WebSocketException):
                self.tally.reconnections += 1
                await asyncio.sleep(1)

    def _arrive(self) -> None:
        self.arrivals.append(time.monotonic())
        if len(self.arrivals) == len(self.sessions):
            self.all_have_arrived.set()

    async def _sit(self, socket: ClientConnection, table: str) -> str:
        """Returns the first snapshot in which they have no seat."""
        version, html, act_at, sent_at, whole = -1, "", None, 0.0, Patcher()
        while version < 0 or SEATED.search(html):
            try:
                async with asyncio.timeout(act_at and act_at - time.monotonic()):
                    frame = msgspec.convert(whole(await socket.recv()), Frame)
            except TimeoutError:
                await socket.send(msgspec.json.encode(self._decide(html)), text=True)
                sent_at = time.monotonic()
                act_at = sent_at + TRY_AGAIN_SECONDS
                continue
            self._note(frame, table, sent_at)
            if frame.version > version:
                is_same_turn = act_at and TURN.findall(html)[:1] == TURN.findall(frame.html)[:1]
                version, html = frame.version, frame.html
                if not ("data-my-turn" in html or 'id="back"' in html):
                    act_at = None
                elif not is_same_turn:
                    act_at = time.monotonic() + self.pace
        return html

    def _note(self, frame: Frame, table: str, sent_at: float) -> None:
        if frame.error:
            self.tally.refusals[frame.error] += 1
        elif frame.answers:
            turn, move = frame.answers.split()
            self.acted_at, self.hand = time.monotonic(), self.hand + turn.endswith(".3")
            self.tally.acknowledged.append((table, turn, move))
            self.tally.to_all_seats.append(self.acted_at - sent_at)

    def _decide(self, html: str) -> dict[str, str]:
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
