from dataclasses import asdict
from hashlib import sha256
from uuid import UUID

from django import forms
from django.http import HttpResponse, JsonResponse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from ganbate.accounts.access import PlayerRequest, signed_in_or_guest
from ganbate.accounts.models import User
from ganbate.base.http import Request, form_fields, require_valid
from ganbate.base.refusals import BadInputError
from poker.felt.chat import speaking
from poker.felt.chat.forms import MessageForm, MuteForm
from poker.felt.chat.models import Message, Mute, Silence
from poker.felt.drawing import dealer_log
from poker.felt.live import snapshots
from poker.felt.views import sender, visit
from poker.models import Table
from poker.rules.room.state import TableState
from poker.tables import entry, quota

SHOWN = 50


class LogForm(forms.Form):
    lines = forms.IntegerField(required=False, min_value=0, max_value=2**31 - 1)


@require_safe
def log(request: Request, table_id: UUID) -> HttpResponse:
    """The last settled hand and the one in play, whole, for a page that lacks some of them.

    A home game adds its ledger's lines, after the number of them that the page has in `lines`.
    """
    table = visit(request, table_id)
    require_valid(form := LogForm(request.GET))
    state = table.load()
    last = dealer_log.settled(state.last_hand) if state.last_hand else None
    live = dealer_log.so_far(snapshots.view_of(table, state)) if state.live_deal else None
    ledger = (
        {"ledger": _ledger(table, state, form.cleaned_data["lines"] or 0)} if state.home else {}
    )
    return JsonResponse({"passages": [asdict(each) for each in (last, live) if each]} | ledger)


def _ledger(table: Table, state: TableState, after: int) -> list[dict[str, object]]:
    """`hand` is the hand that a line follows, or 0 for one before both of the log's hands."""
    hands = [each for each in (state.live_deal, state.last_hand) if each]
    home = state.home_game
    saved = table.ledger.filter(number__gt=after, number__lte=home.lines)
    # Once the ledger is full, the state alone has the latest lines.
    latest = enumerate(home.latest, home.lines + 1 - len(home.latest))
    rows = {number: (timezone.now(), text) for number, text in latest if number > after}
    rows |= {row[0]: row[1:] for row in saved.values_list("number", "at", "text")}
    return [
        {
            "number": number,
            "text": text,
            "hand": next((hand.terms.nonce for hand in hands if hand.started_at < at), 0),
        }
        for number, (at, text) in sorted(rows.items())
    ]


@require_safe
def chat(request: Request, table_id: UUID) -> HttpResponse:
    """All that the viewer may read, or only its `version` if they have that already."""
    viewer = request.user.pk
    table = entry.enter(table_id, viewer)
    silence = Silence.objects.on(viewer) if viewer else None
    messages = Message.objects.current().filter(table=table)
    messages = messages.exclude(author__in=Mute.objects.muted_by(viewer))
    latest = messages.select_related("author").order_by("-pk")[:SHOWN]
    whole = {
        "messages": [message.as_json() for message in latest][::-1],
        "muted": Mute.objects.names_muted_by(viewer, table) if viewer else [],
        "silenced": silence.notice if silence else None,
    }
    version = sha256(repr(whole).encode()).hexdigest()[:16]
    is_known = request.GET.get("version") == version
    return JsonResponse({"version": version} | ({} if is_known else whole))


@require_POST
def say(request: Request, table_id: UUID) -> HttpResponse:
    author = sender(request, table_id)
    table = entry.enter(table_id, author.pk)
    require_valid(form := MessageForm(form_fields(request)))
    if table.is_private:
        quota.require_room(quota.mark_of(request))
    message = speaking.say(table, author, form.cleaned_data["text"])
    if table.is_private:
        quota.charge(quota.mark_of(request), quota.row_with(message.text))
    return JsonResponse({"said": message.as_json()})


@require_POST
@signed_in_or_guest
def mute(request: PlayerRequest) -> HttpResponse:
    player, table = _named(request)
    if player.pk == request.user.pk:
        raise BadInputError("bad_player", "You cannot mute yourself.")
    Mute.objects.get_or_create(listener=request.user, speaker=player)
    return JsonResponse({"muted": Mute.objects.names_muted_by(request.user.pk, table)})


@require_POST
@signed_in_or_guest
def unmute(request: PlayerRequest) -> HttpResponse:
    player, table = _named(request)
    Mute.objects.filter(listener=request.user, speaker=player).delete()
    return JsonResponse({"muted": Mute.objects.names_muted_by(request.user.pk, table)})


def _named(request: PlayerRequest) -> tuple[User, Table | None]:
    require_valid(form := MuteForm(form_fields(request), request.user))
    return form.cleaned_data["player"], form.cleaned_data["table"]
