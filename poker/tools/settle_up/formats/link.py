"""A sheet as the fragment of an address: PREFIX, then its JSON, deflated, in URL-safe base64."""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import suppress
from urllib.parse import unquote

import msgspec

from poker.tools.settle_up.formats.problems import FormatError
from poker.tools.settle_up.formats.sheet import Sheet

PREFIX = "game=1."
# Room for the largest sheet, even if none of it can be deflated. Escapes are slow to undo.
MOST_UNPACKED, LONGEST, MOST_ESCAPES = 600_000, 820_000, 30_000


def pack(sheet: Sheet) -> str:
    entries = tuple(entry for entry in sheet.entries if not entry.is_blank)
    packed = zlib.compress(msgspec.json.encode([sheet.direct, entries]))
    return PREFIX + urlsafe_b64encode(packed).decode().rstrip("=") if entries else ""


def unpack(fragment: str) -> Sheet:
    """A chat may add a full stop or a bracket, so nothing after zlib's checksum is read."""
    fits = len(fragment) <= LONGEST and fragment.count("%") <= MOST_ESCAPES
    if fits and (found := re.match(rf"{re.escape(PREFIX)}([\w-]+)", unquote(fragment), re.ASCII)):
        with suppress(ValueError, zlib.error, msgspec.DecodeError):
            unpacker = zlib.decompressobj()
            text = unpacker.decompress(urlsafe_b64decode(found[1] + "=="), MOST_UNPACKED)
            if unpacker.eof:
                direct, entries = msgspec.json.decode(text, type=tuple[bool, list[list[str]]])
                return msgspec.convert({"entries": entries, "direct": direct}, Sheet)
    raise FormatError("This link is cut short or damaged. Ask for it again, and copy all of it.")
