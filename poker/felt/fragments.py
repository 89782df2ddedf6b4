"""The fragments that a snapshot is made of, which every action renders anew.

They are Jinja templates, which render several times as fast as Django's.
"""

import re
from functools import cache

from django.conf import settings
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from jinja2 import Environment, FileSystemLoader
from jinja2.ext import Extension

from ganbate.templatetags.cards import card
from poker.templatetags import poker
from wallet.templatetags import amounts


class _Unindent(Extension):
    """Drops line breaks and indentation, once, when a template is compiled."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"\n\s*", " ", re.sub(r"(?<=[>}])\n\s*(?=[<{])", "", source.strip()))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(settings.ASSETS_DIR / "templates"),
        extensions=[_Unindent],
        autoescape=True,
        auto_reload=False,
    )
    environment.filters |= amounts.register.filters | poker.register.filters
    environment.globals |= {"card": card, "url_of": cache(reverse)}
    return environment


def fragment(name: str, **context: object) -> SafeString:
    return mark_safe(_environment().get_template(f"poker/table/{name}.jinja").render(context))
