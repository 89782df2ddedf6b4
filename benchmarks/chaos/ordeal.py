"""The kills, and how soon play goes on after each."""

import asyncio
import json
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import cycle, islice
from random import Random
from typing import Any

from benchmarks.chaos import browsers, proxy
from benchmarks.chaos.browsers import Browser
from benchmarks.load import runs
from benchmarks.load.entrants import Field
from benchmarks.load.players import Table
from benchmarks.load.tournament import SEATING
from benchmarks.stack import Stack
from benchmarks.throwaway import services

BACK_WITHIN_SECONDS = 10
GIVE_UP_SECONDS = 60
# The longest outlasts both the action clock and a seat's presence.
DOWN_SECONDS = (0, 1, 2, 5, 16)
# A brisk run has only these, and waits for new hands only after every so many kills.
BRISK_DOWN_SECONDS, BRISK_KILLS = (0, 0, 1), 10
SETTINGS = runs.SETTINGS | {"POKER_ACTION_SECONDS": 12, "POKER_NEXT_HAND_SECONDS": 0.5}
PACE_SECONDS = 0.5
BROWSERS = 2
HOME_GAMES = 2
# They bust a few at a time, so that others are moved and the tournament lasts the whole run.
ENTRANTS, LEFT_AT_THE_END = 22, 9
SHOVING = 0.003

Player = Table | Browser | Field


class Ordeal:
    def __init__(self, stack: Stack, tables: int, is_brisk: bool) -> None:
        self.stack, self.port, self.is_brisk = stack, services.free_port(), is_brisk
        self.tables = runs.seat(stack, tables, [self.port], PACE_SECONDS)
        self.tables += runs.seat(
            stack, HOME_GAMES, [self.port], PACE_SECONDS, fill="fill_home_games"
        )
        for table in self.tables:
            table.tally = self.tables[0].tally
        seated = stack.run(SEATING, f"fill(1, {BROWSERS}, 'Browsers')")
        [(self.path, self.sessions)] = json.loads(seated).items()
        path, sessions = json.loads(stack.run(SEATING, f"fill_tournament({ENTRANTS}, 120)"))
        self.field = Field(path, sessions, self.port, PACE_SECONDS)
        self.field.tally = self.tables[0].tally
        self.victims: dict[str, list[Any]] = {
            name: [part] for name, part in (stack.parts | stack.servers).items()
        }
        self.victims["both daphnes"] = [part for part in stack.parts.values() if part.port]
        self.broken: list[str] = []

    async def run(self, kills: int, seed: int, only: Sequence[str] | None) -> list[str]:
        """Returns the promises that were broken."""
        dice, waits = Random(seed), defaultdict(list)
        for daphne in self.victims["both daphnes"]:
            daphne.start()
        listener = await proxy.listen(self.port, self.stack.ports)
        url = f"http://127.0.0.1:{self.port}{self.path}"
        async with runs.playing(self.tables), browsers.playing(url, self.sessions) as pages:
            # Last, so that no hand is dealt to a page that has yet to load.
            for name in ("worker", "beat"):
                self.stack.parts[name].start()
            await asyncio.to_thread(self.stack.run, SEATING, "start_tournament()")
            tournament = asyncio.create_task(self.field.play())
            players: list[Player] = [*self.tables, *pages, self.field]
            await _until(players, lambda each: each.acted_at > 0)
            for number, name in enumerate(islice(cycle(only or self.victims), kills)):
                await asyncio.sleep(dice.random())
                due_out = (ENTRANTS - LEFT_AT_THE_END) * number / kills
                self.field.shoving = SHOVING if self.field.knocked_out <= due_out else 0
                down = dice.choice(BRISK_DOWN_SECONDS if self.is_brisk else DOWN_SECONDS)
                waits[name].append(await self._kill(name, down, players))
                if not self.is_brisk or (kills - 1 - number) % BRISK_KILLS == 0:
                    await self._play_on(players)
            await self._judge(pages)
            tournament.cancel()
        listener.close()
        for name, seconds in waits.items():
            print(f"{name}: playing again after {runs.spread(seconds)}")
        return self.broken

    async def _kill(self, name: str, down: float, players: Sequence[Player]) -> float:
        """Returns how long after its return the site was healthy, and everybody had played."""
        for part in self.victims[name]:
            part.kill()
        await asyncio.sleep(down)
        await asyncio.gather(*(asyncio.to_thread(part.start) for part in self.victims[name]))
        back = time.monotonic()
        await _until(players, lambda each: each.acted_at > back)
        # A hand in progress goes on without Redis or clocks.
        for daphne in self.victims["both daphnes"]:
            await asyncio.to_thread(
                services.eventually, daphne.is_healthy, "health", GIVE_UP_SECONDS
            )
        wait = time.monotonic() - back
        print(
            f"{time.strftime('%X')} {name}, down {down} s: playing {wait:.1f} s later", flush=True
        )
        if wait > BACK_WITHIN_SECONDS:
            self.broken.append(f"Play took {wait:.1f} s to go on after {name} returned.")
        return wait

    async def _play_on(self, players: Sequence[Player]) -> None:
        """Only a new hand shows that the clocks run too."""
        times, hands = self.tables[0].tally.to_all_seats, {each: each.hand for each in players}
        times.clear()
        await _until(players, lambda each: each.hand > hands[each])
        print(f"  and then to all six seats: {runs.spread(times)}", flush=True)

    async def _judge(self, pages: Sequence[Browser]) -> None:
        tally, players = self.tables[0].tally, 6 * len(self.tables) + BROWSERS
        acknowledged = len(tally.acknowledged)
        hands, broken = await asyncio.to_thread(
            runs.verdict, self.stack, tally, players, 6 * HOME_GAMES, ENTRANTS
        )
        self.broken += [*broken, *(error for page in pages for error in page.errors)]
        self.broken += ["A page was loaded again." for page in pages if page.loads != 1]
        print(f"{hands:,} hands, {acknowledged:,} acknowledged actions, ", end="")
        print(f"{len(self.field.moves)} moves in the tournament, ", end="")
        print(f"{self.field.knocked_out} out of it, ", end="")
        print(f"{tally.reconnections:,} reconnections, refusals: {dict(tally.refusals)}")


async def _until(players: Sequence[Player], has_played: Callable[[Player], bool]) -> None:
    give_up = time.monotonic() + GIVE_UP_SECONDS
    while waiting := [each for each in players if not has_played(each)]:
        if time.monotonic() > give_up:
            raise TimeoutError(f"play did not go on for {waiting}")
        await asyncio.sleep(0.05)
