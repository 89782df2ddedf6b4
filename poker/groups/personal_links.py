"""A guest's personal link, which signs them in on any device until they replace it."""

from django.db.models import F
from django.urls import reverse

from ganbate.accounts.models import User
from ganbate.base.phrases import phrase
from ganbate.base.refusals import NotFoundError, RefusalError
from ganbate.notices import inbox
from poker.groups.door import hashed, new_secret
from poker.models import Group, Member, PersonalLink, Role

TOPIC = "personal_link"
# By the user's own row, so that none outlives signing up, or being signed out everywhere.
_GOOD = PersonalLink.objects.filter(
    user__is_guest=True, user__is_active=True, sessions_ended=F("user__sessions_ended")
)


def make(user: User) -> str:
    """Returns its path, which is shown once, since only its hash is kept."""
    if not user.is_guest:
        raise RefusalError("not_a_guest.seat_link", name=user.username)
    secret = new_secret()
    kept = {"secret_hash": hashed(secret), "sessions_ended": user.sessions_ended}
    PersonalLink.objects.update_or_create(user=user, defaults=kept)
    inbox.end(user.pk, TOPIC)
    return reverse("personal-link", args=[secret])


def holder_of(secret: str) -> User:
    if link := _GOOD.filter(secret_hash=hashed(secret)).select_related("user").first():
        return link.user
    raise NotFoundError("no_such_link.personal")


def is_kept_by(member: Member) -> bool:
    return _GOOD.filter(user=member.person.id).exists()


def remind_owner(group: Group) -> None:
    """Nobody outranks the owner, so nobody could let them back in."""
    for owner in group.members.filter(role=Role.OWNER, user__is_guest=True):
        if not is_kept_by(owner):
            told = phrase("notice.keep_link", game=group.name)
            inbox.tell(owner.person.id, "keep_link", told, group.get_absolute_url(), TOPIC)
