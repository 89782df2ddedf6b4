"""Form fields whose refusals name the field, for values that links and programs send."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

LAST_PAGE = 1_000_000


def one_of(
    name: str, choices: Iterable[str] | Mapping[str, Any], required: bool = False
) -> forms.ChoiceField:
    """A mapping gives each value its label."""
    labels = choices if isinstance(choices, Mapping) else {value: value for value in choices}
    values = ", ".join(filter(None, labels))
    message = format_lazy(_("`{name}` must be one of: {values}."), name=name, values=values)
    return forms.ChoiceField(
        required=required,
        choices=list(labels.items()),
        error_messages={"required": message, "invalid_choice": message},
    )


def page_number() -> forms.IntegerField:
    message = format_lazy(_("`page` is a number from 1 to {last:,}."), last=LAST_PAGE)
    return _number(1, LAST_PAGE, message)


def cursor(name: str) -> forms.IntegerField:
    message = _("`{name}` is the number that the link to an older page gives.")
    return _number(0, 2**63 - 1, format_lazy(message, name=name))


def _number(least: int, most: int, message: Any) -> forms.IntegerField:
    messages = dict.fromkeys(("invalid", "min_value", "max_value"), message)
    return forms.IntegerField(
        required=False, min_value=least, max_value=most, error_messages=messages
    )
