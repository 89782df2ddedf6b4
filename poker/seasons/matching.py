"""Which member each name in a recorded night stands for."""

from collections.abc import Iterable
from contextlib import suppress
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from ganbate.accounts.models import BOT_SUFFIX
from ganbate.accounts.names import LONGEST_NICKNAME, as_nickname, fold, skeleton
from poker.groups import names
from poker.models import Alias, Member


def holders_in(group_id: UUID) -> QuerySet[Member]:
    """One for each name. A row that was merged away bears the name of the member who stayed."""
    return Member.objects.filter(group=group_id, merged_into=None)


def keys_of(name: str, player_id: str = "") -> list[str]:
    """What is remembered of a match, the surer first."""
    return [*([f"id:{player_id[:60]}"] if player_id else []), f"name:{fold(name)}"]


class Matcher:
    """It answers with a name: a member's, or else one that is free for a new member."""

    def __init__(self, group_id: UUID, written: Iterable[tuple[str, str]]) -> None:
        """`written` has each name that will be asked about, with its Poker Now id or none."""
        self.members = list(holders_in(group_id).values_list("name", flat=True))
        self.newcomers: list[str] = []
        self._taken = names.Taken(self.members)
        self._named = {fold(name): name for name in self.members}
        self._looks = {skeleton(name): name for name in self.members}
        keys = {key for each in written for key in keys_of(*each)}
        aliases = Alias.objects.filter(group=group_id, key__in=keys)
        self._aliases = dict(aliases.values_list("key", "member__name"))

    def match(self, name: str, player_id: str = "") -> str:
        keys = keys_of(name, player_id)
        known = (self._named.get(fold(name)), *map(self._aliases.get, keys))
        found = next(filter(None, known), None) or self._newcomer(name)
        for key in keys:
            self._aliases.setdefault(key, found)
        return found

    def look_alike(self, name: str) -> str | None:
        """The member whom a person might take this name for."""
        return self._looks.get(skeleton(name))

    def _newcomer(self, name: str) -> str:
        wanted = _("Player")
        with suppress(ValueError):
            wanted = as_nickname(name[:LONGEST_NICKNAME])
        if fold(wanted).endswith(BOT_SUFFIX):
            wanted = wanted[: -len(BOT_SUFFIX)].strip() or _("Player")
        self.newcomers.append(self._taken.claim(wanted))
        return self.newcomers[-1]
