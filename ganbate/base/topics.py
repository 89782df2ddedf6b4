"""Saying that something has changed, to this process's pages and to every other web process.

A message names topics, such as "table:<id>", and their versions. It holds nothing that a page
shows, and may be lost: whoever listens also looks for themselves every few seconds.
"""

# English only: its text is for the log.

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any
from uuid import uuid4

from channels.layers import get_channel_layer
from django.db import transaction
from redis import RedisError

from ganbate.base.concurrency import background

logger = logging.getLogger(__name__)

GROUP = "topics"
# On a busy site, one message carries all that has changed in this time.
GATHER_SECONDS = 0.015
SEND_SECONDS = 2

# Called on the event loop with a topic, its version or 0, and whatever its publisher had at hand.
listeners: list[Callable[[str, int, Any], None]] = []
_this_process = uuid4().hex
_unsent: dict[str, int] = {}
_sending: set[asyncio.Task[None]] = set()
_held_back = ContextVar[list[Callable[[], None]] | None]("held_back", default=None)


def of_user(user_id: int) -> str:
    return f"user:{user_id}"


def publish(*names: str, version: int = 0, at_hand: object = None) -> None:
    """After the commit, and without waiting. `at_hand` never leaves this process."""
    if names:
        if (held := _held_back.get()) is not None:
            held.append(partial(publish, *names, version=version, at_hand=at_hand))
            return
        # Whatever becomes of the news, the change stands.
        transaction.on_commit(lambda: announce(names, version, at_hand), robust=True)


@contextmanager
def held_back() -> Iterator[None]:
    """For a change with no transaction. It is published after the block, unless that raises."""
    held: list[Callable[[], None]] = []
    token = _held_back.set(held)
    try:
        yield
    finally:
        _held_back.reset(token)
    for publish_it in held:
        publish_it()


def announce(names: tuple[str, ...], version: int, at_hand: object) -> None:
    background.call_soon(_relay, names, version, at_hand)


def _relay(names: tuple[str, ...], version: int, at_hand: object) -> None:
    _unsent.update({name: max(version, _unsent.get(name, 0)) for name in names})
    if all(task.done() for task in _sending):
        _sending.clear()
        _sending.add(asyncio.create_task(_send()))
    for name in names:
        _tell(name, version, at_hand)


def _tell(name: str, version: int, at_hand: object) -> None:
    for listener in listeners:
        listener(name, version, at_hand)


async def _send() -> None:
    layer: Any = get_channel_layer()
    while _unsent:
        message = {"type": "changed", "from": _this_process, "topics": _unsent.copy()}
        first = next(iter(_unsent))
        _unsent.clear()
        try:
            async with asyncio.timeout(SEND_SECONDS):
                await layer.group_send(GROUP, message)
        except Exception as error:
            cause = RedisError("Redis took too long") if isinstance(error, TimeoutError) else error
            logger.error("A broadcast of %s was lost: %s", first, cause)
        await asyncio.sleep(GATHER_SECONDS)


async def listen() -> None:
    """To the other processes, for as long as this one serves pages."""
    layer: Any = get_channel_layer()
    channel = await _subscribe(layer)
    # On the same channel, which keeps what comes in the meantime.
    await background.keep_running(partial(_hear, layer, channel), "Listening for changes")


async def _subscribe(layer: Any) -> str:
    has_failed = False
    while True:
        try:
            channel: str = await layer.new_channel()
            await layer.group_add(GROUP, channel)
            return channel
        except Exception as error:
            if not has_failed:
                logger.error("Cannot listen for changes, and will try again: %r", error)
            has_failed = True
        await asyncio.sleep(background.RESTART_SECONDS)


async def _hear(layer: Any, channel: str) -> None:
    while True:
        message = await layer.receive(channel)
        if message["from"] != _this_process:
            for name, version in message["topics"].items():
                _tell(name, version, None)
