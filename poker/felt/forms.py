"""What a player may send to a table, by POST or up the socket, and the command that it means."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from ganbate.accounts.breaks import require_may_buy_in
from poker.rules.engine import Move
from poker.rules.history.record import Person
from poker.rules.room import commands
from poker.tables import house_bots
from poker.tables.change import Change
from wallet import ledger
from wallet.amounts import Unit


class AmountField(forms.CharField):
    """Cleans to an integer in the table's smallest unit, or to None when left blank."""

    unit = Unit.COINS

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, **options)

    def clean(self, value: Any) -> int | None:
        text = self.to_python(value)
        try:
            return self.unit.parse(text) if text else None
        except ValueError as error:
            raise ValidationError(str(error)) from error


def seat_field(required: bool = False) -> forms.IntegerField:
    message = "A seat is a whole number, counted from 0."
    return forms.IntegerField(
        required=required, error_messages={"required": message, "invalid": message}
    )


def choice_field(name: str, choices: list[str], required: bool = True) -> forms.ChoiceField:
    message = f"`{name}` must be one of: {', '.join(choices)}."
    return forms.ChoiceField(
        required=required,
        choices=[(choice, choice) for choice in choices],
        error_messages={"required": message, "invalid_choice": message},
    )


def text_field(missing: str, strip: bool = True) -> forms.CharField:
    return forms.CharField(strip=strip, error_messages={"required": missing})


class CommandForm(forms.Form):
    works_while_paused = False

    def __init__(self, fields: Mapping[str, Any], unit: Unit) -> None:
        super().__init__(fields)
        if isinstance(amount := self.fields.get("amount"), AmountField):
            amount.unit = unit

    def run(self, change: Change, person: Person) -> None:
        raise NotImplementedError


class SitForm(CommandForm):
    seat = seat_field()
    buy_in = AmountField()
    auto_top_up = choice_field("auto_top_up", ["1", "0"], required=False)

    def run(self, change: Change, person: Person) -> None:
        require_may_buy_in(person.id)
        seat, buy_in = self.cleaned_data["seat"], self.cleaned_data["buy_in"]
        change.apply(commands.Sit(person, seat, buy_in, ledger.wallet_of(person.id).balance))
        if self.cleaned_data["auto_top_up"] == "1":
            change.apply(commands.SetAutoTopUp(person.id, on=True))


class ActForm(CommandForm):
    action = choice_field("action", [Move.FOLD, Move.CHECK, Move.CALL, Move.RAISE])
    amount = AmountField()
    turn = text_field("`turn` must name the decision that this answers, from the table's state.")

    def clean_amount(self) -> int:
        amount: int | None = self.cleaned_data["amount"]
        if amount is None and self.cleaned_data.get("action") == Move.RAISE:
            raise ValidationError("Type the amount to bet or raise to.")
        return amount or 0

    def run(self, change: Change, person: Person) -> None:
        sent = self.cleaned_data
        change.apply(commands.Act(person.id, Move(sent["action"]), sent["amount"], sent["turn"]))


class LeaveForm(CommandForm):
    works_while_paused = True

    def run(self, change: Change, person: Person) -> None:
        change.apply(commands.Leave(person.id))


class SitOutForm(CommandForm):
    def run(self, change: Change, person: Person) -> None:
        change.apply(commands.SitOut(person.id))


class BackForm(CommandForm):
    def run(self, change: Change, person: Person) -> None:
        change.apply(commands.ComeBack(person.id))


class SwitchForm(CommandForm):
    command: type[commands.Switch]
    on = choice_field("on", ["1", "0"])

    def clean_on(self) -> bool:
        return bool(self.cleaned_data["on"] == "1")

    def run(self, change: Change, person: Person) -> None:
        change.apply(self.command(person.id, self.cleaned_data["on"]))


class StraddleForm(SwitchForm):
    command = commands.SetStraddle


class SitOutNextForm(SwitchForm):
    command = commands.SitOutNext


class LeaveNextForm(SwitchForm):
    command = commands.LeaveNext


class AutoTopUpForm(SwitchForm):
    command = commands.SetAutoTopUp

    def run(self, change: Change, person: Person) -> None:
        if self.cleaned_data["on"]:
            require_may_buy_in(person.id)
        super().run(change, person)


class TopUpForm(CommandForm):
    amount = AmountField()

    def run(self, change: Change, person: Person) -> None:
        require_may_buy_in(person.id)
        wallet = ledger.wallet_of(person.id).balance
        change.apply(commands.TopUp(person.id, self.cleaned_data["amount"], wallet))


class CancelTopUpForm(CommandForm):
    def run(self, change: Change, person: Person) -> None:
        change.apply(commands.CancelTopUp(person.id))


class SeedForm(CommandForm):
    seed = text_field("Type a seed.", strip=False)
    commitment = text_field("`commitment` must name the commitment that this seed answers.")

    def run(self, change: Change, person: Person) -> None:
        sent = self.cleaned_data
        change.apply(commands.SetSeed(person.id, sent["seed"], sent["commitment"].lower()))


class AddBotForm(CommandForm):
    seat = seat_field()

    def run(self, change: Change, person: Person) -> None:
        house_bots.add_bot(change, self.cleaned_data["seat"])


class RemoveBotForm(CommandForm):
    seat = seat_field(required=True)

    def run(self, change: Change, person: Person) -> None:
        change.apply(commands.RemoveBot(self.cleaned_data["seat"]))


COMMAND_FORMS: dict[str, type[CommandForm]] = {
    "sit": SitForm,
    "act": ActForm,
    "leave": LeaveForm,
    "sit-out": SitOutForm,
    "back": BackForm,
    "straddle": StraddleForm,
    "sit-out-next": SitOutNextForm,
    "leave-next": LeaveNextForm,
    "top-up": TopUpForm,
    "cancel-top-up": CancelTopUpForm,
    "auto-top-up": AutoTopUpForm,
    "seed": SeedForm,
    "add-bot": AddBotForm,
    "remove-bot": RemoveBotForm,
}
