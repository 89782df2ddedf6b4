"""Chains and trees of links, each of which may be too little to flag by itself."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import TypeAlias

from moderation.signals.judgement import FLAG_AT, Severity, severity_of
from moderation.signals.links import WINDOW, Link
from wallet.amounts import coins

# A link counts for this much more where its giver had the Coins from another link.
_PASSED_ON = 0.7
_SOON = timedelta(days=1)
MOST_LINKS = 200
_LINKS_TOLD = 3

# The links into or out of any of these accounts, from this time on.
LinksOf: TypeAlias = Callable[[Collection[int], datetime], Iterable[Link]]


@dataclass(frozen=True)
class Ring:
    links: tuple[Link, ...]

    @cached_property
    def score(self) -> float:
        passed_on = sum(link.points for link in self._passed_on)
        return round(sum(link.points for link in self.links) + _PASSED_ON * passed_on, 1)

    @property
    def severity(self) -> Severity:
        return severity_of(self.score)

    @cached_property
    def accounts(self) -> dict[int, str]:
        """Their names."""
        return {
            account: name
            for link in self.links
            for account, name in zip(link.direction, link.names, strict=True)
        }

    @property
    def name(self) -> str:
        return f"Ring of {len(self.accounts)} → {self._gatherer[0]}"

    @cached_property
    def summary(self) -> str:
        name, gathered = self._gatherer
        times = sum(link.handovers for link in self.links)
        words = (
            f"In a ring of {len(self.accounts)} accounts, one lost much of its wealth to another "
            f"{times} times, and {name} gathered {coins(gathered)}."
        )
        if passed_on := len({link.giver for link in self._passed_on}):
            words += f" {passed_on} of them passed on Coins that they had won this way."
        return words

    @property
    def reasons(self) -> tuple[str, ...]:
        biggest = sorted(self.links, key=lambda link: -link.net)[:_LINKS_TOLD]
        return self.summary, *(link.reason for link in biggest)

    @cached_property
    def _gatherer(self) -> tuple[str, int]:
        nets = Counter[int]()
        for link in self.links:
            nets[link.giver] -= link.net
            nets[link.taker] += link.net
        [(account, net)] = nets.most_common(1)
        return self.accounts[account], net

    @cached_property
    def _passed_on(self) -> list[Link]:
        latest_first = sorted(self.links, key=lambda link: link.at, reverse=True)
        first_paid = {link.taker: link.at for link in latest_first}
        return [
            link
            for link in self.links
            if link.giver in first_paid and first_paid[link.giver] <= link.at
        ]


def ring_around(link: Link, links_of: LinksOf) -> Ring | None:
    """All that is joined to this link, if staff should look at it."""
    since = link.at - WINDOW
    if link.is_faint:
        firm = (each for each in links_of(link.direction, since) if not each.is_faint)
        start = next((each for each in firm if _in_turn(each, link)), None)
        return ring_around(start, links_of) if start else None
    ring = Ring(_joined_to(link, links_of, since))
    # Anyone may lose everything once.
    is_repeated = sum(each.handovers for each in ring.links) > 1
    return ring if is_repeated and ring.score >= FLAG_AT else None


def _joined_to(start: Link, links_of: LinksOf, since: datetime) -> tuple[Link, ...]:
    """The nearest first. A faint link may bring Coins in or take them on, but leads no further."""
    firm, seen = {start.direction: start}, set[int]()
    faint: dict[tuple[int, int], Link] = {}
    while len(firm) < MOST_LINKS and (edge := {k for pair in firm for k in pair} - seen):
        seen |= edge
        for link in links_of(edge, since):
            (faint if link.is_faint else firm).setdefault(link.direction, link)
            if len(firm) == MOST_LINKS:
                break
    ends = (link for link in faint.values() if any(_in_turn(link, each) for each in firm.values()))
    return (*firm.values(), *ends)[:MOST_LINKS]


def _in_turn(one: Link, other: Link) -> bool:
    """Whoever won the earlier of these soon lost the later."""
    earlier, later = sorted((one, other), key=lambda link: link.at)
    return earlier.taker == later.giver and later.at - earlier.at <= _SOON
