"""The host's panel and orders, and the links that members pass on, for a table or a tournament."""

from typing import Any
from uuid import UUID

import segno
from django.conf import settings
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from ganbate.accounts.breaks import require_may_buy_in
from ganbate.accounts.models import User
from ganbate.base import links
from ganbate.base.http import Request, form_fields, require_valid, wants_json
from ganbate.base.phrases import phrase
from ganbate.base.refusals import ForbiddenError, RefusalError
from ganbate.notices import inbox
from ganbate.notices.models import Notice
from poker.felt.views import answer, sender, visit
from poker.home_games import members, seat_links
from poker.home_games.forms import ORDERS, PlayerForm
from poker.home_games.members import Game
from poker.home_games.terms_form import TermsForm
from poker.models import Member, Table, Tournament
from poker.rules.room.home import bomb_pots, commands, terms
from poker.rules.room.home.hosting import require_host
from poker.rules.room.state import TableState
from poker.rules.tournament import hosting
from poker.tables import entry, quota
from poker.tables.change import Change, changing
from poker.tournaments import orders
from poker.tournaments import views as public
from poker.tournaments.change import changing_tournament

# After these orders the panel closes, unless a request is still waiting.
BACK_TO_PLAY = ("approve", "decline", "resume", "bomb-pot", "end")


@require_safe
def panel(request: Request, table_id: UUID) -> HttpResponse:
    table = visit(request, table_id)
    return _panel(request, table, table.load())


@require_POST
def order(request: Request, table_id: UUID, name: str) -> HttpResponse:
    user, (form_class, make) = sender(request, table_id), ORDERS[name]
    try:
        with changing(table_id) as change:
            require_host(change.state, entry.person_at(change, user).id)
            require_valid(form := form_class(form_fields(request), change.table))
            if isinstance(given := make(**form.cleaned_data), commands.Approve):
                _require_no_break(change, given.request)
            elif name == "resume":
                quota.require_payer(change.table)
            change.apply(commands.AsHost(user.pk, given))
    except RefusalError as refusal:
        if not request.htmx or refusal.status not in (400, 409, 429):
            raise
        table = visit(request, table_id)
        return _panel(
            request, table, table.load(), refusal=refusal.message, sent=form_fields(request)
        )
    if not request.htmx:
        return answer(request, change)
    if change.table.status == "closed":
        return redirect("ledger", table_id)
    is_done = name in BACK_TO_PLAY and not change.state.home_game.requests
    return _panel(request, change.table, change.state, is_done=is_done)


@require_http_methods(["GET", "HEAD", "POST"])
def change_terms(request: Request, table_id: UUID) -> HttpResponse:
    if request.method != "POST":
        table = visit(request, table_id)
        require_host(state := table.load(), request.user.pk)
        return _dialog(request, table, "terms", form=TermsForm(None, terms.as_wanted(state)))
    user = sender(request, table_id)
    with changing(table_id) as change:
        require_host(state := change.state, entry.person_at(change, user).id)
        form = TermsForm(form_fields(request), terms.as_wanted(state), terms.seats_taken(state))
        if form.is_valid():
            change.apply(commands.AsHost(user.pk, commands.SetTerms(form.spec)))
    if form.errors and not wants_json(request):
        return _dialog(request, change.table, "terms", form=form)
    require_valid(form)
    return _panel(request, change.table, change.state) if request.htmx else answer(request, change)


@require_safe
def invite(request: Request, table_id: UUID) -> HttpResponse:
    table = visit(request, table_id)
    if request.user.pk in (home := table.load().home_game).removed:
        raise RefusalError("removed", _("The host has removed you from this game."))
    return _invitation(request, table, home.invitation)


@require_POST
def seat_link(request: Request, table_id: UUID, by_host: bool) -> HttpResponse:
    """For the guest who asks, or with `by_host` for one who is named."""
    user = sender(request, table_id)
    with changing(table_id) as change:
        # First, since a refusal for not being the host would name them to an outsider.
        entry.admit(change.table, user.pk)
        member = change.table.members.filter(user=user.pk).first()
        if by_host or member is None:
            require_host(change.state, user.pk)
            require_valid(form := PlayerForm(form_fields(request), change.table))
            member = form.cleaned_data["name"]
            change.apply(commands.AsHost(user.pk, commands.MadeSeatLink(member.person)))
        path = seat_links.make(member, by_host)
    return _seat_link(request, member, path)


def _require_no_break(change: Change, request_id: int) -> None:
    """It may have begun since they asked."""
    for each in change.state.home_game.requests:
        try:
            if each.id == request_id:
                require_may_buy_in(each.person.id)
        except ForbiddenError as error:
            message = _("{name} cannot play now.").format(name=each.person.name)
            raise RefusalError("cannot_play", message) from error


