from django.urls import path

from poker.coach import progress, retry, uploads, views

TABLE = "poker/<uuid:table_id>"
UPLOAD = "review/uploads/<int:upload_id>"

# `page_queues` sends each of these to the tools' queue, by the word "review" in its path.
urlpatterns = [
    path("review", views.session_list, name="reviews"),
    path("review/progress", progress.progress, name="review-progress"),
    path(f"{TABLE}/review", views.at_table, name="review-session"),
    path("tournaments/<uuid:tournament_id>/review", views.in_tournament, name="review-tournament"),
    path(f"{TABLE}/hands/<int:number>/review", views.one_hand, name="review-hand"),
    path(f"{TABLE}/hands/<int:number>/review/<int:index>", retry.own_hand, name="retry"),
    path("review/uploads", uploads.upload_list, name="review-uploads"),
    path(UPLOAD, uploads.upload_review, name="review-upload"),
    path(f"{UPLOAD}/delete", uploads.delete, name="delete-upload"),
    path(f"{UPLOAD}/<int:number>/<int:player>/<int:index>", retry.uploaded, name="retry-upload"),
]
