"""Real pages, whose players check or call whenever the page lets them."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress

from playwright.async_api import Page, async_playwright
from playwright.async_api import TimeoutError as GaveUpError

from benchmarks.throwaway import services


class Browser:
    def __init__(self, page: Page) -> None:
        self.page = page
        # When the page last showed that a press of its own had been played, and in which hand.
        self.acted_at, self.hand = 0.0, 0
        self.loads = 0
        self.errors: list[str] = []
        page.on("load", self._loaded)
        page.on("pageerror", lambda error: self.errors.append(str(error)))

    async def play(self) -> None:
        turns = self.page.locator("#act [name=turn]")
        while True:
            await asyncio.sleep(0.3)
            for turn in await turns.evaluate_all("inputs => inputs.map(each => each.value)"):
                with suppress(GaveUpError):
                    await self.page.locator("#check, #call").click(timeout=1000)
                    answered = self.page.locator(f"#act [name=turn][value='{turn}']")
                    await answered.wait_for(state="detached", timeout=1000)
                    self.acted_at, self.hand = time.monotonic(), int(turn.split(".")[0])

    def _loaded(self, page: Page) -> None:
        self.loads += 1


@asynccontextmanager
async def playing(url: str, sessions: Sequence[str]) -> AsyncIterator[list[Browser]]:
    async with async_playwright() as playwright, asyncio.TaskGroup() as group:
        chromium = await playwright.chromium.launch(**services.chromium())
        browsers = []
        for session in sessions:
            context = await chromium.new_context(reduced_motion="reduce")
            await context.add_cookies([{"name": "sessionid", "value": session, "url": url}])
            browsers.append(browser := Browser(await context.new_page()))
            await browser.page.goto(url)
        tasks = [group.create_task(browser.play()) for browser in browsers]
        yield browsers
        for task in tasks:
            task.cancel()
