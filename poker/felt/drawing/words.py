"""Phrases as the felt shows them. Each snapshot repeats most, so they are kept, by language.

`language` must be the one that is active. Asking for it costs more than finding the words.
"""

from functools import lru_cache

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.text import capfirst
from django.utils.translation import gettext

from ganbate.base import wording
from ganbate.base.phrases import Text
from poker.felt.drawing.figures import Figures


@lru_cache(maxsize=8_000)
def plain(said: Text, language: str) -> str:
    return str(said)


@lru_cache(maxsize=2_000)
def title(said: Text, language: str) -> str:
    """For a name that stands by itself."""
    return capfirst(str(said))


@lru_cache(maxsize=8_000)
def in_html(said: Text, figures: Figures, language: str) -> SafeString:
    """Its amounts follow the viewer's preference for big blinds."""
    return wording.in_html(said, player=bdi, **{figures.unit.value: figures.in_html})


@lru_cache(maxsize=200)
def in_whole_words(name: str) -> SafeString:
    """So that "Hi-Lo" is not broken at its hyphen. `spaceless` would drop a plain space."""
    return format_html_join(SafeString("&#32;"), '<span class="word">{}</span>', zip(name.split()))


@lru_cache(maxsize=8_000)
def bdi(name: str) -> SafeString:
    return format_html("<bdi>{}</bdi>", name)


@lru_cache(maxsize=2_000)
def as_sentence(line: str, language: str) -> str:
    # Translators: a line of the dealer log, with the full stop that a screen reader needs.
    return gettext("{line}.").format(line=line)
