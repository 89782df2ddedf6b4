from django.urls import path

from poker.tools.settle_up import views

urlpatterns = [
    path("settle-up", views.settle_up, name="settle-up"),
    path("tally", views.tally, name="settle-up-tally"),
]
