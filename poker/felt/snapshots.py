"""A table's HTML at one version: the public part rendered once, and a small part per player."""

from collections import OrderedDict
from dataclasses import dataclass
from functools import lru_cache
from threading import Lock
from uuid import UUID

from django.conf import settings
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from msgspec.structs import replace

from poker.felt.drawing import dealer_log
from poker.felt.drawing.controls import controls_for, summary_of
from poker.felt.drawing.felt import felt
from poker.felt.drawing.fragments import FragmentCache, fragment, places
from poker.felt.drawing.proof import evidence, own_evidence
from poker.models import Table
from poker.rules.room.home.view import shut_out
from poker.rules.room.state import TableState
from poker.rules.room.view import TableView, own_view, view
from poker.tables.timings import timings

TABLES_REMEMBERED = 2000


@dataclass(frozen=True)
class Snapshot:
    """`private` is by account id, and `watcher` is for everyone else."""

    version: int
    public: str
    private: dict[int, dict[str, str]]
    watcher: dict[str, str]
    # The ids of those who have been removed from a home game.
    shut_out: list[int]

    def fragments_for(self, user_id: int | None) -> dict[str, str]:
        return {"public": self.public, **self.private.get(user_id or 0, self.watcher)}

    def html_for(self, user_id: int | None) -> str:
        return SafeString("".join(self.fragments_for(user_id).values()))


# By table and language.
_latest: OrderedDict[tuple[UUID, str | None], tuple[Snapshot, FragmentCache]] = OrderedDict()
_latest_lock = Lock()


def view_of(table: Table, state: TableState, viewer: int | None = None) -> TableView:
    seen = view(state, timings(), viewer)
    return replace(seen, status=table.status, clock=None) if table.paused_at else seen


def known(table_id: UUID, version: int) -> Snapshot | None:
    latest, _ = _latest.get((table_id, get_language()), (None, None))
    return latest if latest and latest.version == version else None


def snapshot_of(table: Table, state: TableState | None = None) -> Snapshot:
    """Give `state` if it is at hand; it is loaded only when this version is not yet rendered."""
    latest, earlier = _latest.get(key := (table.pk, get_language()), (None, None))
    if latest and latest.version == table.version:
        return latest
    fragments = FragmentCache(earlier)
    snapshot = _render(table, state or table.load(), fragments)
    with _latest_lock:
        _latest[key] = snapshot, fragments
        _latest.move_to_end(key)
        if len(_latest) > TABLES_REMEMBERED:
            _latest.popitem(last=False)
    return snapshot


def _render(table: Table, state: TableState, fragments: FragmentCache) -> Snapshot:
    public, durations = view_of(table, state), timings()
    url, unit, drawn, summary = url_of(table.pk), public.unit, felt(public), summary_of(public)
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

    def private(viewer: int | None) -> dict[str, str]:
        seen = replace(public, you=own_view(state, durations, viewer)) if viewer else public
        own, proof = controls_for(seen, viewer, summary), own_evidence(seen, viewer)
        seat, is_closing = own.seat, own.prompt == "leaving"
        controls = fragments(
            "private", name, controls=own, lit=drawn.lit, own_evidence=proof, **shared
        )
        menu = fragments("menu", name, seat=seat, is_closing=is_closing, table=summary, **shared)
        return {"controls": controls, "menu": menu}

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
        private={person.id: private(person.id) for person in people if not person.is_bot},
        watcher=private(None),
        shut_out=shut_out(state),
    )


@lru_cache(maxsize=TABLES_REMEMBERED)
def url_of(table_id: UUID) -> str:
    return reverse("table", args=[table_id])
