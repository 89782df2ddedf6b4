"""The avatars at a table, and the viewer's notes on who sits there.

They are no part of a snapshot, so an action pays nothing for them. A page asks when it sees a name
that it does not know.
"""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.http import HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from ganbate.accounts.models import User
from ganbate.base.http import Request
from poker.rules.history.record import Person
from poker.standings import players
from poker.standings.models import Note
from poker.tables import entry


@require_safe
def at_table(request: Request, table_id: UUID) -> HttpResponse:
    seats = entry.enter(table_id, request.user.pk).load().seats
    return JsonResponse({"faces": nameplates((seat.person for seat in seats), request.user.pk)})


def nameplates(people: Iterable[Person], viewer: int | None) -> list[dict[str, Any]]:
    names = {person.id: person.name for person in people}
    own = Note.objects.filter(writer=viewer, subject__in=names) if viewer else ()
    notes = {note.subject_id: {"note": note.text, "colour": note.colour} for note in own}
    return [
        {"name": names[user.pk], "avatar": players.avatar_url(players.avatar_of(user))}
        | notes.get(user.pk, {})
        for user in User.objects.filter(pk__in=names).select_related("profile")
    ]
