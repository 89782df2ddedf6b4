"""A link that ends a sentence in a chat often arrives with the full stop or bracket after it."""

import unicodedata
from itertools import takewhile

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path
from django.utils.encoding import escape_uri_path

from ganbate.accounts import names
from ganbate.base.http import Responder


def mend_pasted_links(get_response: Responder) -> Responder:
    def respond(request: HttpRequest) -> HttpResponse:
        path = request.path_info
        meant = path[: len(path) - len([*takewhile(_is_stray, reversed(path))])]
        is_read = request.method in ("GET", "HEAD")
        if meant != path and is_read and is_valid_path(meant) and not _may_be_a_name(path):
            query = request.META.get("QUERY_STRING")
            return HttpResponseRedirect(escape_uri_path(meant) + (f"?{query}" if query else ""))
        return get_response(request)

    return respond


def _is_stray(character: str) -> bool:
    """Punctuation, a symbol, a space or an invisible mark, in any script, that no link ends in."""
    category = unicodedata.category(character)
    return character not in "/-_" and category.startswith(("P", "S", "Z", "Cf"))


def _may_be_a_name(path: str) -> bool:
    """`ann.` is another player than `ann`."""
    route = is_valid_path(path)
    return bool(route and names.ALLOWED.match(route.kwargs.get("name", "")))
