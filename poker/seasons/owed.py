"""Who pays whom for the nights that are not yet settled, and marking them as settled."""

import zlib
from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from uuid import UUID

from django.db.models import QuerySet, Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from ganbate.base.refusals import RefusalError
from poker.models import Difference, Member, Night, Result, Settlement
from poker.seasons.counting import GROUPS_REMEMBERED, WAS_PLAYED, Edition, revise
from poker.tools.settle_up.arithmetic import EXACT_UP_TO, Plan, Player, difference, plan


@dataclass(frozen=True)
class Owed:
    plan: Plan
    # A payment by one of these only passes money on.
    winners: frozenset[str]
    nights: int
    has_corrections: bool
    # These two let a page say what it showed: when its last night ended, and what they came to.
    until: datetime | None
    checksum: int


@lru_cache(GROUPS_REMEMBERED)
def owed_in(edition: Edition) -> Owed:
    group_id, names = edition.group_id, dict(edition.members)
    balances = _balances(group_id, edition.last_ending)
    players = tuple(Player(names[m], (0,), net) for m, net in balances.items() if m in names)
    if difference(players) and (newer := Edition.of(group_id)) != edition:
        # A change came between the queries.
        return owed_in(newer)
    nights = _unsettled(group_id, edition.last_ending).filter(WAS_PLAYED).count()
    corrected = _differences(group_id).exists()
    winners, checksum = frozenset(p.name for p in players if p.balance > 0), _checksum(balances)
    return Owed(_plan(players), winners, nights, corrected, edition.last_ending, checksum)


@lru_cache(GROUPS_REMEMBERED)
def _plan(players: tuple[Player, ...]) -> Plan:
    """As a night's ledger has it. In a crowd, though, nobody waits to pass others' money on."""
    return plan(players, direct=len(players) > EXACT_UP_TO)


def _unsettled(group_id: UUID, until: datetime | None) -> QuerySet[Night]:
    nights = Night.objects.filter(group=group_id, settlement=None).order_by()
    return nights.filter(ended_at__lte=until) if until else nights.none()


def _differences(group_id: UUID) -> QuerySet[Difference]:
    return Difference.objects.filter(corrects__group=group_id, settlement=None)


def _balances(group_id: UUID, until: datetime | None) -> dict[int, int]:
    results = Result.objects.filter(night__in=_unsettled(group_id, until))
    nets = Counter(dict(results.values_list("member").annotate(Sum("net"))))
    nets.update(dict(_differences(group_id).values_list("member").annotate(Sum("amount"))))
    return {member: net for member, net in sorted(nets.items()) if net}


def _checksum(balances: dict[int, int]) -> int:
    return zlib.crc32(repr(balances).encode())


def settle(by: Member, until: datetime | None, checksum: int | None) -> None:
    """Under the group's lock. With no checksum, it settles every night that has ended."""
    if checksum is None:
        until = Edition.of(by.group_id).last_ending
    elif not (balances := _balances(by.group_id, until)):
        # They have been marked already.
        return
    elif checksum != _checksum(balances):
        message = _("The payments have changed since you saw them. Look at them again first.")
        raise RefusalError("owed_changed", message)
    nights, differences = _unsettled(by.group_id, until), _differences(by.group_id)
    if nights.exists() or differences.exists():
        settlement = Settlement.objects.create(group_id=by.group_id, at=timezone.now())
        nights.update(settlement=settlement)
        differences.update(settlement=settlement)
        revise(by.group_id)


def last_settlement(group_id: UUID) -> Settlement | None:
    return Settlement.objects.filter(group=group_id).order_by("pk").last()


def unsettle(group_id: UUID, settlement_id: int | None) -> None:
    """Under the group's lock. It undoes the last marking, unless another one is named."""
    if (last := last_settlement(group_id)) and settlement_id in (None, last.pk):
        # Its nights are owed as they now stand, so the differences since then go with it.
        last.delete()
        revise(group_id)
