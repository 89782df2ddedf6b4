"""Taking one use of an invitation, and revoking the rest."""

from django.db.models import F
from django.utils import timezone

from ganbate.accounts.models import User
from ganbate.base.db.locks import locked
from ganbate.base.refusals import ForbiddenError, RefusalError
from ganbate.site.models import Arrival, Invitation

ENDINGS = {"revoked": "has been withdrawn", "used up": "has been used up", "expired": "has expired"}


class NotInvitedError(ForbiddenError):
    pass


def find(secret: str) -> Invitation:
    """One that can still be used."""
    if not secret:
        message = "To make an account, you need an invitation link from the club's staff."
        raise NotInvitedError("invitation_needed", message)
    invitation = Invitation.objects.filter(secret=secret).first() if secret.isprintable() else None
    if invitation is None:
        message = "There is no such invitation. Check that you have the whole link."
        raise NotInvitedError("no_such_invitation", message)
    _require_open(invitation)
    return invitation


def use(invitation_id: int, newcomer: User) -> None:
    """Call it in the transaction that makes the account, so that both happen or neither."""
    [invitation] = locked(Invitation.objects.filter(pk=invitation_id))
    _require_open(invitation)
    Invitation.objects.filter(pk=invitation_id).update(used=F("used") + 1)
    Arrival.objects.create(user=newcomer, invitation=invitation)


def revoke(invitation: Invitation) -> None:
    unrevoked = Invitation.objects.filter(pk=invitation.pk, revoked_at=None)
    if not unrevoked.update(revoked_at=timezone.now()):
        raise RefusalError("revoked", "It is revoked already.")


def _require_open(invitation: Invitation) -> None:
    if ending := ENDINGS.get(invitation.status):
        raise NotInvitedError("invitation_ended", f"This invitation {ending}. Ask for a new one.")
