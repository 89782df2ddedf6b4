"""A selection of hands, added up. The sums of a long one are kept, and only new hands are added.

Nothing is kept of private games, since their hands can be deleted.
"""

from contextlib import suppress
from dataclasses import dataclass, fields, replace
from datetime import datetime, timedelta
from hashlib import sha256

from django.core.cache import cache
from django.utils import timezone
from redis import RedisError

from poker.archive.selection import Selection, dates_of
from poker.rules.history.chart import Outline
from poker.rules.history.statistics import Statistics

# Fewer hands than this take a millisecond or two to add up.
WORTH_KEEPING = 2_000
# Hands may be committed out of the order of their ids, but not by as much as this.
SETTLED_FOR = timedelta(hours=1)
KEPT_FOR = timedelta(days=30)
FIGURES = [field.name for field in fields(Statistics)]


@dataclass(frozen=True)
class Sums:
    statistics: Statistics
    outline: Outline

    def plus(self, later: Selection) -> "Sums":
        both = self.statistics, later.statistics()
        added = {name: sum(getattr(each, name) for each in both) for name in FIGURES}
        nets = later.nets() if both[1].hands else []
        return Sums(Statistics(**added), self.outline.followed_by(nets))


NOTHING = Sums(Statistics(**dict.fromkeys(FIGURES, 0)), Outline())


def sums_of(selection: Selection) -> Sums:
    first = [] if selection.tab.is_private else list(selection.serials()[:1])
    if not first:
        return NOTHING.plus(selection)
    key = _key(selection, first[0])
    sums, serial = _kept(key)
    rest = replace(selection, after=serial)
    if not (new := rest.serials()[: WORTH_KEEPING + 1].count()):
        return sums
    if new > WORTH_KEEPING:
        old = rest.results().filter(hand__settled_at__lt=timezone.now() - SETTLED_FOR)
        for serial, at in old.order_by("-hand").values_list("hand", "hand__settled_at")[:1]:
            sums = sums.plus(replace(rest, up_to=serial))
            with suppress(RedisError):
                cache.set(key, (sums, serial, at), KEPT_FOR.total_seconds())
    return sums.plus(replace(selection, after=serial))


def _key(selection: Selection, first: int) -> str:
    """By its first hand, since the start of "the last year" moves with every look."""
    table = selection.table and selection.table.pk
    named = replace(selection, since=None, table=None), table, first, FIGURES
    return f"sums:{sha256(repr(named).encode()).hexdigest()}"


def _kept(key: str) -> tuple[Sums, int]:
    """With the id of the last hand in them."""
    kept: tuple[Sums, int, datetime] | None = None
    with suppress(RedisError):
        kept = cache.get(key)
    # After a restore from a backup, that id may be another hand's, or no hand's.
    return kept[:2] if kept and dates_of([kept[1]]) == [kept[2]] else (NOTHING, 0)
