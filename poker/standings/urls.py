from django.urls import path

from poker.standings import leaderboard_page, nameplates, notes, profile_page

urlpatterns = [
    path("leaderboard", leaderboard_page.leaderboard, name="leaderboard"),
    path("profile", profile_page.edit_profile, name="edit-profile"),
    path("notes", notes.all_notes, name="notes"),
    path("players/<str:name>", profile_page.profile, name="profile"),
    path("players/<str:name>/note", notes.note, name="note"),
    path("poker/<uuid:table_id>/faces", nameplates.at_table, name="nameplates"),
]
