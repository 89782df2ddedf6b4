"""What /hands takes from a player's reviews."""

from typing import NamedTuple

from django import template

from poker.archive.selection import Selection
from poker.coach.models import ReviewedHand
from poker.coach.sessions import MOST_HANDS
from poker.models import SeatResult
from poker.rules.history.chart import Chart, beside_expected
from poker.rules.room.state import Kind

register = template.Library()


class Luck(NamedTuple):
    chart: Chart
    # Whether reviewing their latest hands would add the line of expected winnings.
    awaits_review: bool = False


@register.simple_tag
def luck_in(selection: Selection, chart: Chart) -> Luck:
    """Exact odds are too slow for a page, so they come from the reviews of the showdowns."""
    if selection.kind is Kind.TOURNAMENT or chart.results > MOST_HANDS:
        return Luck(chart)
    results = selection.results().filter(selection.tab.in_one_unit).order_by("hand")
    rows = list(results.values_list("hand", "net", "showed"))
    showdowns = [serial for serial, _, showed in rows if showed]
    kept = ReviewedHand.objects.filter(user=selection.user_id, hand__in=showdowns)
    due = {row.hand_id: row.load().expected_net for row in kept.only("hand", "found")}
    if unreviewed := [serial for serial in showdowns if serial not in due]:
        since = SeatResult.objects.filter(user=selection.user_id, hand__gte=unreviewed[0])
        return Luck(chart, awaits_review=not since[MOST_HANDS:].exists())
    nets = [net for _, net, _ in rows]
    expected = [due.get(serial, net) for serial, net, _ in rows]
    return Luck(beside_expected(nets, expected, chart.unit) or chart)
