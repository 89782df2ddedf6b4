"""A whole scan in memory, for hands that are not in the database."""

from collections.abc import Sequence
from datetime import datetime
from heapq import nlargest

from moderation.signals.accounts import TOP_GIVERS, Account, Giver
from moderation.signals.funnel import is_drained
from moderation.signals.judgement import Finding, judge
from moderation.signals.meetings import Meeting
from moderation.signals.tallies import AccountTally, Tallies


class Watch:
    """Judges after every hand. `findings` keeps the strongest on each (giver, taker)."""

    def __init__(self) -> None:
        self.tallies = Tallies()
        self.findings: dict[tuple[int, int], Finding] = {}
        self._accounts: dict[int, Account] = {}
        self._addresses: dict[int, int] = {}
        self._givers: dict[int, dict[int, Giver]] = {}

    def introduce(
        self, account: int, name: str, joined_at: datetime | None = None, address: int | None = None
    ) -> None:
        """Before the account's first hand."""
        self.tallies.accounts[account] = tally = AccountTally()
        self._accounts[account] = Account(name, tally, joined_at)
        self._givers[account] = {}
        if address is not None:
            self._addresses[account] = address

    def see(self, meetings: Sequence[Meeting]) -> None:
        self.tallies.add(meetings)
        for meeting in meetings:
            if meeting.matters:
                self._look_at(meeting.giver, meeting.taker, meeting.at)

    def _look_at(self, giver: int, taker: int, now: datetime) -> None:
        givers = self._givers[taker]
        givers[giver] = Giver(self._accounts[giver], self.tallies.pairs[giver, taker])
        if not is_drained(givers[giver]):
            self._judge(giver, taker, now, ())
            return
        others = nlargest(
            TOP_GIVERS, givers.keys() - {giver}, key=lambda k: givers[k].pair.all_time.net
        )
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
