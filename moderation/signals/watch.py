"""A whole scan in memory, for hands that are not in the database."""

from bisect import bisect_left, insort
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime

from moderation.signals.judgement import (
    TOP_GIVERS,
    Account,
    Finding,
    Giver,
    is_drained,
    judge,
    severity_of,
)
from moderation.signals.matchups import Matchup
from moderation.signals.purses import Purse
from moderation.signals.rings import Link, Ring, link_between, ring_around
from moderation.signals.tallies import AccountTally, Tallies


class Watch:
    """Judges after every hand. `findings` and `rings` keep each pair's strongest."""

    def __init__(self) -> None:
        self.tallies = Tallies()
        self.findings: dict[tuple[int, int], Finding] = {}
        self.rings: dict[tuple[int, int], Ring] = {}
        # Each account's, both into it and out of it.
        self._links: dict[int, dict[tuple[int, int], Link]] = {}
        self._accounts: dict[int, Account] = {}
        self._addresses: dict[int, int] = {}
        self._givers: dict[int, dict[int, Giver]] = {}
        # Each taker's givers, the biggest first. Ranking them afresh would walk every one.
        self._ranked: dict[int, list[tuple[int, int]]] = {}
        self._entries: dict[tuple[int, int], tuple[int, int]] = {}

    def introduce(
        self, account: int, name: str, joined_at: datetime | None = None, address: int | None = None
    ) -> None:
        """Before the account's first hand."""
        self.tallies.accounts[account] = tally = AccountTally()
        self._accounts[account] = Account(name, tally, joined_at)
        self._givers[account], self._ranked[account], self._links[account] = {}, [], {}
        if address is not None:
            self._addresses[account] = address

    def purse(self, account: int) -> Purse:
        return self.tallies.accounts[account].purse

    def flagged(self) -> dict[tuple[int, int], Finding]:
        """The pairs that were flagged by themselves, in a ring, or both."""
        in_rings = {pair: self._finding_in(ring, pair) for pair, ring in self.rings.items()}
        return self.findings | in_rings

    def see(self, matchups: Sequence[Matchup]) -> None:
        self.tallies.add(matchups)
        for matchup in matchups:
            if (matchup.given or matchup.returned) and matchup.giver in self._givers[matchup.taker]:
                self._rank(matchup.giver, matchup.taker)
        for matchup in matchups:
            if matchup.matters:
                self._look_at(matchup.giver, matchup.taker, matchup.at)
        moved = [(m.giver, m.taker) for m in matchups if m.given or m.returned]
        for link in [link for pair in moved if (link := self._relink(*pair))]:
            self._follow(link)

    def _relink(self, giver: int, taker: int) -> Link | None:
        pair = giver, taker
        as_giver = Giver(self._accounts[giver], self.tallies.pairs[pair])
        link = link_between(pair, as_giver, self._accounts[taker])
        for account in pair:
            self._links[account].pop(pair, None)
            if link:
                self._links[account][pair] = link
        return link

    def _follow(self, link: Link) -> None:
        if ring := ring_around(link, self._links_of):
            for pair in (each.direction for each in ring.links):
                if pair not in self.rings or ring.score >= self.rings[pair].score:
                    self.rings[pair] = ring

    def _links_of(self, accounts: Collection[int], since: datetime) -> Iterator[Link]:
        for account in accounts:
            yield from (
                link for link in reversed(self._links[account].values()) if link.at >= since
            )

    def _finding_in(self, ring: Ring, pair: tuple[int, int]) -> Finding:
        [link] = (each for each in ring.links if each.direction == pair)
        own, tally = self.findings.get(pair), self.tallies.pairs[pair]
        score = max(ring.score, own.score if own else 0)
        reasons = (*(own.reasons if own else ()), link.reason, ring.summary)
        return Finding(score, severity_of(score), reasons, tuple(tally.exhibits), tally.evidence)

    def _rank(self, giver: int, taker: int) -> None:
        ranked = self._ranked[taker]
        if earlier := self._entries.get((giver, taker)):
            del ranked[bisect_left(ranked, earlier)]
        self._entries[giver, taker] = entry = -self.tallies.pairs[giver, taker].all_time.net, giver
        insort(ranked, entry)

    def _look_at(self, giver: int, taker: int, now: datetime) -> None:
        givers = self._givers[taker]
        givers[giver] = Giver(self._accounts[giver], self.tallies.pairs[giver, taker])
        self._rank(giver, taker)
        if not is_drained(givers[giver]):
            self._judge(giver, taker, now, ())
            return
        others = [k for _, k in self._ranked[taker][: TOP_GIVERS + 1] if k != giver][:TOP_GIVERS]
        group = [giver, *others]
        for k in group if givers[giver].account.is_new(now) else [giver]:
            self._judge(k, taker, now, [givers[other] for other in group if other != k])

    def _judge(self, giver: int, taker: int, now: datetime, others: Sequence[Giver]) -> None:
        address = self._addresses.get(giver)
        finding = judge(
            self._givers[taker][giver],
            self._accounts[taker],
            now,
            shared_address=address is not None and address == self._addresses.get(taker),
            other_givers=others,
        )
        earlier = self.findings.get((giver, taker))
        if finding and (earlier is None or finding.score >= earlier.score):
            self.findings[giver, taker] = finding
