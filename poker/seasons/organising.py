"""What an organiser does to a season. Each needs the group's lock."""

from typing import Any
from uuid import UUID

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from ganbate.base.phrases import phrase
from ganbate.base.refusals import NotFoundError, RefusalError
from ganbate.notices import inbox
from ganbate.notices.models import Notice
from poker.groups import page
from poker.models import Night, Season
from poker.rules.season import standings
from poker.seasons.counting import counted_nights, revise

MOST_SEASONS, MOST_NAMED = 200, 10


def this_season(group_id: UUID) -> Season:
    return Season.objects.get(group=group_id, ended_at=None)


def change(season: Season, terms: dict[str, Any]) -> None:
    Season.objects.filter(pk=season.pk).update(**terms)
    revise(season.group_id)


def end(season: Season, next_terms: dict[str, Any]) -> Season:
    """Returns the next, which is scored in the same way but for `next_terms`."""
    if season.number >= MOST_SEASONS:
        message = _("A group has at most {most} seasons.").format(most=MOST_SEASONS)
        raise RefusalError("too_many_seasons", message)
    rows = standings(counted_nights(season.group_id, season.pk), season.scoring)
    season.champions.set([row.player for row in rows if row.rank == 1])
    change(season, {"ended_at": timezone.now()})
    if champions := tuple(season.champions.values_list("name", flat=True)[:MOST_NAMED]):
        _tell_everyone(season, champions)
    terms = {name: getattr(season, name) for name in Season.SCORING} | next_terms
    return Season.objects.create(group_id=season.group_id, number=season.number + 1, **terms)


def _tell_everyone(season: Season, champions: tuple[str, ...]) -> None:
    group, why = season.group, inbox.cause(season.group_id, ("season", 0))
    told = phrase("notice.season_ended", game=group.name, names=champions, count=len(champions))
    link = reverse("standings", args=[group.pk], query={"season": season.number})
    users = page.present(group).filter(user__is_active=True).values_list("user", flat=True)
    about = {"kind": "season_ended", "message": told, "link": link, "cause": why}
    inbox.post([Notice(user_id=user, **about) for user in users], [why])


def ended_night(group_id: UUID, night_id: UUID) -> Night:
    nights = Night.objects.filter(group=group_id, season__isnull=False).select_related("season")
    if night := nights.filter(pk=night_id).first():
        return night
    raise NotFoundError("no_such_night")


def require_open_season(night: Night) -> None:
    if night.season and night.season.ended_at:
        message = _("This night's season has ended, so it cannot be changed.")
        raise RefusalError("season_ended", message)


def leave_out(night: Night, is_left_out: bool) -> None:
    require_open_season(night)
    Night.objects.filter(pk=night.pk).update(is_left_out=is_left_out)
    revise(night.group_id)
