"""Barring an account from the room, and letting it back in."""

from django.db import transaction
from django.db.models import F

from ganbate.accounts.models import User
from ganbate.base.phrases import Phrase, phrase
from ganbate.notices import inbox
from poker.rules.room.commands import Dismiss
from poker.tables import in_play
from poker.tables.change import apply_at


# English only: staff read it.
def why_not_suspend(user: User) -> str | None:
    if user.closed_at:
        return "The account is closed."
    return None if user.is_active else "The account is suspended already."


# English only: staff read it.
def why_not_reinstate(user: User) -> str | None:
    if user.closed_at:
        return "The account is closed."
    return "The account is not suspended." if user.is_active else None


def suspend(user: User, reason: str = "") -> None:
    """Its chips come back by the usual rules: a live hand or a Sit & Go is played out without it.

    Takes each table's lock in turn, so call it while holding no other. If that is cut short, the
    seats still close, since their pages can no longer show that they are present.
    """
    with transaction.atomic():
        end_access(user)
        inbox.tell(user.pk, inbox.SUSPENDED, _suspended(reason), topic="suspension")
    in_play.stop_waiting(user.pk)
    for table_id in list(user.seats.values_list("table", flat=True)):
        apply_at(table_id, Dismiss(user.pk))


def end_access(user: User) -> None:
    """No signing in, and every session and socket ends. Needs a transaction."""
    user.require_not_last_superuser()
    User.objects.filter(pk=user.pk).update(is_active=False, sessions_ended=F("sessions_ended") + 1)


def explanation(user: User) -> str:
    """What a suspended player is told. An account that was barred otherwise has no notice."""
    notice = inbox.newest_first(user.pk).filter(kind=inbox.SUSPENDED).first()
    return str(notice.message if notice else _suspended())


@transaction.atomic
def reinstate(user: User) -> None:
    suspended = User.objects.filter(pk=user.pk, is_active=False, is_bot=False, closed_at=None)
    if suspended.update(is_active=True):
        message = phrase("notice.reinstated")
        inbox.tell(user.pk, "reinstated", message, topic="suspension")


def _suspended(reason: str = "") -> Phrase:
    return phrase("notice.suspended.because" if reason else "notice.suspended", reason=reason)
