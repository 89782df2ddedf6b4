from django.urls import path

from moderation import views

urlpatterns = [
    path("poker/<uuid:table_id>/report", views.report_opponent, name="report-opponent"),
    path("poker/<uuid:table_id>/hands/<int:number>/report", views.report_hand, name="report-hand"),
    path(
        "poker/<uuid:table_id>/chat/<int:message_id>/report",
        views.report_message,
        name="report-message",
    ),
    path("warnings/<int:warning_id>/read", views.read_warning, name="read-warning"),
]
