from django.urls import path

from poker.preferences import views

urlpatterns = [
    path("poker/preferences", views.preferences, name="preferences"),
    path("poker/guide", views.guide, name="guide"),
]
