"""Players' names."""

import re
import unicodedata

MAX_LENGTH = 60

# Terminal colours, controls, lone surrogates, invisible spaces, and marks that reverse text.
_UNSEEN = re.compile(
    "\x1b\\[[0-9;]*m|"
    "[\x00-\x1f\x7f-\x9f\ud800-\udfff\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]"
)


def tidy(name: str) -> str:
    """Cut well past the limit, since normalising a long run of accents takes quadratic time."""
    visible = _UNSEEN.sub("", " ".join(name.split()))[: 4 * MAX_LENGTH]
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def identity(name: str) -> str:
    """Two names with the same identity could not be told apart in a list of payments."""
    return tidy(name).casefold()
