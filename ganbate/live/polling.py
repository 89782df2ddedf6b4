"""What the socket would send, for a page that has none."""

from hashlib import sha256

from django.http import HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from ganbate.base.http import Request
from ganbate.base.refusals import RefusalError, UnavailableError
from ganbate.live import feeds


@require_safe
def updates(request: Request) -> HttpResponse:
    """A feed is left out if the page has it already, as its digest among `seen` shows."""
    seen = request.GET.getlist("seen")
    frames = [_frame(request, address) for address in feeds.asked_for(request)]
    news = [frame for frame in frames if frame.get("digest") not in seen]
    return JsonResponse(feeds.site_time() | {"frames": news})


def _frame(request: Request, address: str) -> dict[str, object]:
    frame: dict[str, object] = {"feed": feeds.name_in(address), "begins": address}
    try:
        fragments = feeds.follow(request, address)[1]
    except RefusalError as refusal:
        return frame | refusal.as_json() | {"passes": refusal.status == UnavailableError.status}
    digest = sha256(repr((address, fragments)).encode()).hexdigest()[:16]
    return frame | {"values": fragments, "digest": digest}
