from django.http import HttpResponse, JsonResponse, QueryDict
from django.views.decorators.http import require_http_methods

from ganbate.accounts.access import PlayerRequest, signed_in_or_guest
from ganbate.base.http import form_fields
from ganbate.base.refusals import BadInputError
from poker.felt.drawing.tiles import MOST_CHOSEN
from poker.felt.preferences.models import LOOKS, NAMES, PRESETS, SWITCHES, Preferences


@require_http_methods(["GET", "HEAD", "POST"])
@signed_in_or_guest
def preferences(request: PlayerRequest) -> HttpResponse:
    """A POST changes only what it names, so that two open tables do not undo each other."""
    if request.method == "POST":
        changes = _changes(form_fields(request))
        Preferences.objects.update_or_create(user=request.user, defaults=changes)
    return JsonResponse(Preferences.of(request.user.pk).as_json())


def _changes(fields: QueryDict) -> dict[str, bool | str]:
    sent = {name: str(fields[name]) for name in fields if name != "csrfmiddlewaretoken"}
    if not sent or not sent.keys() <= set(NAMES):
        raise BadInputError("bad_preference", f"Send one or more of {', '.join(NAMES)}.")
    return {name: _cleaned(name, value) for name, value in sent.items()}


def _cleaned(name: str, value: str) -> bool | str:
    if name in SWITCHES:
        if value in ("0", "1"):
            return value == "1"
        wanted = "1 or 0"
    elif name in LOOKS:
        if value in LOOKS[name]:
            return value
        wanted = f"one of {', '.join(LOOKS[name])}"
    else:
        offered, chosen = [size.name for size in PRESETS[name]], set(value.split(","))
        if chosen <= set(offered) and len(chosen) <= MOST_CHOSEN:
            return ",".join(size for size in offered if size in chosen)
        wanted = f"1 to {MOST_CHOSEN} of these, with commas between: {','.join(offered)}"
    raise BadInputError(f"bad_{name}", f"Send {name} as {wanted}.")
