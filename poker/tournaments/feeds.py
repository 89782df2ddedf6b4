"""A tournament as open pages follow it, and where a page must go to follow its player."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple
from uuid import UUID

from django.db.models import F
from django.template.loader import render_to_string
from django.urls import reverse

from ganbate.base import topics
from ganbate.base.db import long_lists
from ganbate.base.http import Request, require_valid
from ganbate.base.refusals import SignedOutError
from ganbate.live.feeds import Feed, Fragments, id_in
from ganbate.site import membership
from poker.clocks import presence
from poker.models import CountedTable, Member, Registration, TakenSeat, Tournament
from poker.tables import entry
from poker.tournaments import page
from poker.tournaments.forms import PageForm


class TournamentFeed(Feed[UUID, int]):
    rest_seconds, recheck_seconds = 1, 3

    def enter(self, request: Request) -> UUID:
        row = entry.enter_tournament(id_in(request), request.user.pk)
        if not (membership.may_watch(request.user) or entry.admit(row, request.user.pk)):
            raise entry.no_such_tournament()
        return row.pk

    def read(self, keys: Collection[UUID]) -> Mapping[UUID, int]:
        """A fingerprint of the state, the stacks and who is there, as a host can be replaced."""
        found = {
            row[0]: hash(str(row)) for row in Tournament.objects.filter(pk__in=keys).values_list()
        }
        for count in CountedTable.objects.filter(tournament__in=found).values_list(
            "tournament", "number", "count"
        ):
            found[count[0]] += hash(count)
        members = Member.objects.filter(group__nights__in=found).annotate(night=F("group__nights"))
        for each in members:
            found[each.night] += hash(
                (each.pk, each.removed_at, each.role, entry.has_been_away(each))
            )
        return found

    def topics(self, key: UUID, state: int) -> Iterable[str]:
        return [Tournament.topic_of(key)]

    def draw(self, request: Request, key: UUID, state: int) -> Fragments:
        row = entry.enter_tournament(key, request.user.pk)
        if "clock" in request.GET:
            face = page.clock_context(row, row.load())
            return {"face": render_to_string("poker/tournaments/clock_face.html", face, request)}
        require_valid(form := PageForm(request.GET))
        context = page.context(row, row.load(), request.user.pk, form.cleaned_data["page"] or 1)
        return {"live": render_to_string("poker/tournaments/live.html", context, request)}

    def note_presence(self, key: UUID, user_id: int) -> None:
        presence.signal(key, user_id)


class Entrant(NamedTuple):
    tournament_id: UUID
    user_id: int


class Whereabouts(NamedTuple):
    table_id: UUID | None
    is_in: bool


class WhereaboutsFeed(Feed[Entrant, Whereabouts]):
    """It reads no state, so a large field costs no more for each player than a small one."""

    rest_seconds, recheck_seconds = 0.02, 3
    draws_from_memory = True

    def enter(self, request: Request) -> Entrant:
        if not request.user.pk:
            raise SignedOutError
        return Entrant(id_in(request), request.user.pk)

    def read(self, keys: Collection[Entrant]) -> Mapping[Entrant, Whereabouts]:
        users = long_lists.numbers({key.user_id for key in keys})
        seats = TakenSeat.objects.filter(user__in=users)
        tables = {
            row[:2]: row[2] for row in seats.values_list("table__tournament", "user", "table")
        }
        unsettled = Registration.objects.filter(user__in=users, is_settled=False)
        still_in = set(unsettled.values_list("tournament", "user"))
        return {key: Whereabouts(tables.get(key), key in still_in) for key in keys}

    def topics(self, key: Entrant, state: Whereabouts) -> Iterable[str]:
        return [topics.of_user(key.user_id)]

    def draw(self, request: Request, key: Entrant, state: Whereabouts) -> Fragments:
        table = state.table_id and reverse("table", args=[state.table_id])
        return {"table": table, "isIn": state.is_in}
