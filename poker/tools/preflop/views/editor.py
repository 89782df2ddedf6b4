"""Making, changing and deleting a player's own charts."""

from dataclasses import asdict, replace
from secrets import token_hex

from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from ganbate.base.http import Request, form_fields, require_valid
from ganbate.notices.inbox import tell
from ganbate.site.membership import Visitor
from poker.tools.preflop import drawing, keeping
from poker.tools.preflop.forms import (
    FIELDS,
    LONGEST_NAME,
    ChartForm,
    RangesForm,
    StrokeForm,
    as_fields,
)
from poker.tools.preflop.study.charts import OWN, Chart
from poker.tools.preflop.study.spots import SPOTS, Action
from poker.tools.preflop.views.charts import find

BLANK = Chart("", "", SPOTS["open6-btn"], {}, {})
STRENGTHS = (100, 75, 50, 25)


@require_safe
def new(request: Request) -> HttpResponse:
    """The key is chosen now, so that a form which is sent twice makes one chart."""
    start = BLANK
    if key := request.GET.get("from"):
        start = find(keeping.read(request).charts(), key)
        start = replace(start, name=f"Copy of {start.name}"[:LONGEST_NAME])
    return _editor(request, f"{OWN}-{token_hex(6)}", _form_for(start), start)


@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: Request, key: str) -> HttpResponse:
    if request.method != "POST":
        chart = find(keeping.read(request).charts(), key)
        return _editor(request, key, _form_for(chart), chart)
    form = ChartForm(form_fields(request))
    if form.is_valid():
        with keeping.writing(request) as notebook:
            if key in notebook.written or len(notebook.written) < keeping.most_charts(request):
                notebook.write(form.chart_under(key))
                return redirect("preflop-chart", key)
        form.add_error(None, _no_room(request))
    ranges = RangesForm(request.POST)
    spot = SPOTS.get(request.POST.get("spot", ""), BLANK.spot)
    drawn = ranges.chart if ranges.is_valid() else replace(BLANK, spot=spot)
    return _editor(request, key, form, drawn, status=400)


@require_POST
def delete(request: Request, key: str) -> HttpResponse:
    with keeping.writing(request) as notebook:
        name = find(notebook.charts(), key).name
        notebook.tear_out(key)
    tell(request, "success", f"“{name}” is deleted.")
    return redirect("preflop-charts")


@require_POST
def sketch(request: Request) -> HttpResponse:
    """Draws the editor's ranges, after a stroke of the brush if there is one. Stores nothing."""
    form = RangesForm(fields := form_fields(request))
    if not form.is_valid():
        errors = {name: " ".join(map(str, found)) for name, found in form.errors.items()}
        return JsonResponse({"errors": errors})
    chart = form.chart
    if "hands" in fields:
        require_valid(stroke := StrokeForm(fields))
        hands, brush, often = (stroke.cleaned_data[name] for name in ("hands", "brush", "often"))
        if brush in chart.spot.words:
            chart = chart.stroked(hands, Action(brush), often)
    return JsonResponse(
        {
            "errors": {},
            "fields": as_fields(chart),
            "words": chart.spot.words,
            "cells": list(map(asdict, drawing.cells(chart))),
            "legend": list(map(asdict, drawing.legend(chart))),
        }
    )


def _form_for(chart: Chart) -> ChartForm:
    return ChartForm(initial={"name": chart.name, "spot": chart.spot.key, **as_fields(chart)})


def _no_room(request: Request) -> str:
    is_stuck = request.user.is_authenticated or Visitor(request).needs_invitation
    way_out = "" if is_stuck else ", or sign up for more"
    return (
        f"You can keep {keeping.most_charts(request)} charts. "
        f"Delete one in another tab and save again{way_out}."
    )


def _editor(
    request: Request, key: str, form: ChartForm, drawn: Chart, status: int = 200
) -> HttpResponse:
    written = keeping.read(request).written
    context = {
        "key": key,
        "exists": key in written,
        "is_full": key not in written and len(written) >= keeping.most_charts(request),
        "no_room": _no_room(request),
        "form": form,
        "ranges": [form[name] for name in FIELDS.values()],
        "words": drawn.spot.words,
        "brushes": list(reversed(Action)),
        "brush": list(drawn.spot.words)[-1],
        "strengths": STRENGTHS,
        "cells": drawing.cells(drawn),
        "legend": drawing.legend(drawn),
    }
    return render(request, "poker/tools/preflop/editor.html", context, status=status)
