"""Form fields whose refusals name the field, for values that links and programs send."""

from collections.abc import Iterable, Mapping

from django import forms

LAST_PAGE = 1_000_000


def one_of(
    name: str, choices: Iterable[str] | Mapping[str, str], required: bool = False
) -> forms.ChoiceField:
    """A mapping gives each value its label."""
    labels = choices if isinstance(choices, Mapping) else {value: value for value in choices}
    message = f"`{name}` must be one of: {', '.join(filter(None, labels))}."
    return forms.ChoiceField(
        required=required,
        choices=list(labels.items()),
        error_messages={"required": message, "invalid_choice": message},
    )


def page_number() -> forms.IntegerField:
    return _number(1, LAST_PAGE, f"`page` is a number from 1 to {LAST_PAGE:,}.")


def cursor(name: str) -> forms.IntegerField:
    return _number(0, 2**63 - 1, f"`{name}` is the number that the link to an older page gives.")


def _number(least: int, most: int, message: str) -> forms.IntegerField:
    messages = dict.fromkeys(("invalid", "min_value", "max_value"), message)
    return forms.IntegerField(
        required=False, min_value=least, max_value=most, error_messages=messages
    )
