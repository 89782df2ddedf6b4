from dataclasses import asdict
from hashlib import sha256
from uuid import UUID

from django.http import HttpResponse, JsonResponse
from django.views.decorators.http import require_POST, require_safe

from ganbate.accounts.access import PlayerRequest, signed_in
from ganbate.accounts.models import User
from ganbate.base.http import Request, form_fields, require_valid
from ganbate.base.refusals import BadInputError
from poker.felt.chat import speaking
from poker.felt.chat.forms import MessageForm, MuteForm
from poker.felt.chat.models import Message, Mute, Silence
from poker.felt.drawing import dealer_log
from poker.felt.live import snapshots
from poker.felt.views import visit
from poker.models import Table
from poker.tables.change import no_such_table

SHOWN = 50


@require_safe
def log(request: Request, table_id: UUID) -> HttpResponse:
    """The last settled hand and the one in play, whole, for a page that lacks some of them."""
    table = visit(request, table_id)
    state = table.load()
    last = dealer_log.settled(state.last_hand) if state.last_hand else None
    live = dealer_log.so_far(snapshots.view_of(table, state)) if state.live_deal else None
    return JsonResponse({"passages": [asdict(each) for each in (last, live) if each]})


@require_safe
def chat(request: Request, table_id: UUID) -> HttpResponse:
    """All that the viewer may read, or only its `version` if they have that already."""
    _require_table(table_id)
    viewer = request.user.pk
    muted = Mute.objects.names_muted_by(viewer) if viewer else []
    silence = Silence.objects.on(viewer) if viewer else None
    messages = Message.objects.current().filter(table=table_id).exclude(author__username__in=muted)
    latest = messages.select_related("author").order_by("-pk")[:SHOWN]
    whole = {
        "messages": [message.as_json() for message in latest][::-1],
        "muted": muted,
        "silenced": silence.notice if silence else None,
    }
    version = sha256(repr(whole).encode()).hexdigest()[:16]
    is_known = request.GET.get("version") == version
    return JsonResponse({"version": version} | ({} if is_known else whole))


@require_POST
@signed_in
def say(request: PlayerRequest, table_id: UUID) -> HttpResponse:
    _require_table(table_id)
    form = MessageForm(form_fields(request))
    require_valid(form)
    message = speaking.say(table_id, request.user, form.cleaned_data["text"])
    return JsonResponse({"said": message.as_json()})


@require_POST
@signed_in
def mute(request: PlayerRequest) -> HttpResponse:
    player = _named(request)
    if player.pk == request.user.pk:
        raise BadInputError("bad_player", "You cannot mute yourself.")
    Mute.objects.get_or_create(listener=request.user, speaker=player)
    return JsonResponse({"muted": Mute.objects.names_muted_by(request.user.pk)})


@require_POST
@signed_in
def unmute(request: PlayerRequest) -> HttpResponse:
    Mute.objects.filter(listener=request.user, speaker=_named(request)).delete()
    return JsonResponse({"muted": Mute.objects.names_muted_by(request.user.pk)})


def _named(request: PlayerRequest) -> User:
    form = MuteForm(form_fields(request))
    require_valid(form)
    player: User = form.cleaned_data["player"]
    return player


def _require_table(table_id: UUID) -> None:
    if not Table.objects.filter(pk=table_id).exists():
        raise no_such_table()
