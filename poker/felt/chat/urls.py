from django.urls import path

from poker.felt.chat import views

urlpatterns = [
    path("poker/<uuid:table_id>/log", views.log, name="dealer-log"),
    path("poker/<uuid:table_id>/chat", views.chat, name="chat"),
    path("poker/<uuid:table_id>/chat/say", views.say, name="say"),
    path("chat/mute", views.mute, name="mute"),
    path("chat/unmute", views.unmute, name="unmute"),
]
