"""Reading the text files that people give to commands."""

import codecs
from pathlib import Path


class UnreadableError(Exception):
    pass


def read_text(path: Path) -> str:
    """UTF-8, or what Windows programs write instead, with line ends made plain."""
    try:
        raw = path.read_bytes()
    except OSError as error:
        raise UnreadableError(error.strerror) from error
    is_wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ["utf-16"] if is_wide else ["utf-8-sig", "cp1252"]:
        try:
            text = raw.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise UnreadableError("it is not text in UTF-8, UTF-16 or Windows-1252")
