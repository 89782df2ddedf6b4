from django.urls import include, path

from poker.forms import COMMAND_FORMS
from poker.views import dialogs, exports, hand, hands, rules, table, tournaments

urlpatterns = [
    path("", include("poker.lobby_urls")),
    path("", include("poker.chat.urls")),
    path("", include("poker.preferences.urls")),
    path("tools/", include("poker.tools.settle_up.urls")),
    path("tools/", include("poker.tools.preflop.urls")),
    path("poker/rules", rules.rules, name="rules"),
    path("poker/<uuid:table_id>", table.table, name="table"),
    path("poker/<uuid:table_id>/state", table.state, name="state"),
    path("poker/<uuid:table_id>/felt", table.poll, name="felt"),
    path("poker/<uuid:table_id>/take-seat", dialogs.take_seat, name="take-seat"),
    path("poker/<uuid:table_id>/add-chips", dialogs.add_chips, name="add-chips"),
    path("poker/<uuid:table_id>/structure", dialogs.structure, name="structure"),
    path("poker/<uuid:table_id>/hands/<int:number>", hand.hand, name="hand"),
    path("hands", hands.hands, name="hands"),
    *exports.urlpatterns,
    path("poker/<uuid:table_id>/tournaments/<int:number>", tournaments.results, name="tournament"),
    *(
        path(f"poker/<uuid:table_id>/{name}", table.command, {"name": name}, name=name)
        for name in COMMAND_FORMS
    ),
]
