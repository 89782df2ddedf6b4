"""A name belongs to one member of a group, and looks like no other's. Hold the group's lock."""

from collections.abc import Iterable
from itertools import count

from ganbate.accounts.models import User
from ganbate.accounts.names import LONGEST_NICKNAME, fold, skeleton
from ganbate.base.phrases import Phrase, phrase
from ganbate.base.refusals import RefusalError
from ganbate.notices import inbox
from poker.groups.change import GroupChange, changing_group
from poker.models import Group, Member


class NameTakenError(RefusalError):
    def __init__(self, name: str, holder: Member) -> None:
        self.holder, is_same = holder, fold(name) == holder.folded_name
        super().__init__("nickname_taken" if is_same else "nickname_taken.alike")


def named(group: Group, name: str) -> Member | None:
    """Whatever the letter case."""
    return group.members.filter(folded_name=fold(name)).first()


def holder_of(group: Group, name: str, but: Member | None = None) -> Member | None:
    """Whoever has that name, or else one that looks like it."""
    others, looks = [m for m in group.members.filter(merged_into=None) if m != but], skeleton(name)
    alike = [m for m in others if m.folded_name == fold(name) or skeleton(m.name) == looks]
    return min(alike, key=lambda each: each.folded_name != fold(name), default=None)


def require_free(group: Group, name: str, but: Member | None = None) -> None:
    if holder := holder_of(group, name, but):
        raise NameTakenError(name, holder)


def numbered_if_taken(group: Group, name: str) -> str:
    """The first to hold a name keeps it."""
    return Taken(group.members.values_list("name", flat=True)).claim(name)


class Taken:
    """Some names, and all that look like them."""

    def __init__(self, names: Iterable[str]) -> None:
        self._keys = {key for name in names for key in (fold(name), skeleton(name))}

    def claim(self, name: str) -> str:
        """That name, or else the first free one with a number. It is then taken too."""
        numbered = (f"{name[: LONGEST_NICKNAME - 4]} {n}" if n > 1 else name for n in count(1))
        free = next(n for n in numbered if self._keys.isdisjoint((fold(n), skeleton(n))))
        self._keys |= {fold(free), skeleton(free)}
        return free


def rename(change: GroupChange, member: Member, name: str, told: Phrase | None = None) -> None:
    require_free(change.group, name, but=member)
    told = told or phrase("member.new_name", old=member.name, name=name)
    give(member, name)
    change.become(member, told)


def give(member: Member, name: str) -> None:
    """The caller has seen that it is free, and saves the member."""
    member.name, member.folded_name = name, fold(name)
    member.merged.update(name=name)


def take_account_name(user: User) -> None:
    """For a guest who has signed up. It takes each group's lock in turn, so hold no other."""
    inbox.end(user.pk, "personal_link")
    for group_id in list(user.memberships.filter(is_guest=True).values_list("group", flat=True)):
        with changing_group(group_id) as change:
            for member in change.group.members.filter(user=user):
                member.is_guest, member.seat_link = False, None
                is_free = holder_of(change.group, user.username, but=member) is None
                name = user.username if is_free else member.name
                code = "member.signed_up" if is_free else "member.signed_up.same_name"
                rename(change, member, name, phrase(code, guest=member.name, name=name))
