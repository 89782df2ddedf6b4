"""A guest who has lost their cookie gets their place back, on an organiser's word.

The place goes to the new device's own guest. Cards stay with the guest to whom they were dealt, so
nobody sees one that was dealt before. The older device has the last word, whenever it returns.
"""

from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from ganbate.accounts.models import User
from ganbate.base import topics
from ganbate.base.phrases import Phrase, phrase
from ganbate.base.refusals import ForbiddenError, RefusalError
from ganbate.notices import inbox
from ganbate.notices.models import Notice
from poker.clocks import presence
from poker.groups import names
from poker.groups.change import GroupChange, changing_group
from poker.models import Claim, Door, Member, Role


def why_not(member: Member) -> RefusalError | None:
    if member.is_banned:
        return RefusalError("removed.from_group", name=member.name)
    if member.user and not member.user.is_guest:
        return RefusalError("not_a_guest.seat_link", name=member.name)
    if member.is_owner:
        return ForbiddenError("is_owner", name=member.name)
    if member.user and not member.user.is_active:
        return RefusalError("removed.from_group", name=member.name)
    if member.user and presence.has_a_page_open(member):
        return RefusalError("not_away.claim", name=member.name)
    return None


def grant(change: GroupChange, by: Member, member: Member, newer: User) -> None:
    if refusal := why_not(member):
        raise refusal
    # A device that is shut out waited for one that is now lost too.
    member.claims.filter(is_contested=True).delete()
    if member.user:
        was = {"older": member.user, "name": member.name, "role": member.role}
        member.claims.create(newer=newer, admitted_by=by, at=timezone.now(), **was)
    member.removed_at, member.has_left = None, False
    _pass_to(
        change, member, newer, phrase("member.back_by_claim", name=member.mention, host=by.mention)
    )


def come_back(user_id: int) -> None:
    """For any request of an older device. It takes each group's lock in turn, so hold no other."""
    standing = Claim.objects.filter(older=user_id, is_contested=False)
    for group_id in set(standing.values_list("member__group", flat=True)):
        with changing_group(group_id) as change:
            if claim := standing.filter(member__group=group_id).first():
                contest(change, claim)


def contest(change: GroupChange, claim: Claim) -> None:
    """All is as it was before the claim, until the older device says whose the newer one is."""
    member, older = claim.member, claim.older
    if change.group.members.filter(user=older).exists() or member.user is None:
        claim.delete()
        return
    member.claims.filter(pk__gt=claim.pk).delete()
    claim.newer, claim.is_contested = member.user, True
    claim.role, member.role = member.role, min(member.role, claim.role)
    claim.save()
    if names.holder_of(change.group, claim.name, but=member) is None:
        names.give(member, claim.name)
    _pass_to(change, member, older, phrase("member.older_device_back", name=member.mention))
    asked = phrase("notice.was_it_you", game=change.group.name)
    inbox.tell(older.pk, "was_it_you", asked, change.group.get_absolute_url(), _topic(member))


def confirm(change: GroupChange, member: Member) -> None:
    """The newer device may now sign in as this guest. If it has signed up, the place is its own."""
    for claim in _to_answer(member):
        member.role = max(member.role, claim.role)
        member.save()
        if claim.newer.is_guest:
            claim.is_confirmed = True
            claim.save()
            topics.publish(topics.of_user(claim.newer_id))
            continue
        claim.delete()
        if not change.group.members.filter(user=claim.newer).exists():
            told = phrase("member.signed_up.same_name", name=member.name)
            _pass_to(change, member, claim.newer, told)


def undo(change: GroupChange, member: Member) -> None:
    """With the ways in that the newer device has made for anyone, if it was an organiser."""
    for claim in _to_answer(member):
        claim.delete()
        topics.publish(topics.of_user(claim.newer_id))
        since = Claim.objects.filter(admitted_by=member, at__gte=claim.at, is_contested=False)
        while granted := since.first():
            contest(change, granted)
        hosts_links = change.group.members.filter(seat_link_made_at__gte=claim.at)
        hosts_links.filter(seat_link_is_hosts=True).update(seat_link=None)
        change.group.door = Door.ASK
        change.group.save(update_fields=["door"])
        _tell_all(change, member, phrase("member.claim_undone", name=member.name))


def awaiting_answer(member: Member) -> QuerySet[Claim]:
    return member.claims.filter(older=member.person.id, is_contested=True, is_confirmed=False)


def _to_answer(member: Member) -> list[Claim]:
    inbox.end(member.person.id, _topic(member))
    return list(awaiting_answer(member))


def shut_out(group_id: UUID, user_id: int | None) -> Claim | None:
    """If this is the newer device, and the older one has returned."""
    theirs = Claim.objects.filter(member__group=group_id, newer=user_id or 0, is_contested=True)
    return theirs.filter(older__is_guest=True, older__is_active=True).last()


def _pass_to(change: GroupChange, member: Member, user: User, told: Phrase) -> None:
    old_id = member.user_id
    member.user, member.is_guest, member.seat_link = user, user.is_guest, None
    member.visited_at = timezone.now()
    change.become(member, told, old_id)
    topics.publish(*(topics.of_user(each) for each in (old_id, user.pk) if each))
    _tell_all(change, member, told, but=change.playing)


def _tell_all(
    change: GroupChange, about: Member, words: Phrase, but: frozenset[int] = frozenset()
) -> None:
    others = change.group.members.filter(removed_at=None, user__isnull=False).exclude(pk=about.pk)
    told = phrase("notice", game=change.group.name, words=words)
    users = others.exclude(user__in=but).values_list("user", flat=True)
    inbox.post([Notice(user_id=user, kind="member", message=told) for user in users])


def _topic(member: Member) -> str:
    return f"claim-{member.pk}"


def forget(member: Member) -> None:
    """No older device comes back to a place that is gone, or that has become the owner's."""
    if member.removed_at or member.role == Role.OWNER:
        member.claims.filter(is_confirmed=False).delete()
    if member.removed_at:
        member.claims.all().delete()
