"""The query string that /hands and its exports share."""

from collections.abc import Mapping
from datetime import date, datetime, time, timedelta
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils import timezone

from ganbate.accounts.models import User
from ganbate.base.fields import one_of
from ganbate.base.refusals import NotFoundError
from poker.archive.selection import TABS, Selection
from poker.models import Table
from poker.rules.engine import VARIANT_TITLES
from poker.rules.room.state import Kind
from poker.tables import entry

PERIODS = {
    "": "All time",
    "today": "Today",
    "yesterday": "Yesterday",
    "1": "Last 24 hours",
    "7": "Last 7 days",
    "30": "Last 30 days",
    "365": "Last year",
}
OUTCOMES = {
    "": "All hands",
    "played": "Played",
    "won": "Won",
    "lost": "Lost",
    "showdown": "Showdowns",
}
DAYS_AGO = {"today": 0, "yesterday": 1}
EARLIEST, LATEST = date(2000, 1, 1), date(2999, 12, 31)
_NO_SUCH_TABLE = "There is no such table."


def _day(name: str) -> forms.DateField:
    message = f"`{name}` is a date from {EARLIEST.year} to {LATEST.year}, as in 2030-01-31."
    return forms.DateField(
        required=False,
        input_formats=["%Y-%m-%d"],
        validators=[MinValueValidator(EARLIEST), MaxValueValidator(LATEST)],
        widget=forms.TextInput({"type": "date", "min": str(EARLIEST), "max": str(LATEST)}),
        error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), message),
    )


def _midnight(day: date, days_later: int = 0) -> datetime:
    return timezone.make_aware(datetime.combine(day + timedelta(days=days_later), time.min))


class SelectionForm(forms.Form):
    kind = one_of("kind", {kind.value: kind.title() for kind in TABS})
    variant = one_of("variant", VARIANT_TITLES)
    table = forms.UUIDField(required=False, error_messages={"invalid": _NO_SUCH_TABLE})
    days = one_of("days", PERIODS)
    since = _day("since")
    until = _day("until")
    outcome = one_of("outcome", OUTCOMES)

    def __init__(self, query: Mapping[str, Any], user: User) -> None:
        super().__init__(query)
        self.user = user

    def clean_table(self) -> Table | None:
        if (table_id := self.cleaned_data["table"]) is None:
            return None
        try:
            return entry.enter_named(table_id, self.user, for_records=True)
        except NotFoundError as error:
            raise forms.ValidationError(_NO_SUCH_TABLE) from error

    def selection(self) -> Selection:
        """A table overrules `kind` and, unless its host can change the game, `variant`."""
        asked: dict[str, Any] = self.cleaned_data
        table, kind, variant = asked["table"], asked["kind"], asked["variant"]
        if table and table.is_private:
            kind = Kind.HOME
        elif table:
            kind, variant = table.game.chips.listed_under, table.variant
        since, until = self._span()
        return Selection(
            self.user.pk,
            Kind(kind) if kind else None,
            table,
            since,
            asked["outcome"],
            variant,
            until=until,
        )

    def _span(self) -> tuple[datetime | None, datetime | None]:
        """What the period and the dates have in common. Days are those of the viewer's zone."""
        period, first, last = (self.cleaned_data[name] for name in ("days", "since", "until"))
        if first and last and last < first:
            first, last = last, first
        starts = [_midnight(first)] if first else []
        ends = [_midnight(last, 1)] if last else []
        if period in DAYS_AGO:
            day = timezone.localdate() - timedelta(days=DAYS_AGO[period])
            starts.append(_midnight(day))
            ends.append(_midnight(day, 1))
        elif period:
            starts.append(timezone.now() - timedelta(days=int(period)))
        return max(starts, default=None), min(ends, default=None)
