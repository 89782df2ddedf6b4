from django.http import HttpResponse, JsonResponse, QueryDict
from django.views.decorators.http import require_http_methods

from ganbate.accounts.access import PlayerRequest, signed_in
from ganbate.base.http import form_fields
from ganbate.base.refusals import BadInputError
from poker.felt.preferences.models import SWITCHES, Preferences


@require_http_methods(["GET", "HEAD", "POST"])
@signed_in
def preferences(request: PlayerRequest) -> HttpResponse:
    """A POST changes only what it names, so that two open tables do not undo each other."""
    if request.method == "POST":
        changes = _changes(form_fields(request))
        Preferences.objects.update_or_create(user=request.user, defaults=changes)
    return JsonResponse(Preferences.of(request.user.pk).as_json())


def _changes(fields: QueryDict) -> dict[str, bool]:
    sent = {name: fields[name] for name in fields if name != "csrfmiddlewaretoken"}
    if not sent or not sent.keys() <= set(SWITCHES):
        raise BadInputError("bad_preference", f"Send one or more of {', '.join(SWITCHES)}.")
    for name, value in sent.items():
        if value not in ("0", "1"):
            raise BadInputError(f"bad_{name}", f"Send {name} as 1 or 0.")
    return {name: value == "1" for name, value in sent.items()}
