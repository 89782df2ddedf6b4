from uuid import UUID

from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from ganbate.base.http import Request, wants_json
from poker.models import EndedSitAndGo


@require_safe
def results(request: Request, table_id: UUID, number: int) -> HttpResponse:
    ended = EndedSitAndGo.objects.select_related("table").defer("table__state")
    tournament = get_object_or_404(ended, table_id=table_id, number=number)
    finishes = list(tournament.finishes.select_related("user"))
    if not wants_json(request):
        context = {"tournament": tournament, "table": tournament.table, "finishes": finishes}
        return render(request, "poker/archive/results.html", context)
    return JsonResponse(
        {
            "number": tournament.number,
            "entry": tournament.entry,
            "cancelled": tournament.cancelled,
            "firstHand": tournament.first_hand,
            "lastHand": tournament.last_hand,
            "finishes": [
                {"name": f.user.username, "place": f.place, "paid": f.paid, "rake": f.rake}
                for f in finishes
            ],
        }
    )
