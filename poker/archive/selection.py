"""Some of one player's hands, as /hands and its exports are asked for them."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

import msgspec
from django.db import connection
from django.db.models import Count, F, FloatField, Q, QuerySet, Sum
from django.db.models.functions import Cast, Coalesce

from poker.models import Finish, Hand, Registration, SeatResult, Table
from poker.rules.history.seen import SeenHand
from poker.rules.history.statistics import Statistics
from poker.rules.room.state import Kind

OUTCOMES = {
    "played": Q(played=True),
    "won": Q(net__gt=0),
    "lost": Q(net__lt=0),
    "showdown": Q(showed=True),
}
_AS_JSON = {"sqlite": "json_group_array(net)", "postgresql": "json_agg(net)::text"}


class Tab(NamedTuple):
    """A part of a player's history, by what its hands were played for, and with whom."""

    title: str
    in_coins: bool = False
    is_private: bool = False
    # Which of its hands can be added up, if not all.
    in_one_unit: Q | None = None


TABS = {
    Kind.CASH: Tab("Cash Games", in_coins=True),
    Kind.TOURNAMENT: Tab("Tournaments"),
    # A private tournament's hands are listed with a home game's, but its chips are others.
    Kind.HOME: Tab("Home Games", is_private=True, in_one_unit=Q(table__tournament=None)),
}
_NO_TAB = Tab("")


@dataclass(frozen=True)
class Selection:
    """What is left out does not narrow it. Sum only one that has `kind` and `variant`.

    Programs take what is listed for Coins, so home games are left out unless they are asked for.
    """

    user_id: int
    kind: Kind | None = None
    table: Table | None = None
    since: datetime | None = None
    outcome: str = ""
    variant: str = ""
    with_home_games: bool = False
    until: datetime | None = None

    @property
    def tab(self) -> Tab:
        return TABS[self.kind] if self.kind else _NO_TAB

    def results(self) -> QuerySet[SeatResult]:
        """Narrowed only by columns of the index `results_of_a_player`, so that no row is read."""
        results = SeatResult.objects.filter(user_id=self.user_id)
        if self.kind:
            results = results.filter(in_coins=self.tab.in_coins)
        if not self.with_home_games:
            results = results.filter(is_private=self.tab.is_private)
        if self.variant:
            results = results.filter(variant=self.variant)
        if self.table:
            results = results.filter(table=self.table)
        if self.since:
            # Hands take their ids as they settle.
            recent = Hand.objects.filter(settled_at__gte=self.since).order_by("settled_at")
            results = results.filter(hand__gte=recent.values("pk")[:1])
        if self.until:
            earlier = Hand.objects.filter(settled_at__lt=self.until).order_by("-settled_at")
            results = results.filter(hand__lte=earlier.values("pk")[:1])
        return results.filter(OUTCOMES[self.outcome]) if self.outcome else results

    def serials(self) -> QuerySet[SeatResult, int]:
        """The hands' ids, oldest first."""
        return self.results().order_by("hand").values_list("hand", flat=True)

    def in_order(self, sort: str, after: int | None) -> QuerySet[SeatResult, int]:
        """The ids of the hands that follow the hand `after`. Of equal nets, the newest is first."""
        results, older = self.results(), Q(hand__lt=after)
        if sort == "newest":
            order, follows = [], older
        else:
            its_net = SeatResult.objects.filter(user=self.user_id, hand=after).values("net")[:1]
            order = ["net" if sort == "losses" else "-net"]
            follows = Q(net__gt=its_net) if sort == "losses" else Q(net__lt=its_net)
            follows |= Q(net=its_net) & older
        results = results if after is None else results.filter(follows)
        return results.order_by(*order, "-hand").values_list("hand", flat=True)

    def seen(self, serials: Iterable[int]) -> list[SeenHand]:
        """Oldest first."""
        hands = Hand.objects.select_related("table").defer("table__state").order_by("pk")
        return [hand.seen_by(self.user_id) for hand in hands.filter(pk__in=list(serials))]

    def nets(self) -> list[int]:
        """Oldest first. As one value, since fetching a row costs more than finding it."""
        summed = self.results().filter(self.tab.in_one_unit or Q()).order_by("hand")
        rows, parameters = summed.values("net").query.sql_with_params()
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {_AS_JSON[connection.vendor]} FROM ({rows}) nets", parameters)
            return msgspec.json.decode(cursor.fetchone()[0] or "[]", type=list[int])

    def statistics(self) -> Statistics:
        sums = self.results().aggregate(
            hands=Count("*"),
            total_net=Sum("net", default=0, filter=self.tab.in_one_unit),
            total_rake=Sum("rake", default=0),
            big_blinds_won=Sum(Cast("net", FloatField()) / F("big_blind"), default=0.0),
            times_played=Count("hand", filter=Q(played=True)),
            times_raised=Count("hand", filter=Q(raised=True)),
        )
        return Statistics(**sums)

    def finishes(self) -> QuerySet[Finish]:
        """The Sit & Gos that they entered and that have ended, newest first."""
        ended = Finish.objects.none() if self.tab.is_private else Finish.objects.all()
        ended = ended.annotate(
            out_at=F("tournament__ended_at"), net=F("prize") - F("rake") - F("tournament__entry")
        )
        theirs = self._theirs(variant="tournament__table__variant", table="tournament__table")
        return ended.filter(theirs).order_by("-tournament_id")

    def registrations(self) -> QuerySet[Registration]:
        """The tournaments in which their place is certain, newest first."""
        placed = Registration.objects.filter(
            tournament__is_private=self.tab.is_private, place__isnull=False
        ).annotate(
            out_at=Coalesce("last_hand__settled_at", "tournament__ended_at"),
            net=F("paid") - F("entries") * F("tournament__entry"),
        )
        theirs = self._theirs(variant="tournament__variant", table="tournament__tables")
        return placed.filter(theirs).order_by(F("out_at").desc())

    def _theirs(self, variant: str, table: str) -> Q:
        """Narrows results of either kind, given the lookups that lead to their game and table."""
        wanted = {variant: self.variant, table: self.table}
        times = {"out_at__gte": self.since, "out_at__lt": self.until}
        return Q(user=self.user_id, **{k: value for k, value in (wanted | times).items() if value})
