"""What the simulator puts in the place of time, chance, the database's luck and the network."""

import logging
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from random import Random
from typing import Any
from unittest.mock import patch
from uuid import UUID

from django.db import OperationalError, connections
from django.test import override_settings

from poker.felt import snapshots
from poker.models import Table
from poker.rules.room.state import TableState

SETTINGS = {
    "CASINO_ALLOW_POKER_BOTS": True,
    "POKER_ACTION_SECONDS": 12,
    "POKER_TIME_BANK_SECONDS": 2,
    "POKER_TIME_BANK_CHUNK_SECONDS": 1,
    "POKER_NEXT_HAND_SECONDS": 1,
    "POKER_AWAY_SECONDS": 4,
    "POKER_IDLE_CASHOUT_SECONDS": 20,
    "POKER_LEVEL_SECONDS": 20,
}
LOST_BROADCASTS = 0.1
# Rendering is most of a change's cost, so only a share of the snapshots is made.
RENDERED = 0.05


class ViolationError(Exception):
    """The site broke one of its promises."""


class InjectedError(OperationalError):
    pass


def require(holds: object, promise: str) -> None:
    if not holds:
        raise ViolationError(promise)


class World(logging.Handler):
    def __init__(self, seed: int) -> None:
        super().__init__()
        self.dice = Random(seed)
        self.now = datetime(2030, 1, 1, tzinfo=UTC)
        self.counts: Counter[str] = Counter()
        self.in_flight: list[tuple[UUID, int, TableState]] = []
        self.published: dict[UUID, int] = {}
        # What a web process would remember of each table, which a lost broadcast leaves stale.
        self.known: dict[UUID, tuple[Table, TableState]] = {}
        self.crashes: list[BaseException] = []

    @contextmanager
    def in_place(self) -> Iterator[None]:
        with ExitStack() as stack:
            stack.enter_context(override_settings(**SETTINGS))
            for name, stand_in in {
                "django.utils.timezone.now": lambda: self.now,
                # Table ids come from the first of these; seeds and the bots' dice from the second.
                "os.urandom": self.dice.randbytes,
                "random._urandom": self.dice.randbytes,
                "ganbate.base.topics.announce": self._publish,
                "logging.root.handlers": [self],
            }.items():
                stack.enter_context(patch(name, stand_in))
            yield

    @contextmanager
    def failing(self, fault: str) -> Iterator[None]:
        """One of: a statement fails, the commit fails, or the commit's answer is lost."""
        database, countdown = connections["default"], self.dice.randint(1, 12)
        commit = database.commit

        def fail() -> None:
            self.counts[fault] += 1
            raise InjectedError(fault)

        def execute(run: Callable[..., Any], *arguments: Any) -> Any:
            nonlocal countdown
            countdown -= 1
            if fault == "failed statements" and not countdown:
                fail()
            return run(*arguments)

        def commit_badly() -> None:
            if fault != "failed commits":
                commit()
            if fault != "failed statements":
                fail()

        with database.execute_wrapper(execute), patch.object(database, "commit", commit_badly):
            yield

    def emit(self, record: logging.LogRecord) -> None:
        """The site logs what it survives, and nothing but our own faults should be there."""
        error = record.exc_info[1] if record.exc_info else None
        if error and not isinstance(error, InjectedError):
            self.crashes.append(error)

    def _publish(
        self, names: object, version: int, at_hand: tuple[Table, TableState] | None
    ) -> None:
        if at_hand is None:
            return
        table, state = at_hand
        self.published[table.pk] = table.version
        if self.dice.random() < LOST_BROADCASTS:
            self.counts["lost broadcasts"] += 1
            raise InjectedError("a broadcast was lost")
        self.known[table.pk] = at_hand
        if self.dice.random() < RENDERED:
            _require_discretion(snapshots.snapshot_of(table, state), state)
        self.in_flight.append((table.pk, table.version, state))


def _require_discretion(snapshot: snapshots.Snapshot, state: TableState) -> None:
    revealed = state.last_hand.revealed if state.last_hand and not state.live_deal else ()
    if deal := state.deal:
        out = {card for board in deal.hand.boards for card in board}
        to_come = () if deal.result else {*deal.community} - out
        page = "".join(snapshot.html_for(player.person.id) for player in deal.players)
        require(not any(f'data-card="{c}"' in page for c in to_come), "a card was sent too soon")
        shown = [*deal.hand.shown, deal.result and deal.result.bounty_winner]
        for k, player in enumerate(deal.players):
            others = [other.person.id for other in deal.players if other is not player]
            pages = "".join(map(snapshot.html_for, [None, *others]))
            hidden = [card for card in player.hole_cards if card not in revealed]
            is_seen = any(f'data-card="{card}"' in pages for card in hidden)
            require(k in shown or not is_seen, "a hidden card was sent to another page")
