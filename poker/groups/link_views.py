"""Making a link that gives a guest their place back, and using one."""

from uuid import UUID

from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST

from ganbate.base.http import Request, form_fields, require_valid, wants_json
from poker.groups import arriving, seat_links
from poker.groups.change import changing_group
from poker.groups.door_views import dialog, lead_in, shareable
from poker.groups.forms import MemberForm
from poker.tables import entry


@require_POST
def seat_link(request: Request, by_host: bool, **named: UUID) -> HttpResponse:
    """For the guest who asks, or with `by_host` for one who is named."""
    with changing_group(entry.member_at(request.user.pk, **named).group_id) as change:
        member, host = change.member(request.user.pk), None
        if by_host:
            host = entry.require_host(next(iter(named.values())), member)
            require_valid(form := MemberForm(form_fields(request), change.group))
            member = form.cleaned_data["name"]
        path = seat_links.make(change, member, host)
    if wants_json(request):
        return JsonResponse({"link": path})
    context = {"member": member, "by_host": by_host} | shareable(request, path)
    return dialog(request, change.group, "seat_link", **context)


@arriving.page_and_form
@ensure_csrf_cookie
def come_back(request: Request, secret: str) -> HttpResponse:
    if request.method == "POST":
        # Each use of a seat link makes a session, and the host's link a guest.
        arriving.require_room(request, arriving.NEW_GUESTS)
        arriving.arrive(request, member := seat_links.use(secret), sign_in=True)
        return lead_in(request, member)
    return render(request, "poker/groups/come_back.html", {"member": seat_links.holder_of(secret)})
