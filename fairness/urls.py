from django.urls import path

from fairness import views

urlpatterns = [
    path("fairness", views.fairness, name="fairness"),
    path("verify", views.verify, name="verify"),
]
