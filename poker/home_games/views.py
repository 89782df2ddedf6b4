"""Making a private game, joining one by its link, and coming back by a one-use link."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from uuid import UUID

from django.conf import settings
from django.contrib import auth
from django.db import transaction
from django.forms import BaseForm
from django.http import HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_POST

from ganbate.accounts import guests
from ganbate.accounts.models import User
from ganbate.base.client_address import household_of
from ganbate.base.http import Request, form_fields, require_valid, wants_json
from ganbate.base.rate_limits import Limit
from ganbate.base.refusals import AccountNeededError, ForbiddenError, RefusalError
from ganbate.site import membership
from poker.felt.table_json import spec_json
from poker.felt.views import sender
from poker.home_games import members, seat_links
from poker.home_games.forms import GuestForm
from poker.home_games.members import Game, hosted
from poker.home_games.terms_form import USUAL_TERMS, TermsForm
from poker.models import members_of
from poker.rules.room.home import terms
from poker.tables import entry, quota
from poker.tournaments import maker_views, orders, page
from poker.tournaments import views as public
from poker.tournaments.forms import PrivateTournamentForm

GAMES_LISTED = 100
NEW_GAMES = Limit("home_games", 30, minutes=60)
NEW_GUESTS = Limit("guests", 300, minutes=60)

# Makes a game, given its maker and their name in it.
Make = Callable[[User, str], Game]

page_and_form = require_http_methods(["GET", "HEAD", "POST"])


@page_and_form
@ensure_csrf_cookie
def home_games(request: Request) -> HttpResponse:
    def make(maker: User, name: str) -> Game:
        spec = replace(form.spec, name=form.spec.name or _("{name}'s game").format(name=name))
        return members.open_game(maker, name, spec)

    who, form = _who(request), TermsForm(_sent(request), USUAL_TERMS)
    if made := _host_by_form(request, who, form, make):
        return made
    games = members.games_of(request.user.pk)[:GAMES_LISTED]
    if wants_json(request):
        rows = [spec_json(g.spec) | {"status": g.status, "seated": g.seated} for g in games]
        return JsonResponse({"games": rows})
    past = [game for game in games if game.status == "closed" or game.is_shut_out]
    context = {
        "who": who,
        "form": form,
        "barred": _why_not_host(who.user),
        "open_games": [game for game in games if game not in past],
        "past_games": past,
        "tournaments": page.private_ones(request.user.pk)[:GAMES_LISTED],
    }
    return render(request, "poker/home_games/games.html", context)


@require_POST
def play_again(request: Request, table_id: UUID) -> HttpResponse:
    """A new game on the same terms, of which whoever asks is the host."""
    user = sender(request, table_id)
    spec = terms.as_wanted(entry.enter(table_id, user.pk).load())
    if refusal := _why_not_host(user):
        raise refusal
    return _host(request, user, user.shown_name, partial(members.open_game, spec=spec))


@page_and_form
@ensure_csrf_cookie
def tournaments(request: Request) -> HttpResponse:
    if request.method != "POST":
        return public.listing(request)
    is_public = form_fields(request).get("public") == "1"
    return maker_views.make(request) if is_public else host_a_tournament(request)


@page_and_form
@ensure_csrf_cookie
def host_a_tournament(request: Request) -> HttpResponse:
    def make(maker: User, name: str) -> Game:
        form.instance.name = form.instance.name or _("{name}'s tournament").format(name=name)
        row = members.open_tournament(maker, name, form.instance)
        if form.cleaned_data["plays"]:
            orders.register(row.pk, maker)
            row.refresh_from_db()
        return row

    who, form = _who(request), PrivateTournamentForm(_sent(request))
    if made := _host_by_form(request, who, form, make):
        return made
    context = {"who": who, "form": form, "barred": _why_not_host(who.user)}
    return render(request, "poker/home_games/new_tournament.html", context)


@page_and_form
@ensure_csrf_cookie
def join(request: Request, secret: str) -> HttpResponse:
    """A GET joins nobody, since chat apps fetch a link to preview it."""
    game = members.invited_to(secret)
    member = members_of(game).filter(user=request.user.pk or 0).first()
    if member and member.is_shut_out:
        raise members.no_such_link()
    if (who := _who(request)).is_valid():
        try:
            _require_room(request, None if who.user else NEW_GUESTS)
            return _let_in(request, *members.join(secret, who.user, who.name), sign_in=not who.user)
        except RefusalError as refusal:
            if wants_json(request) or refusal.code != "nickname_taken":
                raise
            who.add_error("nickname", refusal.message)
    invitation = hosted(game).invitation()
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
        # Each use of a seat link makes a session, and the host's link a guest.
        _require_room(request, NEW_GUESTS)
        return _let_in(request, *seat_links.use(secret), sign_in=True)
    context = {"member": seat_links.holder_of(secret)}
    return render(request, "poker/home_games/come_back.html", context)


def _sent(request: Request) -> QueryDict | None:
    return form_fields(request) if request.method == "POST" else None


def _who(request: Request) -> GuestForm:
    return GuestForm(_sent(request), request.user if request.user.is_authenticated else None)


def _why_not_host(user: User | None) -> RefusalError | None:
    if settings.GANBATE_HOME_GAMES == "off":
        return ForbiddenError("home_games_off", _("Home games are switched off on this site."))
    return None if membership.may_host(user) else AccountNeededError()


def _host_by_form(
    request: Request, who: GuestForm, form: BaseForm, make: Make
) -> HttpResponse | None:
    """None where a browser is to get its form back with the reason, so nothing typed is lost."""
    if not form.is_bound:
        return None
    if barred := _why_not_host(who.user):
        raise barred
    try:
        require_valid(who)
        require_valid(form)
        return _host(request, who.user, who.name, make)
    except RefusalError as refusal:
        if wants_json(request):
            raise
        if not (who.errors or form.errors):
            who.add_error(None, refusal.message)
        return None


def _host(request: Request, user: User | None, name: str, make: Make) -> HttpResponse:
    """A stranger is signed in as a new guest."""
    quota.require_disk()
    _require_room(request, NEW_GAMES)
    with transaction.atomic():
        game = make(maker := user or guests.new_guest(name), name)
    return _let_in(request, game, maker, sign_in=user is None)


def _require_room(request: Request, limit: Limit | None) -> None:
    quota.require_room(quota.mark_of(request))
    if limit:
        limit.hit(household_of(request))


def _let_in(request: Request, game: Game, user: User, sign_in: bool) -> HttpResponse:
    """A program gets the game's state, and a browser its page."""
    quota.charge(mark := quota.mark_of(request), quota.MEMBER)
    members_of(game).filter(user=user).update(came_from=mark)
    if sign_in:
        auth.login(request, user)
    return hosted(game).answer(request)
