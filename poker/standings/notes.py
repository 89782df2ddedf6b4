"""A player's private notes on their opponents."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from ganbate.accounts.models import User
from ganbate.base.db.locks import locked
from ganbate.base.refusals import NotFoundError, RefusalError
from poker.standings.models import Note

MOST_NOTES = 1_000


def written_by(user_id: int) -> QuerySet[Note]:
    """The latest first."""
    notes = Note.objects.filter(writer=user_id).select_related("subject__profile")
    return notes.order_by("-written_at", "-pk")


@transaction.atomic
def write(writer: User, subject: User, text: str, colour: str) -> None:
    """It replaces any earlier note. With neither text nor colour, it deletes that."""
    if writer.pk == subject.pk:
        raise RefusalError("own_note", "Notes are for other players.")
    # Neither account can close meanwhile, nor can two notes both take the last place.
    if len(locked(User.objects.filter(pk__in=[writer.pk, subject.pk], closed_at=None))) < 2:
        raise no_such_player()
    own = Note.objects.filter(writer=writer)
    if not (text or colour):
        own.filter(subject=subject).delete()
    elif own.exclude(subject=subject).count() >= MOST_NOTES:
        message = f"You have notes on {MOST_NOTES:,} players. Delete one under Your notes first."
        raise RefusalError("too_many_notes", message)
    else:
        written = {"text": text, "colour": colour}
        Note.objects.update_or_create(writer=writer, subject=subject, defaults=written)


def note_json(note: Note) -> dict[str, Any]:
    return {
        "name": note.subject.username,
        "text": note.text,
        "colour": note.colour or None,
        "at": note.written_at,
    }


def no_such_player() -> NotFoundError:
    return NotFoundError("no_such_player", "No player has that name.")
