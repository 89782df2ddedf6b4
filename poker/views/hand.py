"""A settled hand's permalink, which is public."""

from uuid import UUID

from django.http import HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from ganbate.http import Request
from ganbate.refusals import NotFoundError
from poker.hand_json import hand_json
from poker.models import Hand


def settled_hand(table_id: UUID, number: int) -> Hand:
    hands = Hand.objects.select_related("table").defer("table__state")
    found = hands.filter(table_id=table_id, number=number).first()
    if found is None:
        message = "There is no such hand. A hand appears here once it has settled."
        raise NotFoundError("no_such_hand", message)
    return found


@require_safe
def hand(request: Request, table_id: UUID, number: int) -> HttpResponse:
    seen = settled_hand(table_id, number).seen_by(request.user.pk)
    return JsonResponse(hand_json(seen) | {"proof": seen.record.proof_for(request.user.pk)})
