from django.urls import path

from ganbate.site import views

urlpatterns = [
    path("announcement", views.announcement, name="announcement"),
    path("venue/theme.css", views.theme, name="theme"),
    path("venue/logo-<slug:digest>.png", views.logo, name="logo"),
    path("venue/manifest.json", views.manifest, name="manifest"),
]
