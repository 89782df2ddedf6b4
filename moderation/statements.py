"""Tells each account's purse of the Coins that came and went other than in a hand."""

from collections import defaultdict, deque
from collections.abc import Mapping

from django.db.models import Q

from moderation.signals.matchups import Matchup
from moderation.signals.purses import Purse
from moderation.signals.tallies import AccountTally
from wallet.amounts import TransferKind
from wallet.models import Account, Entry
from wallet.refills import REFILL_TO

# How the key of a multi-table tournament's entry, prize or rake begins.
_TOURNAMENT = "tournament:"


class Statements:
    """The ledger entries that these accounts' purses have yet to hear of."""

    def __init__(self, tallies: Mapping[int, AccountTally]) -> None:
        self._tallies = tallies
        owners = dict(Account.objects.filter(owner__in=tallies).values_list("pk", "owner"))
        unread = Q(pk__in=[])
        for wallet, owner in owners.items():
            # A wallet's entries are written under its lock, so their ids appear in order.
            unread |= Q(account=wallet, pk__gt=tallies[owner].purse.last_entry)
        self._lines = defaultdict[int, deque[Entry]](deque)
        for line in Entry.objects.filter(unread).select_related("transfer").order_by("pk"):
            self._lines[owners[line.account_id]].append(line)

    def read_up_to(self, matchup: Matchup) -> None:
        """The giver's, as far as they go before this matchup."""
        purse, lines = self._tallies[matchup.giver].purse, self._lines[matchup.giver]
        while lines and (
            lines[0].transfer.made_at < matchup.at or lines[0].transfer.kind == TransferKind.GRANT
        ):
            _enter(lines.popleft(), purse)


def _enter(line: Entry, purse: Purse) -> None:
    purse.last_entry, transfer = line.pk, line.transfer
    is_adjustment = transfer.kind == TransferKind.ADJUSTMENT
    if transfer.kind == TransferKind.REFILL:
        # Its size tells exactly what they had left, even after play against bots.
        purse.correct(REFILL_TO - line.amount)
        purse.grant(line.amount, transfer.made_at)
    elif transfer.kind == TransferKind.GRANT or (is_adjustment and line.amount > 0):
        purse.grant(line.amount, transfer.made_at)
    elif is_adjustment or transfer.key.startswith(_TOURNAMENT):
        purse.correct(purse.wealth + line.amount)
