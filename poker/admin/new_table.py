from typing import Any

from django import forms

from poker.felt.forms import AmountField
from poker.models import Table
from poker.rules.engine.hand import MAX_PLAYERS, MIN_PLAYERS
from poker.rules.room.house_rules import BLIND_LEVELS
from poker.rules.room.state import Kind
from poker.tables import catalogue
from wallet.amounts import COIN, coins

# A buy-in of 200 such big blinds can still be typed.
HIGHEST_STAKE = 1_000_000 * COIN


class NewTableForm(forms.ModelForm):  # type: ignore[type-arg]
    seat_count = forms.IntegerField(min_value=MIN_PLAYERS, max_value=MAX_PLAYERS, initial=6)
    position = forms.IntegerField(
        min_value=0,
        max_value=10_000,
        initial=len(catalogue.STANDARD_TABLES),
        help_text="Its place in the lobby.",
    )
    small = AmountField(label="Small blind", help_text="In Coins, for a cash table.")
    big = AmountField(label="Big blind", help_text="In Coins, for a cash table.")
    run_it_twice = forms.BooleanField(required=False, help_text="For a cash table.")
    fee = AmountField(label="Entry", help_text="In Coins, for a Sit & Go.")

    class Meta:
        model = Table
        fields = ("name", "kind", "scheme", "seat_count", "position")

    def clean(self) -> dict[str, Any]:
        super().clean()
        given, table = self.cleaned_data, self.instance
        is_cash = given.get("kind") != Kind.TOURNAMENT
        needed = ("small", "big") if is_cash else ("fee",)
        for name in [name for name in ("small", "big", "fee", "run_it_twice") if name in given]:
            if name in needed and not 0 < (given[name] or 0) <= HIGHEST_STAKE:
                self.add_error(name, f"Type an amount from 0.01 to {coins(HIGHEST_STAKE)}.")
            elif given[name] and (name == "fee") == is_cash:
                self.add_error(name, "Leave this blank for this kind of table.")
        if self.errors:
            return given
        if not is_cash:
            table.entry, (table.small_blind, table.big_blind) = given["fee"], BLIND_LEVELS[0]
        elif given["small"] > given["big"]:
            self.add_error("small", "The small blind cannot be more than the big blind.")
        else:
            table.small_blind, table.big_blind = given["small"], given["big"]
            table.runs = 2 if given["run_it_twice"] else 1
        return given
