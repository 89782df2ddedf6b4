"""Who leads, read from the running totals that `tally` keeps. No hand is read here."""

from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum

from django.db.models import Q, QuerySet
from django.utils import timezone

from poker.standings.models import Total


class Period(StrEnum):
    WEEK = "week"
    MONTH = "month"
    ALL = "all"

    @property
    def label(self) -> str:
        return "All time" if self is Period.ALL else f"This {self}"

    def at(self, moment: datetime) -> str:
        """Names the one that holds this moment. Weeks begin on Monday, and all go by UTC."""
        pattern = {Period.WEEK: "%G-W%V", Period.MONTH: "%Y-%m", Period.ALL: "all"}[self]
        return moment.astimezone(UTC).strftime(pattern)


@dataclass(frozen=True)
class Board:
    """It ranks by one column of `Total`. A tie goes to fewer games, then to the older account."""

    label: str
    score: str
    games: str

    def totals(self, period: Period) -> QuerySet[Total]:
        """The leader first."""
        played = Total.objects.filter(period=period.at(timezone.now()), **{f"{self.games}__gt": 0})
        listed = played.filter(user__is_active=True, user__strike=None)
        shown = listed.exclude(user__profile__is_hidden=True)
        return shown.order_by(f"-{self.score}", self.games, "user_id")

    def standing_of(self, user_id: int, period: Period) -> tuple[int, Total] | None:
        """Their rank and their total, if they are listed."""
        totals = self.totals(period)
        own = totals.filter(user=user_id).first()
        if own is None:
            return None
        score, games = getattr(own, self.score), getattr(own, self.games)
        wins_tie = Q(**{f"{self.games}__lt": games}) | Q(**{self.games: games}, user__lt=user_id)
        ahead = Q(**{f"{self.score}__gt": score}) | Q(wins_tie, **{self.score: score})
        return totals.filter(ahead).count() + 1, own


BOARDS = {
    "cash": Board("Cash games", score="net", games="hands"),
    "tournaments": Board("Tournaments", score="points", games="tournaments"),
}
