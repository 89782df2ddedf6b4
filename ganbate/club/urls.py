from django.urls import path

from ganbate.club import views

urlpatterns = [
    path("announcement", views.announcement, name="announcement"),
    path("club/theme.css", views.theme, name="theme"),
    path("club/logo-<slug:digest>.png", views.logo, name="logo"),
    path("club/manifest.json", views.manifest, name="manifest"),
]
