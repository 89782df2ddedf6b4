from django.urls import path

from poker.seasons import night_views, uploading, views

GROUP = "groups/<uuid:group_id>"
NIGHT = f"{GROUP}/nights/<uuid:night_id>"

urlpatterns = [
    path(f"{GROUP}/standings", views.standings, name="standings"),
    path(f"{GROUP}/standings.csv", views.standings_csv, name="standings-csv"),
    path(f"{GROUP}/standings/nights", views.season_nights, name="season-nights"),
    path(f"{GROUP}/season", views.season_terms, {"is_next": False}, "season"),
    path(f"{GROUP}/new-season", views.season_terms, {"is_next": True}, "new-season"),
    path(f"{GROUP}/owed", views.who_pays_whom, name="owed"),
    path(f"{GROUP}/settled", views.settled, name="settled"),
    path(f"{GROUP}/unsettle", views.unsettle, name="unsettle"),
    path(f"{GROUP}/record", uploading.record, name="record"),
    path(f"{GROUP}/type-in", night_views.type_in, name="type-in"),
    path(NIGHT, night_views.night, name="recorded-night"),
    path(f"{NIGHT}/correct", night_views.type_in, name="correct-night"),
    path(f"{NIGHT}/delete", night_views.delete, name="delete-night"),
    path(f"{NIGHT}/leave-out", views.leave_out, {"is_left_out": True}, "leave-out"),
    path(f"{NIGHT}/count", views.leave_out, {"is_left_out": False}, "count-night"),
]