def _panel(request: Request, table: Table, state: TableState, **context: Any) -> HttpResponse:
    home, has_seat = state.home_game, state.seat_of(request.user.pk) is not None
    # The panel shows every request, so their notices would come late. A plain GET changes nothing,
    # and another site can send no header.
    unread = Notice.objects.filter(
        user=request.user.pk, kind="request", read=False, link=reverse("host", args=[table.pk])
    )
    if "HTTP_HX_REQUEST" in request.META and unread.exists():
        inbox.mark_read(unread)
    people = [
        {"member": each, "seat": state.seat_of(each.user_id), "is_away": seat_links.is_away(each)}
        for each in table.members.exclude(user__in=home.removed)
    ]
    return _dialog(
        request,
        table,
        "host",
        home=home,
        is_host=home.host.id == request.user.pk,
        has_seat=has_seat,
        may_take_over=request.user.pk == home.maker.id
        or (has_seat and entry.is_away(table, home.host)),
        has_bomb_pots=bomb_pots.are_on(state.spec),
        in_hand=state.live_deal is not None,
        people=sorted(people, key=lambda person: person["seat"] is None),
        terms=terms.described(terms.as_wanted(state)),
        **context,
    )


@require_safe
def tournament_invite(request: Request, tournament_id: UUID) -> HttpResponse:
    row = entry.enter_tournament(tournament_id, request.user.pk)
    return _invitation(request, row, hosting.hosting_of(row.load()).invitation)


@require_safe
def tournament_panel(request: Request, tournament_id: UUID) -> HttpResponse:
    row = entry.enter_tournament(tournament_id, request.user.pk)
    hosting.require_host(state := row.load(), request.user.pk or 0)
    others = row.members.filter(is_shut_out=False).exclude(user=request.user.pk)
    people = [(each, each.user_id in state.entrants, seat_links.is_away(each)) for each in others]
    bots_allowed = settings.CASINO_ALLOW_POKER_BOTS
    return _dialog(request, row, "tournament_host", people=people, bots_allowed=bots_allowed)


@public.told_on_its_page
def new_link(request: Request, row: Tournament, user: User) -> None:
    with orders.ordered(row.pk, user.pk, "new_link") as change:
        hosting.hosting_of(change.state).invitation = members.new_secret()


@public.told_on_its_page
def remove(request: Request, row: Tournament, user: User) -> None:
    member = _named(request, row, user)
    if not member.is_shut_out:
        with orders.ordered(row.pk, user.pk, "removed", is_final=True, name=member.name) as change:
            member.refresh_from_db()
            hosting.remove(change.director, member.person)
            row.members.filter(pk=member.pk).update(is_shut_out=True, seat_link=None)


@require_POST
def entrants_link(request: Request, tournament_id: UUID, by_host: bool) -> HttpResponse:
    row, user = public.sender(request, tournament_id)
    with changing_tournament(row.pk) as change:
        member = entry.admit(row, user.pk)
        if by_host or member is None:
            host, member = hosting.require_host(change.state, user.pk), _named(request, row, user)
            told = phrase("ledger.seat_link", host=host.name, name=member.name)
            change.director.note(told)
        path = seat_links.make(member, by_host)
    return _seat_link(request, member, path)


def _named(request: Request, row: Tournament, user: User) -> Member:
    hosting.require_host(row.load(), user.pk)
    require_valid(form := PlayerForm(form_fields(request), row))
    member: Member = form.cleaned_data["name"]
    return member


def _dialog(request: Request, game: Game, name: str, **context: Any) -> HttpResponse:
    frame = "dialog.html" if request.htmx else "dialog_page.html"
    context |= {"table": game, "frame": frame}
    return render(request, f"poker/home_games/{name}.html", context)


def _invitation(request: Request, game: Game, secret: str) -> HttpResponse:
    return _dialog(request, game, "invite", **_link(request, reverse("join", args=[secret])))


def _seat_link(request: Request, member: Member, path: str) -> HttpResponse:
    if wants_json(request):
        return JsonResponse({"link": path})
    context = {"member": member, "by_host": member.seat_link_is_hosts} | _link(request, path)
    return _dialog(request, member.game, "seat_link", **context)


def _link(request: Request, path: str) -> dict[str, Any]:
    link = links.whole_address(request, path)
    code = segno.make(link, error="m").svg_inline(omitsize=True, light="#fff", svgclass="qr")
    return {"link": link, "qr_code": code, "is_local": links.is_local(link)}
