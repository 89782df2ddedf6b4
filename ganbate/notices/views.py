from django import forms
from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from ganbate.accounts.access import PlayerRequest, signed_in_or_guest
from ganbate.base.http import form_fields, require_valid, wants_json
from ganbate.notices import inbox


class SeenForm(forms.Form):
    """By their ids, so that a notice which has come in since is not taken as read."""

    first = forms.IntegerField(min_value=0, max_value=2**63 - 1)
    last = forms.IntegerField(min_value=0, max_value=2**63 - 1)


@require_safe
@signed_in_or_guest
def notices(request: PlayerRequest) -> HttpResponse:
    kept = list(inbox.newest_first(request.user.pk)[: inbox.MOST_KEPT])
    if wants_json(request):
        return JsonResponse({"notices": list(map(inbox.notice_json, kept))})
    context = {"notices": kept, "most": inbox.MOST_KEPT, "days": inbox.KEPT_FOR.days}
    return render(request, "notices/list.html", context)


@require_POST
@signed_in_or_guest
def mark_read(request: PlayerRequest) -> HttpResponse:
    require_valid(form := SeenForm(form_fields(request)))
    ids = form.cleaned_data["first"], form.cleaned_data["last"]
    inbox.mark_read(request.user.notices.filter(pk__range=ids))
    return HttpResponse(status=204)
