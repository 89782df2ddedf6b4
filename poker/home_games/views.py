"""Hosting a game, joining one by its link, and coming back by a one-use link."""

from dataclasses import replace
from typing import Any, NamedTuple
from uuid import UUID

from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_POST

from ganbate.base.http import Request, form_fields, require_valid, wants_json
from ganbate.base.refusals import RefusalError
from poker.felt.table_json import spec_json
from poker.felt.views import sender
from poker.home_games import arriving, members, seat_links
from poker.home_games.forms import USUAL_TERMS, GuestForm, TermsForm
from poker.models import Table, members_of
from poker.rules.history.record import Person
from poker.rules.room.home import terms
from poker.rules.room.state import Spec
from poker.rules.tournament.hosting import hosting_of
from poker.tables import entry
from poker.tournaments import page

GAMES_LISTED = 100

page_and_form = require_http_methods(["GET", "HEAD", "POST"])


class Invitation(NamedTuple):
    """What a link shows of its game. `terms` begins with the name."""

    host: Person
    headline: str
    terms: dict[str, str]
    json: dict[str, Any]


@page_and_form
@ensure_csrf_cookie
def home_games(request: Request) -> HttpResponse:
    user = arriving.user_of(request)
    sent = form_fields(request) if request.method == "POST" else None
    who, form = GuestForm(sent, user), TermsForm(sent, USUAL_TERMS)
    if sent is not None:
        arriving.require_may_host(user)
        if all([who.is_valid(), form.is_valid()]):
            spec = replace(form.spec, name=form.spec.name or f"{who.name}'s game")
            with arriving.refusal_on(who, request):
                return _open(request, who.name, spec)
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
        "barred": arriving.why_not_host(user),
        "open_games": [game for game in games if game not in past],
        "past_games": past,
        "tournaments": page.private_ones(request.user.pk)[:GAMES_LISTED],
    }
    return render(request, "poker/home_games/games.html", context)


@require_POST
def play_again(request: Request, table_id: UUID) -> HttpResponse:
    """A new game on the same terms, of which whoever asks is the host."""
    user = sender(request, table_id)
    state = entry.enter(table_id, user.pk).load()
    arriving.require_may_host(user)
    return _open(request, user.shown_name, terms.as_wanted(state))


@page_and_form
@ensure_csrf_cookie
def join(request: Request, secret: str) -> HttpResponse:
    """A GET joins nobody, since chat apps fetch a link to preview it."""
    game = members.invited_to(secret)
    member = members_of(game).filter(user=request.user.pk or 0).first()
    if member and member.is_shut_out:
        raise members.no_such_link()
    sent = form_fields(request) if request.method == "POST" else None
    if (who := GuestForm(sent, arriving.user_of(request))).is_valid():
        try:
            return arriving.answer(request, arriving.join(request, secret, who.name))
        except RefusalError as refusal:
            if wants_json(request) or refusal.code != "nickname_taken":
                raise
            who.add_error("nickname", refusal.message)
    invitation = _invitation(game)
    if wants_json(request):
        require_valid(who)
        # Its id is for those who have joined.
        facts = {"id": game.pk if member else "", "host": invitation.host.name}
        return JsonResponse(invitation.json | facts | {"joined": member is not None})
    if member:
        return redirect(game)
    context = {"table": game, "who": who} | invitation._asdict()
    return render(request, "poker/home_games/join.html", context)


@page_and_form
@ensure_csrf_cookie
def come_back(request: Request, secret: str) -> HttpResponse:
    if request.method == "POST":
        return arriving.answer(request, arriving.come_back(request, secret))
    return render(
        request, "poker/home_games/come_back.html", {"member": seat_links.holder_of(secret)}
    )


def _open(request: Request, nickname: str, spec: Spec) -> HttpResponse:
    table = arriving.host(request, nickname, lambda maker: members.open_game(maker, nickname, spec))
    return arriving.answer(request, table)


def _invitation(game: members.Game) -> Invitation:
    if isinstance(game, Table):
        state = game.load()
        told = terms.described(state.spec)
        headline = f"{told['Game']}, blinds\N{NO-BREAK SPACE}{told['Blinds']}"
        return Invitation(state.home_game.host, headline, told, spec_json(state.spec))
    told = page.described(game)
    headline = f"a tournament, entry\N{NO-BREAK SPACE}{told['Entry']}"
    return Invitation(hosting_of(game.load()).host, headline, told, page.summary_json(game))
