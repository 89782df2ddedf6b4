"""Everything that the trainer keeps for one player: with the account, or in a guest's session."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import msgspec
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import ngettext

from ganbate.accounts.models import User
from ganbate.base.db.locks import locked
from ganbate.notices.inbox import tell
from poker.rules.preflop.charts import Chart
from poker.rules.preflop.library import standard_charts
from poker.rules.preflop.notation import read_range, write_range
from poker.rules.preflop.progress import Progress
from poker.rules.preflop.spots import SPOTS
from poker.tools.models import PreflopNotebook

MOST_CHARTS_FOR_GUEST = 10
MOST_CHARTS_FOR_ACCOUNT = 70
SESSION_KEY = "preflop"


@dataclass(frozen=True)
class WrittenChart:
    name: str
    spot: str
    raises: str
    calls: str


@dataclass
class Notebook:
    """Stored as JSON: a new field needs a default."""

    progress: Progress = field(default_factory=Progress)
    written: dict[str, WrittenChart] = field(default_factory=dict)

    def charts(self) -> dict[str, Chart]:
        """The site's, and then the player's own by name."""
        own = sorted(self.written.items(), key=lambda item: (item[1].name.casefold(), item[0]))
        return standard_charts() | {
            key: Chart(key, it.name, SPOTS[it.spot], read_range(it.raises), read_range(it.calls))
            for key, it in own
        }

    @property
    def to_review(self) -> int:
        """Mistakes by a site's chart are not dealt again while the player's own replaces it."""
        replaced = {chart.spot for chart in self.written.values()}
        return sum(review.chart not in replaced for review in self.progress.reviews)

    def write(self, chart: Chart) -> None:
        ranges = write_range(chart.raises), write_range(chart.calls)
        self.written[chart.key] = WrittenChart(str(chart.name), chart.spot.key, *ranges)

    def tear_out(self, key: str) -> None:
        self.written.pop(key, None)
        self.progress.forget_chart(key)

    def absorb(self, guest: "Notebook") -> "Notebook":
        """Moves a guest's notebook into this one, and returns the charts that did not fit."""
        left = Notebook()
        for key, chart in guest.written.items():
            if len(self.written) < MOST_CHARTS_FOR_ACCOUNT:
                self.written[key] = chart
            else:
                left.written[key] = chart
                guest.progress.forget_chart(key)
        self.progress.absorb(guest.progress)
        return left


def most_charts(request: HttpRequest) -> int:
    return MOST_CHARTS_FOR_ACCOUNT if request.user.is_authenticated else MOST_CHARTS_FOR_GUEST


def read(request: HttpRequest) -> Notebook:
    """Looking stores nothing, so a guest has no session until they answer or save."""
    if not request.user.is_authenticated:
        return _from_session(request)
    row = PreflopNotebook.objects.filter(user=request.user).first()
    return msgspec.convert(row.contents, Notebook) if row else Notebook()


@contextmanager
def writing(request: HttpRequest) -> Iterator[Notebook]:
    """Saves the notebook afterwards, unless the block raises."""
    if request.user.is_authenticated:
        with _in_account(request.user) as notebook:
            yield notebook
            _move_in(request, notebook)
    else:
        yield (notebook := _from_session(request))
        request.session[SESSION_KEY] = msgspec.to_builtins(notebook)


def follow_into_account(request: HttpRequest, user: User, **_: Any) -> None:
    """Runs when anyone signs in or up."""
    if SESSION_KEY not in request.session:
        return
    with _in_account(user) as notebook:
        _move_in(request, notebook)
    if SESSION_KEY in request.session:
        warning = ngettext(
            "Your account already has {count} preflop chart. Delete it "
            "before you sign out, and those that you made as a guest will take its place.",
            "Your account already has {count} preflop charts. Delete some "
            "before you sign out, and those that you made as a guest will take their place.",
            MOST_CHARTS_FOR_ACCOUNT,
        )
        tell(request, "warning", warning.format(count=MOST_CHARTS_FOR_ACCOUNT))


@contextmanager
def _in_account(user: User) -> Iterator[Notebook]:
    with transaction.atomic():
        PreflopNotebook.objects.get_or_create(user=user)
        [row] = locked(PreflopNotebook.objects.filter(user=user))
        yield (notebook := msgspec.convert(row.contents, Notebook))
        row.contents = msgspec.to_builtins(notebook)
        row.save()


def _from_session(request: HttpRequest) -> Notebook:
    return msgspec.convert(request.session.get(SESSION_KEY, {}), Notebook)


def _move_in(request: HttpRequest, notebook: Notebook) -> None:
    """Charts for which the account has no room wait in the session until it has."""
    if SESSION_KEY in request.session:
        left = notebook.absorb(_from_session(request))
        del request.session[SESSION_KEY]
        if left.written:
            request.session[SESSION_KEY] = msgspec.to_builtins(left)
