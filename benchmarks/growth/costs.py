"""Runs inside an empty site: gives it a past, plays on, and times what a day there needs."""

import logging
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from statistics import median
from time import perf_counter

from django.core.cache import cache
from django.db import connection
from django.test import Client, override_settings
from django.utils import timezone

from benchmarks import history_account
from ganbate.accounts.models import User
from poker import tasks
from poker.clocks import outages, presence
from poker.felt import commands
from poker.models import Audit, Hand, Table
from poker.rules import engine
from poker.tables import catalogue
from tests.simulators.sittings import add_sittings
from wallet.models import Entry

HANDS_A_SITTING = 10
HANDS_PLAYED = 200
AUDITS = 25

spent: dict[str, list[float]] = defaultdict(list)


def report(hands: int) -> None:
    override_settings(POKER_NEXT_HAND_SECONDS=0).enable()
    # No heartbeat runs between turns, and the gaps would be logged as outages.
    logging.getLogger("poker.clocks.outages").disabled = True
    catalogue.open_missing_tables()
    ann = User.objects.create_user("ann")
    add_sittings(ann, hands // HANDS_A_SITTING)
    history_account.fill(ann.username, hands)
    print(f"{connection.vendor}: {Hand.objects.count():,} hands, {Entry.objects.count():,} entries")

    # Micro holds the past's hand numbers, which its state knows nothing of.
    table = catalogue.open_table(name="Today", position=100, **catalogue.cash(50, 100))
    users = {user.pk: user for user in User.objects.filter(is_bot=False)}
    for seat, user in enumerate(users.values()):
        commands.perform(table.pk, user, "sit", {"seat": seat})
    (browser := Client(SERVER_NAME="localhost")).force_login(ann)
    dice = Random(1)
    for _ in range(HANDS_PLAYED):
        _wait_for_a_turn()
        _play_a_hand(table, users, dice)
        for name, path in {"the lobby": "/poker", "a wallet page": "/wallet"}.items():
            cache.clear()
            with _timed(name):
                assert browser.get(path).status_code == 200
    for _ in range(AUDITS):
        _wait_for_a_turn()
        with _timed("beat's audit"):
            tasks.audit()
    assert not Audit.objects.exclude(faults=0).exists()
    _wait_for_a_turn()
    print(f"With {hands:,} hands:")
    for name, times in spent.items():
        print(f"  {name:28} median {1000 * median(times):6.1f} ms, of {len(times)}", flush=True)


def _wait_for_a_turn() -> None:
    input("\n")


@contextmanager
def _timed(name: str) -> Iterator[None]:
    began = perf_counter()
    yield
    spent[name].append(perf_counter() - began)


def _play_a_hand(table: Table, users: dict[int, User], dice: Random) -> None:
    for user_id in users:
        presence.signal(table.pk, user_id)
    presence.write(timezone.now())
    outages.note_web_alive(timezone.now(), just_started=True)
    outages.note_sweep()
    tasks.step_table(table.pk)
    table.refresh_from_db()
    state = table.load()
    assert state.live_deal, "no hand was dealt"
    while state.deal and (seat := state.seat_to_act):
        move = "check" if engine.legal(state.deal.hand).check else dice.choice(["fold", "call"])
        fields, began = {"action": move, "turn": state.deal.turn}, perf_counter()
        state = commands.perform(table.pk, users[seat.person.id], "act", fields).state
        name = "an action" if state.live_deal else "an action that ends a hand"
        spent[name].append(perf_counter() - began)
