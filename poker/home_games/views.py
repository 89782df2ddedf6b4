"""Hosting a game, joining one by its link, and coming back by a one-use link."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_POST

from ganbate.accounts import guests
from ganbate.accounts.models import User
from ganbate.base.client_address import address_of, home_of
from ganbate.base.http import Request, form_fields, require_valid, wants_json
from ganbate.base.limits.counting import Limit
from ganbate.base.refusals import AccountNeededError, ForbiddenError, RefusalError
from poker.felt.table_json import spec_json
from poker.felt.views import answer, sender
from poker.home_games import members, seat_links
from poker.home_games.forms import USUAL_TERMS, GuestForm, TermsForm
from poker.rules.room.home import terms
from poker.rules.room.state import Spec
from poker.tables import entry
from poker.tables.change import Change

NEW_GAMES = Limit("home_games", 30, minutes=60)
NEW_GUESTS = Limit("guests", 300, minutes=60)
GAMES_LISTED = 100

page_and_form = require_http_methods(["GET", "HEAD", "POST"])


@page_and_form
@ensure_csrf_cookie
def home_games(request: Request) -> HttpResponse:
    user, sent = _user(request), form_fields(request) if request.method == "POST" else None
    who, form = GuestForm(sent, user), TermsForm(sent, USUAL_TERMS)
    if sent is not None:
        _require_may_host(user)
        if all([who.is_valid(), form.is_valid()]):
            spec = replace(form.spec, name=form.spec.name or f"{who.name}'s game")
            return answer(request, _open(request, user, who.name, spec))
        if wants_json(request):
            require_valid(who)
            require_valid(form)
    games = members.games_of(request.user.pk)[:GAMES_LISTED]
    if wants_json(request):
        rows = [spec_json(g.spec) | {"status": g.status, "seated": g.seated} for g in games]
        return JsonResponse({"games": rows})
    past = [game for game in games if game.status == "closed" or game.is_shut_out]
    context = {
        "who": who,
        "form": form,
        "barred": _why_not_host(user),
        "open_games": [game for game in games if game not in past],
        "past_games": past,
    }
    return render(request, "poker/home_games/games.html", context)


@require_POST
def play_again(request: Request, table_id: UUID) -> HttpResponse:
    """A new game on the same terms, of which whoever asks is the host."""
    user = sender(request, table_id)
    state = entry.enter(table_id, user.pk).load()
    _require_may_host(user)
    return answer(request, _open(request, user, user.shown_name, terms.as_wanted(state)))


@page_and_form
@ensure_csrf_cookie
def join(request: Request, secret: str) -> HttpResponse:
    """A GET joins nobody, since chat apps fetch a link to preview it."""
    table, user = members.invited_to(secret), _user(request)
    state, member = table.load(), table.members.filter(user=request.user.pk or 0).first()
    if member and member.is_shut_out:
        raise members.no_such_link()
    who = GuestForm(form_fields(request) if request.method == "POST" else None, user)
    if who.is_valid():
        try:
            return answer(request, _join(request, secret, user, who.name))
        except RefusalError as refusal:
            if wants_json(request) or refusal.code != "nickname_taken":
                raise
            who.add_error("nickname", refusal.message)
    facts: dict[str, Any] = {"host": state.home_game.host.name, "joined": member is not None}
    if wants_json(request):
        require_valid(who)
        # Without its id, which only those who have joined need.
        return JsonResponse(
            spec_json(replace(state.spec, id=state.spec.id if member else "")) | facts
        )
    if member:
        return redirect(table)
    context = {"table": table, "who": who, "terms": terms.described(state.spec)}
    context["host_is_guest"] = state.home_game.host.is_guest
    return render(request, "poker/home_games/join.html", context | facts)


@page_and_form
@ensure_csrf_cookie
def come_back(request: Request, secret: str) -> HttpResponse:
    if request.method == "POST":
        change, guest = seat_links.use(secret)
        guests.sign_in(request, guest)
        return answer(request, change)
    return render(
        request, "poker/home_games/come_back.html", {"member": seat_links.holder_of(secret)}
    )


def _open(request: Request, user: User | None, nickname: str, spec: Spec) -> Change:
    _count(request, NEW_GAMES)
    with transaction.atomic():
        maker = user or guests.new_guest(nickname)
        change = members.open_game(maker, nickname, spec)
    if user is None:
        guests.sign_in(request, maker)
    return change


def _join(request: Request, secret: str, user: User | None, nickname: str) -> Change:
    if user is None:
        _count(request, NEW_GUESTS)
    change, joined = members.join(secret, user, nickname)
    if user is None:
        guests.sign_in(request, joined)
    return change


def _user(request: Request) -> User | None:
    return request.user if request.user.is_authenticated else None


def _why_not_host(user: User | None) -> RefusalError | None:
    if settings.GANBATE_HOME_GAMES == "off":
        return ForbiddenError("home_games_off", "Home games are switched off on this site.")
    needs_account = settings.GANBATE_HOME_GAMES == "accounts" and (user is None or user.is_guest)
    return AccountNeededError() if needs_account else None


def _require_may_host(user: User | None) -> None:
    if refusal := _why_not_host(user):
        raise refusal


def _count(request: Request, limit: Limit) -> None:
    if settings.GANBATE_RATE_LIMITS:
        limit.hit(str(home_of(address_of(request))))
