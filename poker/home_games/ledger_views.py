"""The ledger, for everyone who has joined: as a page, as JSON, and as a file for settle-up."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from ganbate.base.http import Request, file_headers, wants_json
from poker.home_games.members import Game
from poker.home_games.totals import Total, ledger_of, payments
from poker.models import LedgerRow, Table, members_of
from poker.rules.room.games.home_chips import show
from poker.tables import entry
from poker.tools.settle_up.arithmetic.plans import Plan
from poker.tools.settle_up.formats import exports, link
from poker.tools.settle_up.formats.sheet import Sheet

# A page lists the latest so many. JSON has them all.
LINES_SHOWN = 300


@require_safe
def ledger(request: Request, **ids: UUID) -> HttpResponse:
    game = _enter(request, **ids)
    book = ledger_of(game)
    plan = payments(book.players)
    if wants_json(request):
        return JsonResponse(
            {
                "name": game.name,
                "status": game.status,
                "players": list(map(_total_json, book.totals)),
                "transfers": [
                    {"from": t.payer, "to": t.payee, "amount": t.amount} for t in plan.transfers
                ],
                "biggestPots": [
                    {"amount": pot.amount, "hand": pot.hand_number, "winners": pot.winners}
                    for pot in book.biggest_pots
                ],
                "lines": list(map(_line_json, book.lines.select_related("member"))),
            }
        )
    context = {
        "table": game,
        "frame": "dialog.html" if request.htmx else "poker/home_games/ledger_page.html",
        "is_home_game": isinstance(game, Table),
        "has_ended": book.has_ended,
        "rows": book.totals,
        "plan": plan,
        "pots": book.biggest_pots,
        "lines": book.lines.reverse()[:LINES_SHOWN],
        "is_removed": members_of(game).filter(user=request.user.pk, is_shut_out=True).exists(),
        "text": _as_text(game.name, book.totals, plan),
        "settle_up": f"{reverse('settle-up')}#{link.pack(Sheet.of(book.players))}",
    }
    return render(request, "poker/home_games/ledger.html", context)


@require_safe
def ledger_csv(request: Request, **ids: UUID) -> HttpResponse:
    text = exports.game_as_csv([*ledger_of(_enter(request, **ids)).players])
    # Excel needs the byte order mark to read UTF-8.
    headers = file_headers("ledger.csv") | {"Content-Type": "text/csv; charset=utf-8"}
    return HttpResponse(text.encode("utf-8-sig"), headers=headers)


def _enter(request: Request, **ids: UUID) -> Game:
    if "table_id" in ids:
        return entry.enter(ids["table_id"], request.user.pk, for_records=True)
    return entry.enter_tournament(ids["tournament_id"], request.user.pk, for_records=True)


def _as_text(name: str, rows: list[Total], plan: Plan) -> str:
    nets = [f"{row.name}: {'+' * (row.net > 0)}{show(row.net)}" for row in rows]
    return "\n".join([name, *nets, "", exports.as_text(plan, [])])


def _total_json(row: Total) -> dict[str, Any]:
    return {
        "name": row.name,
        "isGuest": row.is_guest,
        "buyIn": row.buy_in,
        "cashOut": row.cash_out,
        "stack": row.stack,
        "net": row.net,
    }


def _line_json(line: LedgerRow) -> dict[str, Any]:
    return {
        "number": line.number,
        "at": line.at,
        "kind": line.kind,
        "name": line.member.name if line.member else None,
        "amount": line.amount,
        "approvedBy": line.approver or None,
        "text": line.text,
    }
