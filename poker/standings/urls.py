from django.urls import path

from poker.standings import leaderboards, leagues, notes, players, profile_page

urlpatterns = [
    path("leaderboard", leaderboards.leaderboard, name="leaderboard"),
    path("leagues", leagues.leagues, name="leagues"),
    path("leagues/<int:league_id>", leagues.league, name="league"),
    path("profile", profile_page.edit_profile, name="edit-profile"),
    path("notes", notes.all_notes, name="notes"),
    path("players/<str:name>", profile_page.profile, name="profile"),
    path("players/<str:name>/note", notes.note, name="note"),
    path("poker/<uuid:table_id>/faces", players.at_table, name="nameplates"),
]
