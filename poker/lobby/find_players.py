"""What is offered to someone who has nobody to play with, in the lobby or at a table."""

from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from ganbate.accounts import breaks
from ganbate.accounts.access import PlayerRequest, signed_in
from ganbate.base.fields import one_of
from ganbate.base.http import Request, form_fields, require_valid, wants_json
from ganbate.base.links import whole_address
from ganbate.site import membership
from poker.lobby import listing
from poker.models import Table
from poker.waiting import alerts


class AlertForm(forms.Form):
    on = one_of("on", ["1", "0"], required=True)


def offers(request: Request, table: Table | None = None) -> dict[str, Any] | None:
    """Without a table, a friend is sent to the visitor's own, or else to the lobby.

    Nobody on a break is tempted with anything.
    """
    user = request.user
    if breaks.ends_at(user):
        return None
    table = table or listing.open_tables().filter(seats__user=user.pk or 0).first()
    return {
        "table": table,
        "link": whole_address(request, table.get_absolute_url() if table else reverse("lobby")),
        "is_member": membership.is_member(user),
        "is_invite_only": membership.is_invite_only(),
        "may_host": membership.may_host(user),
        "entered": listing.own_tournaments(user.pk or 0),
        "alert_until": alerts.lapses_at(user.pk or 0),
    }


@require_safe
def in_the_lobby(request: Request) -> HttpResponse:
    """The lobby asks for this when the last other player has left."""
    if not request.htmx:
        return redirect("lobby")
    return render(request, "poker/lobby/find_players/panel.html", {"offers": offers(request)})


@require_safe
def at_a_table(request: Request, table_id: UUID) -> HttpResponse:
    table = listing.standing_table(table_id)
    frame = "dialog.html" if request.htmx else "dialog_page.html"
    context = {"table": table, "frame": frame, "offers": offers(request, table)}
    return render(request, "poker/lobby/find_players/dialog.html", context)


@require_POST
@signed_in
def alert(request: PlayerRequest) -> HttpResponse:
    require_valid(form := AlertForm(form_fields(request)))
    (alerts.turn_on if form.cleaned_data["on"] == "1" else alerts.turn_off)(request.user.pk)
    until = alerts.lapses_at(request.user.pk)
    if wants_json(request):
        return JsonResponse({"until": until})
    if request.htmx:
        return render(request, "poker/lobby/find_players/alert.html", {"until": until})
    return redirect("lobby")
