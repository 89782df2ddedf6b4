"""A sheet as the fragment of an address, which browsers keep out of requests and so out of logs.

It is `game=1.` and then JSON, deflated with zlib's checksum, in URL-safe base64.
"""

import json
import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import astuple
from urllib.parse import unquote

import msgspec

from poker.tools.settle_up.arithmetic.game import MAX_PLAYERS
from poker.tools.settle_up.formats.sheet import Entry, Sheet

PREFIX = "game=1."
# Room for a sheet of the largest size, even if none of it can be deflated.
MOST_UNPACKED = 600_000
LONGEST = 820_000
# A link needs none, but a mail program may add some, and each is slow to undo.
MOST_ESCAPES = 30_000

_ADDRESS = re.compile(r"\S*?#(game=\S*)")
_Packed = tuple[bool, list[tuple[str, str, str, str]]]


class LinkError(ValueError):
    def __init__(self) -> None:
        super().__init__("This link is cut short or damaged. Ask for it again, and copy all of it.")


def pack(sheet: Sheet) -> str:
    """Nothing, for a sheet with nothing on it."""
    if not (entries := [astuple(entry) for entry in sheet.entries if not entry.is_blank]):
        return ""
    text = json.dumps([sheet.direct, entries], ensure_ascii=False, separators=(",", ":"))
    packed = zlib.compress(text.encode(errors="replace"))
    return PREFIX + urlsafe_b64encode(packed).decode().rstrip("=")


def unpack(fragment: str) -> Sheet:
    if len(fragment) > LONGEST or fragment.count("%") > MOST_ESCAPES:
        raise LinkError
    # A chat may add a full stop or a bracket. Nothing after the checksum is read.
    if not (found := re.match(rf"{re.escape(PREFIX)}([\w-]+)", unquote(fragment), re.ASCII)):
        raise LinkError
    unpacker = zlib.decompressobj()
    try:
        text = unpacker.decompress(urlsafe_b64decode(found[1] + "=="), MOST_UNPACKED)
        direct, rows = msgspec.json.decode(text, type=_Packed)
    except (ValueError, zlib.error, msgspec.DecodeError) as error:
        raise LinkError from error
    entries = tuple(Entry(*row) for row in rows[: MAX_PLAYERS + 1])
    if not unpacker.eof or len(entries) > MAX_PLAYERS or not all(e.fits for e in entries):
        raise LinkError
    return Sheet(entries, direct)


def fragment_of(text: str) -> str | None:
    """Where all of the text is a share link."""
    found = _ADDRESS.fullmatch(text.strip()) if text.count("#") == 1 else None
    return found[1] if found else None
