from django.urls import path, re_path

from poker.tools.preflop.views import charts, drill
from poker.tools.settle_up import views

OWN_CHART = r"^preflop/charts/(?P<key>own-[0-9a-f]{12})"

urlpatterns = [
    path("settle-up", views.settle_up, name="settle-up"),
    path("tally", views.tally, name="settle-up-tally"),
    path("preflop", drill.drill, name="preflop"),
    path("preflop/charts", charts.chart, name="preflop-charts"),
    path("preflop/charts/new", charts.new, name="preflop-new"),
    path("preflop/charts/sketch", charts.sketch, name="preflop-sketch"),
    path("preflop/charts/<slug:key>", charts.chart, name="preflop-chart"),
    path("preflop/charts/<slug:key>.txt", charts.export, name="preflop-export"),
    re_path(rf"{OWN_CHART}/edit\Z", charts.edit, name="preflop-edit"),
    re_path(rf"{OWN_CHART}/delete\Z", charts.delete, name="preflop-delete"),
    path("preflop/progress", drill.leaks, name="preflop-progress"),
    path("preflop/progress/reset", drill.reset, name="preflop-reset"),
]
