from django import template

from poker.felt.drawing.felt import Felt
from poker.felt.drawing.fragments import FragmentCache, fragment, places
from poker.rules.room.view import TableView
from wallet.amounts import Unit

register = template.Library()


@register.simple_tag
def felt_html(view: TableView, felt: Felt, unit: Unit) -> str:
    return fragment(
        "felt", view=view, felt=felt, unit=unit, places=places(view, felt, "", FragmentCache())
    )


@register.filter
def gain_or_loss(amount: float | None) -> str:
    return "" if not amount else "gain" if amount > 0 else "loss"


@register.filter
def signed_rate(rate: float) -> str:
    return f"{rate:+z,.1f}".replace("-", "\N{MINUS SIGN}")
