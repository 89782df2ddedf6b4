"""Playing cards, for any page."""

from collections.abc import Iterable
from functools import cache, lru_cache

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from poker.rules.engine.cards import Card, card_name

register = template.Library()

_SUITS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_FACES = {
    rank: format_html('<svg class="face"><use href="#{}"/></svg>', court)
    for rank, court in {"J": "jack", "Q": "queen", "K": "king"}.items()
}


@register.simple_tag
def card(code: Card | None, look: str = "", key: int | str = "") -> SafeString:
    """Face down without a code. Under a new `key` it is a new element, and so is dealt in anew."""
    return card_in(get_language(), code, look, key)


def in_plain_text(cards: Iterable[Card]) -> str:
    return " ".join(code[0].replace("T", "10") + _SUITS[code[1]] for code in cards)


@cache
def name_of(code: Card, language: str) -> str:
    return str(card_name(code))


@lru_cache(maxsize=20_000)
def card_in(language: str, code: Card | None, look: str = "", key: int | str = "") -> SafeString:
    if not code:
        return format_html('<span class="card back {}"></span>', look)
    return format_html(
        '<span class="card suit-{0} {1}"{2} data-card="{3}" role="img" aria-label="{4}"><b>{5}</b>'
        '<svg><use href="#suit-{0}"/></svg><svg><use href="#suit-{0}"/></svg>{6}</span>',
        code[1].lower(),
        look,
        format_html(' id="card-{}-{}"', key, code) if key != "" else "",
        code,
        name_of(code, language),
        code[0].replace("T", "10"),
        _FACES.get(code[0], ""),
    )
