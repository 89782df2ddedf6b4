from uuid import UUID

from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.backends.utils import csrf_input
from django.utils.safestring import SafeString
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from ganbate.accounts.models import User
from ganbate.base.http import Request, form_fields, wants_json
from ganbate.base.refusals import SignedOutError
from ganbate.live.feeds import site_time
from poker.clocks import presence
from poker.felt import commands, snapshots
from poker.felt.table_json import state_json
from poker.models import Table, group_of
from poker.rules.room.state import TableState
from poker.tables import entry
from poker.tables.change import Change


def visit(request: Request, table_id: UUID) -> Table:
    """Fetch a table that the visitor may enter. A seated player's look counts as presence."""
    found = entry.enter(table_id, request.user.pk)
    if request.user.pk:
        presence.signal(table_id, request.user.pk)
    return found


@require_safe
@ensure_csrf_cookie
def table(request: Request, table_id: UUID, template: str = "poker/felt/page.html") -> HttpResponse:
    found = visit(request, table_id)
    if wants_json(request):
        return answer_with(request, found, found.load())
    snapshot = snapshots.snapshot_of(found)
    context = {
        "table": found,
        "version": snapshot.version,
        "snapshot": _with_tokens(request, snapshot.html_for(request.user.pk)),
        "member": entry.admit(found, request.user.pk),
        "page": template,
        "wanted_seat": request.GET.get("seat"),
    }
    organisers_page = f"poker/felt/{found.game.organiser.name}/page.html"
    context |= site_time()
    return render(request, [organisers_page, template], context, using="django")


@require_safe
def state(request: Request, table_id: UUID) -> HttpResponse:
    found = visit(request, table_id)
    return answer_with(request, found, found.load())


@require_safe
def felt(request: Request, table_id: UUID) -> HttpResponse:
    """For a page that plays a chosen move at another of the player's tables."""
    html = snapshots.snapshot_of(visit(request, table_id)).html_for(request.user.pk)
    return JsonResponse({"html": html})


def _with_tokens(request: Request, html: str) -> SafeString:
    """A form that is pressed before the scripts have loaded is sent as a plain POST."""
    return SafeString(html.replace("</form>", f"{csrf_input(request)}</form>"))


@require_POST
def command(request: Request, table_id: UUID, name: str) -> HttpResponse:
    user = sender(request, table_id)
    presence.signal(table_id, user.pk)
    return answer(request, commands.perform(table_id, user, name, form_fields(request)))


def sender(request: Request, table_id: UUID) -> User:
    """A stranger is told to sign in only where there is a table for them to see."""
    if not request.user.is_authenticated:
        entry.enter(table_id, None)
        raise SignedOutError
    return request.user


def answer(request: Request, change: Change) -> HttpResponse:
    return answer_with(request, change.table, change.state)


def answer_with(request: Request, found: Table, state: TableState) -> HttpResponse:
    """A program gets the table's state, and a browser its page."""
    if not wants_json(request):
        return redirect(found)
    told = state_json(snapshots.view_of(found, state, request.user.pk), found.version)
    if home := state.home:
        group, is_removed = group_of(found), request.user.pk in home.removed
        told["home"] |= {"group": str(group.pk), "link": None if is_removed else group.link}
    return JsonResponse(told)
