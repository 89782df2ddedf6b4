"""Accuracy by spot, and the grid of leaks."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from ganbate.base.http import Request
from ganbate.base.refusals import BadInputError
from ganbate.notices.inbox import tell
from poker.tools.preflop import notebooks
from poker.tools.preflop.drawing import Leak
from poker.tools.preflop.filters import GROUPS, drill_url
from poker.tools.preflop.study.charts import Chart
from poker.tools.preflop.study.hands import HANDS
from poker.tools.preflop.study.progress import Progress, Tally, total

WORST = 8


@require_safe
def progress(request: Request) -> HttpResponse:
    if (group := request.GET.get("spot", "")) and group not in GROUPS:
        raise BadInputError("bad_spot", f"There is no spot “{group[:40]}”.")
    notebook = notebooks.read(request)
    made = notebook.progress
    tallies = [hands for each, hands in made.by_hand.items() if group in ("", each)]
    leaks = [Leak(hand, total(each.get(hand, Tally()) for each in tallies)) for hand in HANDS]
    worst = sorted(leaks, key=lambda leak: (-leak.tally.mistakes, leak.tally.accuracy))[:WORST]
    context = {
        "progress": made,
        "to_review": notebook.to_review,
        "spots": _by_spot(made, list(notebook.charts().values())),
        "group": group,
        "groups": {each: label for each, label in GROUPS.items() if each in made.by_hand},
        "leaks": leaks,
        "worst": [leak for leak in worst if leak.tally.mistakes],
    }
    return render(request, "poker/tools/preflop/progress.html", context)


def _by_spot(made: Progress, charts: list[Chart]) -> list[dict[str, object]]:
    spots: list[dict[str, object]] = []
    for group, label in GROUPS.items():
        if (tally := made.in_group(group)).answered:
            tried = [each for each in charts if each.group == group and each.key in made.by_chart]
            rows = [(chart, made.by_chart[chart.key], drill_url(chart)) for chart in tried]
            deleted = tally - total(row[1] for row in rows)
            spots.append({"label": label, "tally": tally, "rows": rows, "deleted": deleted})
    return spots


@require_POST
def reset(request: Request) -> HttpResponse:
    with notebooks.writing(request) as notebook:
        notebook.progress = Progress()
    tell(request, "success", "Your progress is cleared. Your charts are kept.")
    return redirect("preflop-progress")
