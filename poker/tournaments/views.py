from typing import Any
from uuid import UUID

import icalendar
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from ganbate.accounts.access import PlayerRequest, signed_in
from ganbate.base.admin import note_in_history
from ganbate.base.http import Request, file_headers, form_fields, require_valid, wants_json
from ganbate.base.refusals import ForbiddenError, NotFoundError, RefusalError
from poker.directing import orders, schedule
from poker.directing.change import no_such_tournament
from poker.models import TakenSeat, Tournament
from poker.rules.room.house_rules import RAKE
from poker.rules.tournament import clock, entries
from poker.tournaments import standings
from poker.tournaments.forms import BotsForm, PageForm, TournamentForm, in_round_words

PLAYERS_ON_A_PAGE = 50
PAST_LISTED = 30
# For telling how long it may last, before many have registered.
LEAST_FIELD_EXPECTED = 9


@require_http_methods(["GET", "HEAD", "POST"])
@ensure_csrf_cookie
def tournaments(request: Request) -> HttpResponse:
    if request.method == "POST":
        return _make(request)
    ended = Tournament.objects.filter(ended_at__isnull=False, entries__gt=1).defer("state")
    latest = ended.order_by("-ended_at").values("pk")
    own = latest.filter(registrations__user=request.user.pk or 0)
    past = ended.filter(Q(pk__in=latest[:PAST_LISTED]) | Q(pk__in=own[:PAST_LISTED]))
    live, past = standings.coming_and_running(), past.order_by("-ended_at")
    if wants_json(request):
        return JsonResponse({"tournaments": list(map(standings.summary_json, [*live, *past]))})
    return render(request, "poker/tournaments/list.html", {"live": live, "past": past})


@require_safe
@ensure_csrf_cookie
def tournament(request: Request, tournament_id: UUID) -> HttpResponse:
    row = _find(tournament_id)
    if wants_json(request):
        return JsonResponse(standings.tournament_json(row, request.user.pk))
    require_valid(form := PageForm(request.GET))
    template = "live" if request.htmx else "page"
    context = _context(row, request.user.pk, form.cleaned_data["page"] or 1)
    return render(request, f"poker/tournaments/{template}.html", context)


@require_POST
@signed_in
def command(request: PlayerRequest, tournament_id: UUID, name: str) -> HttpResponse:
    row = _find(tournament_id)
    try:
        if name in ("register", "unregister"):
            (orders.register if name == "register" else orders.unregister)(row.pk, request.user)
        else:
            _from_staff(request, row, name)
    except RefusalError as refusal:
        if wants_json(request):
            raise
        messages.error(request, refusal.message)
    return _answer(request, _find(tournament_id))


@require_safe
def whereabouts(request: Request, tournament_id: UUID) -> HttpResponse:
    """Where a page must go to follow its player. It reads no state, since it is asked often."""
    seats = TakenSeat.objects.filter(user=request.user.pk or 0, table__tournament=tournament_id)
    table = seats.values_list("table", flat=True).first()
    return JsonResponse({"table": table and reverse("table", args=[table])})


@require_safe
def calendar(request: Request, tournament_id: UUID) -> HttpResponse:
    row = _find(tournament_id)
    if row.starts_at is None:
        raise NotFoundError("not_found", "This tournament has no set time.")
    event, file = icalendar.Event(), icalendar.Calendar(version="2.0", prodid="-//Ganbate//EN")
    for name, value in {
        "uid": str(row.pk),
        "dtstamp": timezone.now(),
        "dtstart": row.starts_at,
        "duration": row.structure.likely_length(max(row.entries, LEAST_FIELD_EXPECTED)),
        "summary": f"Poker: {row.name}",
        "url": request.build_absolute_uri(row.get_absolute_url()),
    }.items():
        event.add(name, value)
    file.add_component(event)
    headers = file_headers("tournament.ics") | {"Content-Type": "text/calendar; charset=utf-8"}
    return HttpResponse(file.to_ical(), headers=headers)


def _find(tournament_id: UUID) -> Tournament:
    if row := Tournament.objects.filter(pk=tournament_id).first():
        return row
    raise no_such_tournament()


def _make(request: Request) -> HttpResponse:
    fields = form_fields(request)
    if fields.get("public") != "1":
        raise ForbiddenError("public_only", "Only public tournaments are offered, with `public=1`.")
    _require_staff(request, "add")
    require_valid(form := TournamentForm(fields))
    row = schedule.set_up(form.instance)
    note_in_history(request.user.pk or 0, row, "Made.")
    return _answer(request, row)


def _from_staff(request: PlayerRequest, row: Tournament, name: str) -> None:
    _require_staff(request, "change")
    if name == "add-bots":
        require_valid(form := BotsForm(form_fields(request)))
        orders.add_bots(row.pk, form.cleaned_data["count"] or 1)
    else:
        orders.STAFF_ORDERS[name](row.pk)
    note_in_history(request.user.pk, row, f"Ordered: {name}.")


def _require_staff(request: Request, verb: str) -> None:
    if not (request.user.is_staff and request.user.has_perm(f"poker.{verb}_tournament")):
        raise ForbiddenError("not_staff", "Only staff can do that.")


def _answer(request: Request, row: Tournament) -> HttpResponse:
    if wants_json(request):
        return JsonResponse(standings.tournament_json(row, request.user.pk))
    return redirect(row)


def _context(row: Tournament, viewer: int | None, page: int) -> dict[str, Any]:
    state, structure = row.load(), row.structure
    ranked, expected = standings.standings(row, state), max(state.entries, LEAST_FIELD_EXPECTED)
    levels = range(1, max(structure.likely_levels(expected), state.level) + 4)
    by_table, prizes = state.seating(), state.prizes if state.entrants else ()
    return {
        "tournament": row,
        "state": state,
        "players": Paginator(ranked, PLAYERS_ON_A_PAGE).get_page(page),
        "you": next((each for each in ranked if each.entrant.person.id == viewer), None),
        "may_enter": entries.why_not_enter(state, viewer) is None,
        "tables": [
            (n, row.table_id(n), len(by_table[n]), each) for n, each in state.tables.items()
        ],
        "prizes": prizes,
        "rake": RAKE.on(state.pool),
        "blinds": structure.blinds(state.level),
        "next_level_at": clock.next_level_at(state),
        "levels": [(level, *structure.blinds(level)) for level in levels[-40:]],
        "expected": expected,
        "length": in_round_words(structure.likely_length(expected)),
    }
