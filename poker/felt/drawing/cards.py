"""Playing cards, for any page."""

from functools import lru_cache

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from poker.rules.engine.cards import Card, card_name

register = template.Library()

_FACES = {
    rank: format_html('<svg class="face"><use href="#{}"/></svg>', court)
    for rank, court in {"J": "jack", "Q": "queen", "K": "king"}.items()
}


@register.simple_tag
@lru_cache(maxsize=20_000)
def card(code: Card | None, look: str = "", key: int | str = "") -> SafeString:
    """Face down without a code. Under a new `key` it is a new element, and so is dealt in anew."""
    if not code:
        return format_html('<span class="card back {}"></span>', look)
    return format_html(
        '<span class="card suit-{0} {1}"{2} data-card="{3}" role="img" aria-label="{4}"><b>{5}</b>'
        '<svg><use href="#suit-{0}"/></svg><svg><use href="#suit-{0}"/></svg>{6}</span>',
        code[1].lower(),
        look,
        format_html(' id="card-{}-{}"', key, code) if key != "" else "",
        code,
        card_name(code),
        code[0].replace("T", "10"),
        _FACES.get(code[0], ""),
    )
