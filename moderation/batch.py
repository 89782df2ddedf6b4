"""The stored tallies that some new hands touch: brought up to date in memory, and judged."""

import logging
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any, TypeAlias

from django.db.models import Q

from ganbate.accounts.models import User
from moderation import addresses
from moderation.models import Career, Pair, dump
from moderation.signals.judgement import TOP_GIVERS, Account, Finding, Giver, judge
from moderation.signals.matchups import Matchup
from moderation.signals.purses import Purse
from moderation.signals.rings import Link, link_between
from moderation.signals.tallies import AccountTally, Tallies, Totals, Trail, extend_trail
from wallet import models as books
from wallet.amounts import TransferKind
from wallet.models import Entry
from wallet.refills import REFILL_TO

logger = logging.getLogger(__name__)

# How the key of a multi-table tournament's entry, prize or rake begins.
_TOURNAMENT = "tournament:"

# A giver's id and a taker's.
Direction: TypeAlias = tuple[int, int]
# Judges a pair with no further query: on all its play, or on that since the totals given.
Suspect: TypeAlias = Callable[[Totals | None], Finding | None]


def _judge(
    giver: Giver, taker: Account, now: datetime, since: Totals | None, **context: Any
) -> Finding | None:
    try:
        return judge(replace(giver, decided=since), taker, now, **context)
    except Exception:
        logger.exception("%s to %s was not judged", giver.account.name, taker.name)
        return None


class Batch:
    """It only reads. `pairs` and `careers` are the rows to write."""

    def __init__(self, games: Sequence[Sequence[Matchup]]) -> None:
        self._tallies = Tallies()
        self._trails = defaultdict[Direction, Trail](list)
        self._accounts: dict[int, Account] = {}
        self._load_accounts({matchup.giver for game in games for matchup in game})
        # A damaged record could name an account that never was.
        games = [game for game in games if all(m.giver in self._accounts for m in game)]
        self._load_pairs({frozenset(matchup.giver for matchup in game) for game in games if game})
        self._were_linked = {d for d, pair in self._tallies.pairs.items() if pair.large_handovers}
        self._statements = Statements(self._tallies.accounts)
        self._worth_judging = defaultdict[int, dict[int, datetime]](dict)
        for game in games:
            self._add(game)
        self.pairs = [self._row(direction) for direction in self._trails]
        self.careers = [
            Career(user_id=user_id, tally=dump(account.tally))
            for user_id, account in self._accounts.items()
        ]

    def _load_accounts(self, ids: Iterable[int]) -> None:
        wanted = set(ids) - set(self._accounts)
        careers = Career.objects.in_bulk(wanted)
        users = User.objects.filter(pk__in=wanted).values_list("pk", "username", "date_joined")
        for pk, name, joined_at in users:
            tally = careers[pk].load() if pk in careers else AccountTally()
            self._tallies.accounts[pk] = tally
            self._accounts[pk] = Account(name, tally, joined_at)

    def _load_pairs(self, lineups: set[frozenset[int]]) -> None:
        among = Q(pk__in=[])
        for lineup in lineups:
            among |= Q(giver__in=lineup, taker__in=lineup)
        for pair in Pair.objects.filter(among):
            self._tallies.pairs[pair.giver_id, pair.taker_id] = pair.play
            self._trails[pair.giver_id, pair.taker_id] = pair.load_trail()

    def _add(self, game: Sequence[Matchup]) -> None:
        for m in game:
            self._statements.read_up_to(m)
        self._tallies.add(game)
        for m in game:
            extend_trail(self._trails[m.giver, m.taker], m.at, m.given - m.returned)
            if m.matters:
                self._worth_judging[m.taker][m.giver] = m.at

    def _row(self, direction: Direction) -> Pair:
        tally = self._tallies.pairs[direction]
        return Pair(
            giver_id=direction[0],
            taker_id=direction[1],
            net=tally.all_time.net,
            tally=dump(tally),
            trail=dump(self._trails[direction]),
        )

    def links(self) -> dict[Direction, Link | None]:
        """Those that these hands may have changed. None is for one that is no more."""
        linked = {d for d in self._trails if self._tallies.pairs[d].large_handovers}
        return {
            (giver, taker): link_between(
                (giver, taker), self._giver(giver, taker), self._accounts[taker]
            )
            for giver, taker in sorted(linked | self._were_linked)
        }

    def suspects(self) -> dict[Direction, Suspect]:
        """Every pair against which these hands may have added something."""
        givers = {taker: self._givers_to(taker) for taker in self._worth_judging}
        self._load_accounts(giver for ranked in givers.values() for giver in ranked)
        homes = addresses.homes_of(list(self._accounts))
        return {
            (giver, taker): partial(
                _judge,
                self._giver(giver, taker),
                self._accounts[taker],
                now,
                shared_address=bool(homes[giver] & homes[taker]),
                other_givers=[self._giver(k, taker) for k in ranked if k != giver][:TOP_GIVERS],
            )
            for taker, ranked in givers.items()
            for giver, now in self._to_judge(taker, ranked)
        }

    def _givers_to(self, taker: int) -> list[int]:
        """The biggest first, whether this batch has touched them or not."""
        pairs = self._tallies.pairs
        touched = [giver for giver, other in self._trails if other == taker]
        stored = Pair.objects.filter(taker=taker, net__gt=0).exclude(giver__in=touched)
        rows = list(stored.defer("trail").order_by("-net")[: TOP_GIVERS + 1])
        pairs |= {(row.giver_id, taker): row.play for row in rows}
        nets = {g: pairs[g, taker].all_time.net for g in (*touched, *(r.giver_id for r in rows))}
        ranked = sorted((g for g in nets if nets[g] > 0), key=lambda g: -nets[g])
        return ranked[: TOP_GIVERS + 1]

    def _to_judge(self, taker: int, ranked: list[int]) -> Iterator[tuple[int, datetime]]:
        latest = self._worth_judging[taker]
        yield from latest.items()
        # A funnel shows only once several new accounts have drained.
        if times := [at for giver, at in latest.items() if self._accounts[giver].is_new(at)]:
            yield from ((giver, max(times)) for giver in ranked if giver not in latest)

    def _giver(self, giver: int, taker: int) -> Giver:
        return Giver(self._accounts[giver], self._tallies.pairs[giver, taker])


class Statements:
    """Tells these accounts' purses of the Coins that came and went other than in a hand."""

    def __init__(self, tallies: Mapping[int, AccountTally]) -> None:
        self._tallies = tallies
        wallets = books.Account.objects.filter(owner__in=tallies)
        owners = dict(wallets.values_list("pk", "owner"))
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
