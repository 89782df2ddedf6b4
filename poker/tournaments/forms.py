"""What staff and hosts type to make a tournament."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.dateparse import parse_datetime
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from fairness.schemes import SCHEMES
from ganbate.base.admin import ReasonField
from poker.felt.chat.plain import plain
from poker.felt.forms import AmountField
from poker.models import Tournament
from poker.rules.engine import VARIANTS
from poker.sentences.variants import LIMIT_CHOICES
from wallet.amounts import COIN, coins

HIGHEST_ENTRY = 1_000_000 * COIN
FURTHEST_AHEAD = timedelta(days=366)
LEVEL_MINUTES = {"turbo": 3, "regular": 8, "deep": 15}
SPEEDS = {"turbo": _("Turbo"), "regular": _("Regular"), "deep": _("Deep")}
USUAL_FIELD, USUAL_FRIENDS = 30, 9
USUAL_PRIVATE_ENTRY = 10 * COIN


def in_round_words(length: timedelta) -> str:
    hours, minutes = divmod(max(round(length / timedelta(minutes=5)) * 5, 5), 60)
    if not hours:
        return _("{minutes} min").format(minutes=minutes)
    words = _("{hours} h {minutes} min") if minutes else _("{hours} h")
    return words.format(hours=hours, minutes=minutes)


def _speeds(players: int = USUAL_FIELD) -> list[tuple[str, str]]:
    lengths = {
        speed: Tournament(level_minutes=minutes).structure.likely_length(players)
        for speed, minutes in LEVEL_MINUTES.items()
    }
    # Translators: as in "Turbo: about 40 min for 9", where 9 is the number of players.
    choice = _("{speed}: about {length} for {players}")
    return [
        (speed, choice.format(speed=SPEEDS[speed], length=in_round_words(length), players=players))
        for speed, length in lengths.items()
    ]


def whole_number(least: int, most: int, label: Any = None) -> forms.IntegerField:
    message = format_lazy(
        _("Type a whole number from {least:,} to {most:,}."), least=least, most=most
    )
    messages = dict.fromkeys(("invalid", "min_value", "max_value"), message)
    return forms.IntegerField(
        label=label, required=False, min_value=least, max_value=most, error_messages=messages
    )


class TournamentForm(forms.ModelForm):  # type: ignore[type-arg]
    """Whatever is left blank takes the model's default."""

    limit = forms.ChoiceField(label=_("Limit"), choices=LIMIT_CHOICES)
    entry = AmountField(label=_("Entry"), help_text=_("In Coins."))
    seats = whole_number(6, 9, label=_("Seats at a table"))
    starting_stack = whole_number(1_000, 1_000_000, label=_("Starting stack"))
    speed = forms.ChoiceField(label=_("Speed"), choices=_speeds, initial="regular")
    level_minutes = forms.FloatField(
        min_value=0.01,
        max_value=120,
        help_text=format_lazy(
            _("Leave it blank for the speed's own: turbo {turbo}, regular {regular}, deep {deep}."),
            **LEVEL_MINUTES,
        ),
    )
    late_levels = whole_number(0, 20, label=_("Levels of late registration"))
    re_entries = whole_number(0, 10, label=_("Re-entries"))
    starts_at = forms.CharField(
        max_length=40,
        widget=forms.TextInput({"type": "datetime-local"}),
        help_text=_("In the time zone below. Leave it blank to start it yourself."),
    )
    time_zone = forms.ChoiceField(
        choices=lambda: [(zone, zone) for zone in sorted(available_timezones())],
        error_messages={"invalid_choice": _("Name a time zone, such as Europe/Paris.")},
    )

    class Meta:
        model = Tournament
        fields = (
            "name variant limit entry seats starting_stack speed level_minutes late_levels "
            "re_entries starts_at time_zone repeats scheme"
        ).split()
        labels = {"name": _("Name"), "variant": _("Game"), "scheme": _("Scheme")}
        help_texts = {"repeats": _("Leave it blank to hold it once.")}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # Django shows a model's defaults only in the fields that it has made itself.
        self.initial = forms.model_to_dict(self.instance, self.Meta.fields) | dict(self.initial)
        self.initial.update(entry=coins(self.instance.entry), level_minutes=None)
        for field in self.fields.values():
            field.required = False

    def clean_name(self) -> str:
        return plain(self.cleaned_data["name"])

    def clean_entry(self) -> int | None:
        if (self.cleaned_data["entry"] or 0) > HIGHEST_ENTRY:
            raise ValidationError(
                _("The entry is at most {most}.").format(most=coins(HIGHEST_ENTRY))
            )
        entry: int | None = self.cleaned_data["entry"]
        return entry

    def clean(self) -> None:
        given = self.cleaned_data
        given["level_minutes"] = given.get("level_minutes") or LEVEL_MINUTES.get(
            given.get("speed", "")
        )
        for name in self.fields.keys() - {"speed", "plays"}:
            if given.get(name) in (None, "") and name not in self.errors:
                given[name] = getattr(self.instance, name)
        if self.errors:
            return
        zone = given.get("time_zone") or timezone.get_current_timezone_name()
        if VARIANTS[given["variant"]].cards_each not in SCHEMES[given["scheme"]].deals:
            self.add_error("scheme", _("This scheme cannot deal that game."))
        if given["starts_at"]:
            given["starts_at"] = _coming_time(given.pop("starts_at"), zone)
        elif given.get("repeats"):
            self.add_error("starts_at", _("A tournament that repeats needs a time."))


class PrivateTournamentForm(TournamentForm):
    """It never repeats, and a time with no offset is in the host's own zone."""

    time_zone = None  # type: ignore[assignment]
    speed = forms.ChoiceField(
        label=_("Speed"), choices=partial(_speeds, USUAL_FRIENDS), initial="regular"
    )
    plays = forms.BooleanField(label=_("I am playing too"), initial=True)

    class Meta(TournamentForm.Meta):
        fields = [n for n in TournamentForm.Meta.fields if n not in ("time_zone", "repeats")]

    def __init__(self, sent: Mapping[str, Any] | None) -> None:
        super().__init__(sent, instance=Tournament(name="", entry=USUAL_PRIVATE_ENTRY))
        self.fields["starts_at"].label = _("Starts at (blank: when you say)")
        self.fields["level_minutes"].label = _("Or minutes a level")


def _coming_time(text: str, zone: str) -> datetime:
    try:
        typed = parse_datetime(text)
        at = typed and typed.replace(tzinfo=typed.tzinfo or ZoneInfo(zone)).astimezone(UTC)
    except (ValueError, OverflowError):
        at = None
    if at is None:
        raise ValidationError({"starts_at": _("Type a date and a time, as in 2030-01-31T20:00.")})
    if not timedelta(0) < at - timezone.now() <= FURTHEST_AHEAD:
        raise ValidationError({"starts_at": _("The start must be in the coming year.")})
    return at


class OrderForm(forms.Form):
    # Of bots.
    count = whole_number(1, 100)
    reason = ReasonField(required=False)


class PageForm(forms.Form):
    page = whole_number(1, 1_000)
