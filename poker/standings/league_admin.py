"""Staff choose a league's tournaments and its scoring, and end its seasons."""

# English only: it is for staff.

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from ganbate.base import topics
from ganbate.base.admin import StaffAdmin, column
from poker.models import LOBBY, Tournament
from poker.models.scoring import PointsField
from poker.rules.tournament.state import Status
from poker.standings import leagues
from poker.standings.finishes import public_tournaments
from poker.standings.models import League

LATEST_OFFERED = 60


class TournamentsField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    def __init__(self, **options: Any) -> None:
        widget = forms.CheckboxSelectMultiple
        super().__init__(Tournament.objects.none(), required=False, widget=widget, **options)

    def label_from_instance(self, row: Any) -> str:
        return f"{row.name}, {row.starts_at:%d %b %Y %H:%M} UTC" if row.starts_at else str(row.name)


class LeagueForm(forms.ModelForm):  # type: ignore[type-arg]
    series = forms.MultipleChoiceField(
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Each tournament of these counts, if it ends after the season begins.",
    )
    tournaments = TournamentsField(
        label="Single tournaments", help_text="These count whenever they are played."
    )
    left_out = TournamentsField(help_text="These do not count, although their series does.")
    points = PointsField(
        label="Points by place",
        required=False,
        help_text="From first place down, such as 10, 7, 5, 3. Leave it blank for the "
        "leaderboards' points, by which a place is worth more in a bigger field.",
    )

    class Meta:
        model = League
        fields = "name series began_at tournaments left_out points turning_up best".split()
        labels = {
            "began_at": "Season begins",
            "turning_up": "Points for turning up",
            "best": "Best results that count",
        }
        help_texts = {"best": "Leave it blank to count all of a player's results."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        league, fields = self.instance, dict[str, Any](self.fields)
        public = public_tournaments().defer("state").order_by("-starts_at")
        latest = public.exclude(status=Status.CANCELLED).values("pk")[:LATEST_OFFERED]
        own = Q(leagues=league) | Q(left_out_of=league) if league.pk else Q(pk__in=[])
        offered = public.filter(Q(pk__in=latest) | Q(pk__in=public.filter(own).values("pk")))
        fields["tournaments"].queryset = offered
        fields["left_out"].queryset = offered.filter(series__in=league.series)
        running = Q(ended_at=None, series__isnull=False) | Q(series__in=league.series)
        names = dict(public.filter(running).reverse().values_list("series", "name"))
        fields["series"].choices = [(str(series), name) for series, name in names.items()]

    def clean(self) -> dict[str, Any]:
        typed = self.cleaned_data
        if not (typed.get("series") or typed.get("tournaments") or self.errors):
            raise forms.ValidationError("Choose a series, or at least one tournament.")
        return typed


@admin.register(League)
class LeagueAdmin(StaffAdmin):
    form = LeagueForm
    list_display = ("__str__", "began_at", "ended_at", "won_by")
    actions = ("begin_the_next", "end")
    won_by = column("Champion", lambda row: ", ".join(u.shown_name for u in row.champions.all()))

    def get_queryset(self, request: HttpRequest) -> QuerySet[League]:
        return League.objects.prefetch_related("champions")

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        if obj and obj.ended_at:
            return ("name", "began_at", "ended_at", "won_by")
        return [name for name in LeagueForm.Meta.fields if obj or name != "left_out"]

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kw: Any
    ) -> Any:
        if obj and not self.has_change_permission(request, obj):
            kw["form"] = forms.ModelForm
        return super().get_form(request, obj, change, **kw)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return self.get_fields(request, obj) if obj and obj.ended_at else ()

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return super().has_change_permission(request, obj) and not (obj and obj.ended_at)

    def save_related(self, *args: Any, **kwargs: Any) -> None:
        super().save_related(*args, **kwargs)
        topics.publish(LOBBY)

    @admin.action(description="End the season, and begin the next", permissions=["change"])
    def begin_the_next(self, request: HttpRequest, chosen: QuerySet[League]) -> HttpResponse | None:
        def go_on(league: League, reason: str) -> str:
            return f"Ended. {leagues.end_and_begin_the_next(league.pk)} has begun."

        return self.ask_why_then(request, chosen, go_on)

    @admin.action(description="End the league", permissions=["change"])
    def end(self, request: HttpRequest, chosen: QuerySet[League]) -> HttpResponse | None:
        def finish(league: League, reason: str) -> str:
            leagues.end(league.pk, timezone.now())
            return "Ended."

        return self.ask_why_then(request, chosen, finish)
