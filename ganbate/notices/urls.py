from django.urls import path

from ganbate.notices import views

urlpatterns = [
    path("notices", views.notices, name="notices"),
    path("notices/read", views.mark_read, name="read-notices"),
]
