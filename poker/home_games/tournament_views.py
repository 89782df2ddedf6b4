"""Hosting a private tournament. Playing in one is as in a public one."""

from uuid import UUID

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from ganbate.accounts.models import User
from ganbate.base.http import Request, form_fields, require_valid, wants_json
from poker.home_games import arriving, dialogs, members, seat_links
from poker.home_games.forms import GuestForm, PlayerForm
from poker.models import Member, Tournament
from poker.rules.tournament import hosting
from poker.tables import entry
from poker.tournaments import orders
from poker.tournaments import views as public
from poker.tournaments.change import changing_tournament
from poker.tournaments.forms import PrivateTournamentForm


@require_http_methods(["GET", "HEAD", "POST"])
@ensure_csrf_cookie
def tournaments(request: Request) -> HttpResponse:
    if request.method != "POST":
        return public.listing(request)
    return public.make(request) if form_fields(request).get("public") == "1" else make(request)


@require_http_methods(["GET", "HEAD", "POST"])
@ensure_csrf_cookie
def make(request: Request) -> HttpResponse:
    user = arriving.user_of(request)
    sent = form_fields(request) if request.method == "POST" else None
    who, form = GuestForm(sent, user), PrivateTournamentForm(sent)
    if sent is not None:
        arriving.require_may_host(user)
        if all([who.is_valid(), form.is_valid()]):
            with arriving.refusal_on(who, request):
                row = arriving.host(request, who.name, lambda maker: _open(maker, who.name, form))
                return public.answer(request, row)
        if wants_json(request):
            require_valid(who)
            require_valid(form)
    context = {"who": who, "form": form, "barred": arriving.why_not_host(user)}
    return render(request, "poker/home_games/new_tournament.html", context)


@require_safe
def invite(request: Request, tournament_id: UUID) -> HttpResponse:
    row = entry.enter_tournament(tournament_id, request.user.pk)
    return dialogs.invitation(request, row, hosting.hosting_of(row.load()).invitation)


@require_safe
def panel(request: Request, tournament_id: UUID) -> HttpResponse:
    row = entry.enter_tournament(tournament_id, request.user.pk)
    hosting.require_host(state := row.load(), request.user.pk or 0)
    others = row.members.filter(is_shut_out=False).exclude(user=request.user.pk)
    people = [(each, each.user_id in state.entrants, seat_links.is_away(each)) for each in others]
    return dialogs.dialog(request, row, "tournament_host", people=people)


@require_POST
@public.told_on_its_page
def new_link(request: Request, row: Tournament, user: User) -> None:
    with orders.ordered(row.pk, user.pk, "made a new link. The old one no longer works") as change:
        hosting.hosting_of(change.state).invitation = members.new_secret()


@require_POST
@public.told_on_its_page
def remove(request: Request, row: Tournament, user: User) -> None:
    member = _named(request, row, user)
    if not member.is_shut_out:
        with orders.ordered(row.pk, user.pk, f"removed {member.name}", is_final=True) as change:
            member.refresh_from_db()
            hosting.remove(change.director, member.person)
            row.members.filter(pk=member.pk).update(is_shut_out=True, seat_link=None)


@require_POST
def seat_link(request: Request, tournament_id: UUID, by_host: bool) -> HttpResponse:
    """For the guest who asks, or with `by_host` for one who is named."""
    row, user = public.sender(request, tournament_id)
    with changing_tournament(row.pk) as change:
        member = entry.admit(row, user.pk)
        if by_host or member is None:
            host, member = hosting.require_host(change.state, user.pk), _named(request, row, user)
            told = f"{host.name} made a link that gives {member.name} their seat back."
            change.director.note(told)
        path = seat_links.make(member, by_host)
    return dialogs.seat_link(request, member, path)


@transaction.atomic
def _open(maker: User, name: str, form: PrivateTournamentForm) -> Tournament:
    form.instance.name = form.instance.name or f"{name}'s tournament"
    row = members.open_tournament(maker, name, form.instance)
    if form.cleaned_data["plays"]:
        orders.register(row.pk, maker)
        row.refresh_from_db()
    return row


def _named(request: Request, row: Tournament, user: User) -> Member:
    hosting.require_host(row.load(), user.pk)
    require_valid(form := PlayerForm(form_fields(request), row))
    member: Member = form.cleaned_data["name"]
    return member
