"""The standings and who pays whom, as the group's page and their own pages show them."""

from typing import Any, NamedTuple

from django import template

from poker.archive.tags import gain_or_loss
from poker.models import Member, Season
from poker.rules.season import RankBy, Scoring, Standing
from poker.seasons import owed
from poker.seasons.counting import standings_of
from poker.seasons.graph import graph_of
from poker.seasons.organising import this_season
from wallet.templatetags.amounts import brief

# On the group's page, besides the viewer's own.
ROWS_SHOWN, PAYMENTS_SHOWN = 10, 8

register = template.Library()


class Row(NamedTuple):
    """Ready to print, since a template's filters would take too long over 200 of them."""

    rank: str
    name: str
    is_own: bool
    nights: str
    best_night: str
    points: str
    net: str
    tone: str
    counted_net: str


@register.filter
def net(amount: int) -> str:
    return "+" * (amount > 0) + brief(amount)


@register.inclusion_tag("poker/seasons/standings_section.html")
def standings_section(me: Member) -> dict[str, Any]:
    return standings_context(me, this_season(me.group_id), ROWS_SHOWN)


def standings_context(me: Member, season: Season, most: int | None = None) -> dict[str, Any]:
    standings = standings_of(season)
    rows = [
        _row(row, standings.names[row.player], row.player == me.pk)
        for at, row in enumerate(standings.rows)
        if most is None or at < most or row.player == me.pk
    ]
    return _columns(season.scoring) | {
        "me": me,
        "season": season,
        "rows": rows,
        "nights": standings.nights,
        "graph": graph_of(standings, me.pk),
    }


def _columns(scoring: Scoring) -> dict[str, Any]:
    by_points = scoring.rank_by == RankBy.POINTS
    return {"by_points": by_points, "by_best_nets": bool(scoring.best) and not by_points}


def _row(row: Standing, name: str, is_own: bool) -> Row:
    figures = (f"{row.nights:,}", net(row.best_night), f"{row.points:,}", net(row.net))
    return Row(str(row.rank), name, is_own, *figures, gain_or_loss(row.net), net(row.score))


@register.inclusion_tag("poker/seasons/owed_section.html")
def owed_section(me: Member) -> dict[str, Any]:
    return owed_context(me, PAYMENTS_SHOWN)


def owed_context(me: Member, most: int | None = None) -> dict[str, Any]:
    due = owed.owed_in(me.group_id)
    payments = [
        (each, is_own, brief(each.amount))
        for at, each in enumerate(due.plan.transfers)
        if (is_own := me.name in (each.payer, each.payee)) or most is None or at < most
    ]
    return {
        "me": me,
        "owed": due,
        "payments": payments,
        "is_whole": len(payments) == len(due.plan.transfers),
    }
