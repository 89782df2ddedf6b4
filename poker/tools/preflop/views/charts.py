"""Browsing and exporting charts."""

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from ganbate.base.http import Request
from ganbate.base.refusals import NotFoundError
from poker.tools.preflop import drawing, keeping
from poker.tools.preflop.filters import GROUPS, drill_url
from poker.tools.preflop.study.charts import Chart
from poker.tools.preflop.study.notation import write_range
from poker.tools.preflop.study.sheets import write_sheet


def find(charts: dict[str, Chart], key: str) -> Chart:
    if key not in charts:
        raise NotFoundError("no_chart", "There is no such chart, or it is somebody else's.")
    return charts[key]


@require_safe
def chart(request: Request, key: str = "open6-utg") -> HttpResponse:
    notebook = keeping.read(request)
    charts = notebook.charts()
    shown = find(charts, key)
    firsts = {each.group: each for each in reversed(charts.values())}
    context = {
        "chart": shown,
        "groups": [(label, firsts[group]) for group, label in GROUPS.items() if group in firsts],
        "siblings": [each for each in charts.values() if each.group == shown.group],
        "cells": drawing.cells(shown),
        "legend": drawing.legend(shown),
        "ranges": [
            (shown.spot.words[action], write_range(hands))
            for action, hands in shown.ranges.items()
            if hands
        ],
        "drill": drill_url(shown),
        "tally": notebook.progress.by_chart.get(key),
    }
    return render(request, "poker/tools/preflop/chart.html", context)


@require_safe
def export(request: Request, key: str) -> HttpResponse:
    found = find(keeping.read(request).charts(), key)
    name = (found.is_own and slugify(found.name)) or key
    return HttpResponse(
        write_sheet(found),
        content_type="text/plain; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, f"{name}.txt")},
    )
