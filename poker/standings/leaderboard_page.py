from typing import Any

from django import forms
from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ganbate.base.fields import one_of, page_number
from ganbate.base.http import Request, require_valid, wants_json
from poker.standings.leaderboards import BOARDS, Board, Period
from poker.standings.models import Bookmark, Total

ROWS_ON_A_PAGE = 50


class LeaderboardForm(forms.Form):
    board = one_of("board", list(BOARDS))
    period = one_of("period", list(Period))
    page = page_number()


@require_safe
def leaderboard(request: Request) -> HttpResponse:
    require_valid(form := LeaderboardForm(request.GET))
    name = form.cleaned_data["board"] or "cash"
    board, period = BOARDS[name], Period(form.cleaned_data["period"] or Period.WEEK)
    page = form.cleaned_data["page"] or 1
    skipped = (page - 1) * ROWS_ON_A_PAGE
    totals = board.totals(period).select_related("user__profile")
    found = list(totals[skipped : skipped + ROWS_ON_A_PAGE + 1])
    rows = list(enumerate(found[:ROWS_ON_A_PAGE], start=skipped + 1))
    address = f"{request.path}?board={name}&period={period}&page="
    following = f"{address}{page + 1}" if found[ROWS_ON_A_PAGE:] else None
    is_behind = Bookmark.objects.filter(is_behind=True).exists()
    if wants_json(request):
        listed = [_row_json(board, rank, total) for rank, total in rows]
        about = {"board": name, "period": period, "catchingUp": is_behind}
        return JsonResponse(about | {"rows": listed, "next": following})
    own = board.standing_of(request.user.pk, period) if request.user.pk else None
    context = {
        "boards": BOARDS,
        "board": name,
        "periods": list(Period),
        "period": period,
        "rows": rows,
        "previous": f"{address}{page - 1}" if page > 1 else None,
        "next": following,
        "is_behind": is_behind,
        "own": own,
    }
    return render(request, "poker/standings/leaderboard.html", context)


def _row_json(board: Board, rank: int, total: Total) -> dict[str, Any]:
    figures = {column: getattr(total, column) for column in (board.score, board.games)}
    return {"rank": rank, "name": total.user.username} | figures
