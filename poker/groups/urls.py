from django.urls import path

from poker.groups import calendar, door_views, ledger_views, link_views, views

GROUP = "groups/<uuid:group_id>"
NIGHT = f"{GROUP}/nights/<uuid:night_id>"
TABLE = "poker/<uuid:table_id>"
TOURNAMENT = "tournaments/<uuid:tournament_id>"
OWN, HOSTS = {"by_host": False}, {"by_host": True}
AT_TABLE, ENTRIES = {"read": ledger_views.of_a_home_game}, {"read": ledger_views.of_a_tournament}


def _order(name: str) -> dict[str, str]:
    is_urgent = name in views.GIVEN_ON_THE_GROUPS_PAGE
    return {"name": name, "back": "group" if is_urgent else "group-members"}


urlpatterns = [
    path("join/<slug:secret>", door_views.join, name="join"),
    path("join/back/<slug:secret>", link_views.come_back, name="seat-link"),
    path("join/me/<slug:secret>", link_views.personal_link, name="personal-link"),
    path("join/calendar/<str:secret>.ics", calendar.feed, name="group-calendar-feed"),
    path("groups", views.groups, name="groups"),
    path(GROUP, views.group, name="group"),
    path(f"{GROUP}/tonight", door_views.tonight, name="group-tonight"),
    path(f"{GROUP}/members", views.people, name="group-members"),
    path(f"{GROUP}/nights", views.past_nights, name="group-nights"),
    path(f"{GROUP}/invite", door_views.invite, name="group-invite"),
    path(f"{GROUP}/calendar", calendar.subscribe, name="group-calendar"),
    path(f"{GROUP}/personal-link", link_views.make_personal_link, name="group-personal-link"),
    path(f"{GROUP}/leave", views.leave, name="group-leave"),
    path(f"{GROUP}/delete", views.delete, name="group-delete"),
    *(path(f"{GROUP}/{n}", views.order, _order(n), f"group-{n}") for n in views.ORDERS),
    path(f"{NIGHT}/answer", views.answer, name="night-answer"),
    path(f"{NIGHT}/open", views.open_night, name="night-open"),
    path(f"{NIGHT}/move", views.move_night, name="night-move"),
    path(f"{NIGHT}/call-off", views.call_off, name="night-call-off"),
    path(f"{TABLE}/play-again", views.play_again, name="play-again"),
    path(f"{TABLE}/ledger", ledger_views.ledger, AT_TABLE, "ledger"),
    path(f"{TABLE}/ledger.csv", ledger_views.ledger_csv, AT_TABLE, "ledger-csv"),
    path(f"{TABLE}/invite", door_views.invite, name="invite"),
    path(f"{TABLE}/seat-link", link_views.seat_link, OWN, "own-seat-link"),
    path(f"{TABLE}/host/seat-link", link_views.seat_link, HOSTS, "host-seat-link"),
    path(f"{TOURNAMENT}/play-again", views.play_again, name="tournament-play-again"),
    path(f"{TOURNAMENT}/ledger", ledger_views.ledger, ENTRIES, "tournament-ledger"),
    path(f"{TOURNAMENT}/ledger.csv", ledger_views.ledger_csv, ENTRIES, "tournament-ledger-csv"),
    path(f"{TOURNAMENT}/invite", door_views.invite, name="tournament-invite"),
    path(f"{TOURNAMENT}/seat-link", link_views.seat_link, OWN, "tournament-own-seat-link"),
    path(f"{TOURNAMENT}/host/seat-link", link_views.seat_link, HOSTS, "tournament-seat-link"),
]
