"""What a host types to set a home game's terms."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext, pgettext

from fairness.schemes import SealedDeck
from fairness.sentences import SCHEME_TITLES
from poker.felt.chat.plain import plain
from poker.felt.forms import AmountField
from poker.rules.engine import AnteBy
from poker.rules.engine.hand import MAX_PLAYERS, MIN_PLAYERS
from poker.rules.room.home import terms
from poker.rules.room.house_rules import MAX_BUY_IN_BLINDS, MIN_BUY_IN_BLINDS
from poker.rules.room.state import HomeTerms, Kind, Spec
from poker.sentences.variants import VARIANT_TITLES
from poker.tables.timings import timings
from poker.tournaments.forms import whole_number
from wallet.amounts import COIN, Unit

USUAL_TERMS = Spec(
    "", "", Kind.HOME, SealedDeck.name, MAX_PLAYERS, COIN, 2 * COIN, home=HomeTerms()
)
# 200 such big blinds are as much as a ledger takes at once.
LARGEST_BLIND = 500_000 * COIN
SHORTEST_CLOCK, LONGEST_CLOCK = 10, 300


class ChipsField(AmountField):
    def __init__(self, most: int, **options: Any) -> None:
        self.most = most
        super().__init__(widget=forms.TextInput({"inputmode": "decimal"}), **options)

    def clean(self, value: Any) -> int | None:
        if (amount := super().clean(value)) and amount > self.most:
            raise ValidationError(
                _("That is more than {most}.").format(most=Unit.HOME.brief(self.most))
            )
        return amount


def _choice(label: Any, choices: Mapping[str, Any]) -> forms.ChoiceField:
    message = format_lazy(_("That must be one of: {values}."), values=", ".join(choices))
    return forms.ChoiceField(
        label=label, required=False, choices=choices, error_messages={"invalid_choice": message}
    )


def _switch(label: Any) -> forms.ChoiceField:
    return _choice(label, {"1": _("On"), "0": _("Off")})


def _big_blinds(count: int) -> str:
    return ngettext("{count} big blind", "{count} big blinds", count).format(count=count)


class TermsForm(forms.Form):
    """What is not sent stays. A blank buy-in follows the blinds, and a blank time is the site's."""

    name = forms.CharField(label=_("Name of the game"), required=False, max_length=40)
    variant = _choice(_("Game"), VARIANT_TITLES)
    small_blind = ChipsField(LARGEST_BLIND, label=_("Small blind"))
    big_blind = ChipsField(LARGEST_BLIND, label=_("Big blind"))
    ante = ChipsField(LARGEST_BLIND, label=_("Ante"))
    ante_by = _choice(
        _("Ante paid by"), {AnteBy.EACH: _("Each player"), AnteBy.BIG_BLIND: _("Big blind")}
    )
    min_buy_in = ChipsField(200 * LARGEST_BLIND, label=_("Least buy-in"))
    max_buy_in = ChipsField(200 * LARGEST_BLIND, label=_("Greatest buy-in"))
    seats = whole_number(MIN_PLAYERS, MAX_PLAYERS, label=_("Seats"))
    action_seconds = whole_number(SHORTEST_CLOCK, LONGEST_CLOCK, label=_("Seconds to act"))
    approve = _switch(_("Approve buy-ins"))
    straddles = _switch(_("Straddles"))
    run_it_twice = _switch(_("Run It Twice"))
    rabbit_hunting = _switch(_("Rabbit hunting"))
    scheme = _choice(_("Dealing"), SCHEME_TITLES)

    def __init__(self, fields: Mapping[str, Any] | None, spec: Spec, seats_taken: int = 0) -> None:
        super().__init__(fields, initial=_as_typed(spec))
        self.spec, self.seats_taken = spec, seats_taken
        if_blank = {
            "name": _("Optional"),
            "ante": pgettext("ante", "None"),
            "min_buy_in": _big_blinds(MIN_BUY_IN_BLINDS),
            "max_buy_in": _big_blinds(MAX_BUY_IN_BLINDS),
            "action_seconds": f"{timings().action.total_seconds():g}",
        }
        for name, meaning in if_blank.items():
            self.fields[name].widget.attrs["placeholder"] = meaning

    def clean_name(self) -> str:
        return plain(self.cleaned_data["name"])

    def clean_scheme(self) -> str:
        if self.spec.id and self.cleaned_data["scheme"] not in ("", self.spec.scheme):
            raise ValidationError(_("The dealing scheme is chosen once, when a game is made."))
        return str(self.cleaned_data["scheme"])

    def clean(self) -> None:
        """Leaves the new terms in `spec`."""
        for name in ("small_blind", "big_blind", "min_buy_in", "max_buy_in"):
            if self.cleaned_data.get(name) == 0:
                self.add_error(name, _("That must be more than nothing."))
        if not self.errors:
            self.spec = self._changed(
                {k: v for k, v in self.cleaned_data.items() if k in self.data}
            )
            for name, message in terms.faults(self.spec, self.seats_taken):
                self.add_error(name, str(message))

    def _changed(self, sent: dict[str, Any]) -> Spec:
        spec, old = self.spec, self.spec.hosts_terms

        def is_on(name: str, was: bool) -> bool:
            return sent[name] == "1" if sent.get(name) else was

        small, big = sent.get("small_blind"), sent.get("big_blind")
        if not spec.id:
            # A new game that names one blind means the usual other one.
            small, big = small or (big and -(-big // 2)), big or (small and 2 * small)
        ante = sent.get("ante", spec.ante) or 0
        return replace(
            spec,
            name=sent.get("name") or spec.name,
            scheme=sent.get("scheme") or spec.scheme,
            variant_name=sent.get("variant") or spec.variant_name,
            small_blind=small or spec.small_blind,
            big_blind=big or spec.big_blind,
            ante=ante,
            ante_by=AnteBy(sent.get("ante_by") or spec.ante_by or AnteBy.EACH) if ante else None,
            seat_count=sent.get("seats") or spec.seat_count,
            runs=1 + is_on("run_it_twice", spec.runs > 1),
            home=HomeTerms(
                min_buy_in=sent.get("min_buy_in", old.min_buy_in),
                max_buy_in=sent.get("max_buy_in", old.max_buy_in),
                action_seconds=sent.get("action_seconds", old.action_seconds),
                straddles=is_on("straddles", old.straddles),
                rabbit_hunts=is_on("rabbit_hunting", old.rabbit_hunts),
                needs_approval=is_on("approve", old.needs_approval),
            ),
        )


def _as_typed(spec: Spec) -> dict[str, object]:
    home = spec.hosts_terms
    amounts = {
        "small_blind": spec.small_blind,
        "big_blind": spec.big_blind,
        "ante": spec.ante,
        "min_buy_in": home.min_buy_in,
        "max_buy_in": home.max_buy_in,
    }
    return {name: Unit.HOME.brief(amount) for name, amount in amounts.items() if amount} | {
        "name": spec.name,
        "variant": spec.variant_name,
        "ante_by": spec.ante_by,
        "seats": spec.seat_count,
        "action_seconds": home.action_seconds,
        "approve": int(home.needs_approval),
        "straddles": int(home.straddles),
        "run_it_twice": int(spec.runs > 1),
        "rabbit_hunting": int(home.rabbit_hunts),
        "scheme": spec.scheme,
    }
