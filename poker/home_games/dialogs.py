"""The dialogs that home games and private tournaments share."""

from typing import Any

import segno
from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse

from ganbate.base import links
from ganbate.base.http import Request, wants_json
from poker.home_games.members import Game
from poker.models import Member


def dialog(request: Request, game: Game, name: str, **context: Any) -> HttpResponse:
    frame = "dialog.html" if request.htmx else "dialog_page.html"
    context |= {"table": game, "frame": frame}
    return render(request, f"poker/home_games/{name}.html", context)


def invitation(request: Request, game: Game, secret: str) -> HttpResponse:
    return dialog(request, game, "invite", **_link(request, reverse("join", args=[secret])))


def seat_link(request: Request, member: Member, path: str) -> HttpResponse:
    if wants_json(request):
        return JsonResponse({"link": path})
    context = {"member": member, "by_host": member.seat_link_is_hosts} | _link(request, path)
    return dialog(request, member.game, "seat_link", **context)


def _link(request: Request, path: str) -> dict[str, Any]:
    link = links.whole_address(request, path)
    code = segno.make(link, error="m").svg_inline(omitsize=True, light="#fff", svgclass="qr")
    return {"link": link, "qr_code": code, "is_local": links.is_local(link)}
