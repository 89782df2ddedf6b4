"""Tells each account's purse of the Coins that came and went other than in a hand."""

from collections import defaultdict, deque
from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q

from moderation.signals import AccountTally, Matchup, Purse
from wallet.amounts import TransferKind
from wallet.models import Account, Entry
from wallet.refills import REFILL_TO

# How the key of a multi-table tournament's entry, prize or rake begins.
_TOURNAMENT = "tournament:"


class _Line(NamedTuple):
    pk: int
    amount: int
    balance_after: int
    kind: str
    key: str
    at: datetime


class Statements:
    """The ledger entries that these accounts' purses have yet to hear of."""

    def __init__(self, tallies: Mapping[int, AccountTally]) -> None:
        self._tallies = tallies
        owners = dict(Account.objects.filter(owner__in=tallies).values_list("pk", "owner"))
        unread = Q(pk__in=[])
        for wallet, owner in owners.items():
            # A wallet's entries are written under its lock, so their ids appear in order.
            unread |= Q(account=wallet, pk__gt=tallies[owner].purse.last_entry)
        columns = "pk amount balance_after transfer__kind transfer__key transfer__made_at".split()
        self._lines = defaultdict[int, deque[_Line]](deque)
        for wallet, *line in (
            Entry.objects.filter(unread).order_by("pk").values_list("account", *columns)
        ):
            self._lines[owners[wallet]].append(_Line(*line))

    def read_up_to(self, matchup: Matchup) -> None:
        """The giver's, as far as they go before this matchup."""
        tally, lines = self._tallies[matchup.giver], self._lines[matchup.giver]
        predates_purses, line = tally.dealt and not tally.purse.last_entry, None
        while lines and (lines[0].at < matchup.at or lines[0].kind == TransferKind.GRANT):
            _enter(line := lines.popleft(), tally.purse)
        if predates_purses and line:
            tally.purse.correct(
                line.balance_after + (matchup.stake.brought if matchup.stake else 0)
            )
            tally.purse.wear(tally.dealt)


def _enter(line: _Line, purse: Purse) -> None:
    purse.last_entry = line.pk
    is_adjustment = line.kind == TransferKind.ADJUSTMENT
    if line.kind == TransferKind.REFILL:
        # Its size tells exactly what they had left, even after play against bots.
        purse.correct(REFILL_TO - line.amount)
        purse.grant(line.amount, line.at)
    elif line.kind == TransferKind.GRANT or (is_adjustment and line.amount > 0):
        purse.grant(line.amount, line.at)
    elif is_adjustment or line.key.startswith(_TOURNAMENT):
        purse.correct(purse.wealth + line.amount)
