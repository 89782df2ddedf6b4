from django.urls import path

from poker.felt import dialogs, rules_page, views
from poker.felt.chat import views as chat
from poker.felt.forms import COMMAND_FORMS
from poker.felt.preferences.views import preferences

TABLE = "poker/<uuid:table_id>"

urlpatterns = [
    path(f"{TABLE}/log", chat.log, name="dealer-log"),
    path(f"{TABLE}/chat", chat.chat, name="chat"),
    path(f"{TABLE}/chat/say", chat.say, name="say"),
    path("chat/mute", chat.mute, {"on": True}, name="mute"),
    path("chat/unmute", chat.mute, {"on": False}, name="unmute"),
    path("poker/rules", rules_page.rules, name="rules"),
    path("poker/guide", rules_page.guide, name="guide"),
    path("poker/preferences", preferences, name="preferences"),
    path(TABLE, views.table, name="table"),
    path(f"{TABLE}/state", views.state, name="state"),
    path(f"{TABLE}/felt", views.felt, name="felt"),
    path(f"{TABLE}/take-seat", dialogs.take_seat, name="take-seat"),
    path(f"{TABLE}/add-chips", dialogs.add_chips, name="add-chips"),
    path(f"{TABLE}/structure", dialogs.structure, name="structure"),
    *(path(f"{TABLE}/{name}", views.command, {"name": name}, name) for name in COMMAND_FORMS),
]
