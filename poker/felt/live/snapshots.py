"""A table's HTML at one version: the public part rendered once, and a small part per player."""

from collections import OrderedDict
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache
from threading import Lock
from uuid import UUID

from django.conf import settings
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from msgspec.structs import replace

from ganbate.base.concurrency import background
from poker.clocks import outages
from poker.felt.drawing import dealer_log
from poker.felt.drawing.controls import controls_for, summary_of
from poker.felt.drawing.felt import felt
from poker.felt.drawing.fragments import FragmentCache, fragment, places
from poker.felt.drawing.proof import evidence, own_evidence
from poker.models import Table
from poker.rules.room.home.view import shut_out
from poker.rules.room.state import TableState
from poker.rules.room.view import TableView, own_view, view
from poker.tables.change import table_saved
from poker.tables.timings import timings

TABLES_REMEMBERED = 1000


@dataclass(frozen=True)
class Snapshot:
    """`private` is by account id, as text; `watcher` is for everyone else.

    Each of those is the controls and then the menu, which seldom changes, and so is patched apart.
    """

    version: int
    public: str
    private: dict[str, list[str]]
    watcher: list[str]
    # The ids of those whose sockets are to close, having been removed from a home game.
    shut_out: list[int]

    def pieces_for(self, user_id: int | None) -> list[str]:
        return [self.public, *self.private.get(str(user_id), self.watcher)]

    def html_for(self, user_id: int | None) -> str:
        # Our own templates made this, and escaped what went into it.
        return SafeString("".join(self.pieces_for(user_id)))


# By table and language.
_latest: OrderedDict[tuple[UUID, str | None], tuple[Snapshot, FragmentCache]] = OrderedDict()
_latest_lock = Lock()
# Set by whoever shows their changes to this process's sockets, with no need of a broadcast.
shown_by_its_maker = ContextVar("shown_by_its_maker", default=False)


def site_time() -> dict[str, object]:
    """The site's time in milliseconds, by which a page runs its countdowns."""
    return {"now": int(timezone.now().timestamp() * 1000)}


def group_of(table_id: UUID) -> str:
    return f"table.{table_id}"


def view_of(table: Table, state: TableState, viewer: int | None = None) -> TableView:
    seen = view(state, timings(), viewer)
    return replace(seen, status=table.status, clock=None) if table.paused_at else seen


def snapshot_of(table: Table, state: TableState | None = None) -> Snapshot:
    """Give `state` if it is at hand; it is loaded only when this version is not yet rendered."""
    known, earlier = _latest.get(key := (table.pk, get_language()), (None, None))
    if known and known.version == table.version:
        return known
    fragments = FragmentCache(earlier)
    snapshot = _render(table, state or table.load(), fragments)
    with _latest_lock:
        _latest[key] = snapshot, fragments
        _latest.move_to_end(key)
        if len(_latest) > TABLES_REMEMBERED:
            _latest.popitem(last=False)
    return snapshot


@receiver(table_saved)
def publish(table: Table, state: TableState, **_: object) -> None:
    if shown_by_its_maker.get() and outages.is_the_only_web_process():
        return
    message = {"type": "table.changed", "snapshot": vars(snapshot_of(table, state))}
    background.broadcast(group_of(table.pk), message)


def announce(table_id: UUID, news: dict[str, object]) -> None:
    """Tell every open page of something that is no part of the table's state. It may be lost."""
    background.broadcast(group_of(table_id), {"type": "table.news", "news": news})


def _render(table: Table, state: TableState, fragments: FragmentCache) -> Snapshot:
    public, durations = view_of(table, state), timings()
    url, unit, drawn, summary = _url_of(table.pk), public.unit, felt(public), summary_of(public)
    game = public.game
    organiser, name = game.organiser, game.organiser.name
    bots_allowed = settings.CASINO_ALLOW_POKER_BOTS and organiser.takes_all_comers
    shared = {
        "url": url,
        "unit": unit,
        "bots_allowed": bots_allowed,
        "is_private": table.is_private,
        "tournament_id": state.spec.tournament_id,
    }

    def private(viewer: int | None) -> list[str]:
        seen = replace(public, you=own_view(state, durations, viewer)) if viewer else public
        own, proof = controls_for(seen, viewer, summary), own_evidence(seen, viewer)
        seat, is_closing = own.seat, own.prompt == "leaving"
        return [
            fragments("private", name, controls=own, lit=drawn.lit, own_evidence=proof, **shared),
            fragments("menu", name, seat=seat, is_closing=is_closing, table=summary, **shared),
        ]

    # Whoever has finished in a Sit & Go is told so, though they have no seat any more.
    people = {finish.person for finish in public.finishes} | set(organiser.people(state))
    people |= {seat.person for seat in state.seats} | {each.person for each in state.waiting}
    return Snapshot(
        version=table.version,
        public=fragment(
            "public",
            name,
            view=public,
            starts_when_full=game.chips.starts_when_full,
            felt=drawn,
            places=places(public, drawn, url, fragments),
            log=dealer_log.latest(public),
            evidence=evidence(public),
            unit=unit,
        ),
        private={str(person.id): private(person.id) for person in people if not person.is_bot},
        watcher=private(None),
        shut_out=shut_out(state),
    )


@lru_cache(maxsize=TABLES_REMEMBERED)
def _url_of(table_id: UUID) -> str:
    return reverse("table", args=[table_id])
