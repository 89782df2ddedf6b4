"""Which charts a drill deals from."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from urllib.parse import urlencode

from django.urls import reverse

from ganbate.base.refusals import BadInputError
from poker.tools.preflop.library import standard_charts
from poker.tools.preflop.study.charts import OWN, Chart, in_force
from poker.tools.preflop.study.spots import NINE_MAX, SpotKind

GROUPS: dict[str, str] = {**{kind.value: kind.label for kind in SpotKind}, OWN: "My charts"}


@dataclass(frozen=True)
class Filter:
    name: str
    label: str
    unset: str
    # A chart's value under this filter, and the words for that value.
    option: Callable[[Chart], tuple[str, str]]
    # The groups that must have been chosen for it to be on offer. None is needed if it is empty.
    within: tuple[str, ...] = ()

    def options(self, chart: Chart) -> dict[str, str]:
        """A player's own chart is found under its kind of spot, as well as under My charts."""
        kinds = {chart.spot.kind.value: chart.spot.kind.label} if self.name == "spot" else {}
        return kinds | dict([self.option(chart)])


FILTERS = (
    Filter("spot", "Spot", "All spots", lambda chart: (str(chart.group), GROUPS[chart.group])),
    Filter("position", "Position", "Any position", lambda chart: (chart.spot.position,) * 2),
    Filter(
        "opener",
        "Opener",
        "Any opener",
        lambda chart: (chart.spot.raiser, f"vs {chart.spot.raiser}"),
        (SpotKind.FACING,),
    ),
    Filter(
        "stack",
        "Stack",
        "Any stack",
        lambda chart: (str(chart.spot.stack), f"{chart.spot.stack} big blinds"),
        (SpotKind.PUSH, SpotKind.CALL),
    ),
    Filter("chart", "Chart", "Any chart", lambda chart: (chart.key, chart.name), (OWN,)),
    Filter(
        "whose",
        "Whose charts",
        "Mine first",
        lambda chart: (OWN, "Only mine") if chart.is_own else ("site", "The site's"),
    ),
)


@dataclass(frozen=True)
class Menu:
    filter: Filter
    options: dict[str, str]
    chosen: str


@dataclass(frozen=True)
class Selection:
    charts: list[Chart]
    menus: list[Menu]

    @property
    def chosen(self) -> dict[str, str]:
        return {menu.filter.name: menu.chosen for menu in self.menus if menu.chosen}

    @property
    def url(self) -> str:
        return _url(self.chosen)


def select(charts: Iterable[Chart], asked: Mapping[str, object]) -> Selection:
    """Each filter narrows what the earlier ones left. A choice that they rule out is dropped."""
    left = list(charts)
    menus: list[Menu] = []
    for each in FILTERS:
        value = str(asked.get(each.name, ""))
        if value and not _could_be(each, value):
            raise BadInputError(f"bad_{each.name}", f"There is no {each.name} “{value[:40]}”.")
        if each.within and menus[0].chosen not in each.within:
            continue
        options = dict(option for chart in left for option in each.options(chart).items())
        if each.name == "position":
            options = {position: position for position in NINE_MAX if position in options}
        if len(options) > 1:
            menus.append(Menu(each, options, value if value in options else ""))
            left = [chart for chart in left if menus[-1].chosen in ("", *each.options(chart))]
    return Selection(in_force(left), menus)


def drill_url(chart: Chart) -> str:
    offered = (each for each in FILTERS if not each.within or chart.group in each.within)
    return _url({each.name: each.option(chart)[0] for each in offered})


def _could_be(each: Filter, value: str) -> bool:
    """A player's own charts come and go, so a link to one may be merely old."""
    if each.name in ("spot", "chart", "whose") and value.partition("-")[0] == OWN:
        return True
    return any(each.option(chart)[0] == value for chart in standard_charts().values())


def _url(chosen: dict[str, str]) -> str:
    return f"{reverse('preflop')}?{urlencode(chosen)}".removesuffix("?")
