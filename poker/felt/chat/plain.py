"""What a player typed, as one line that cannot disguise itself or spill over its neighbours."""

import unicodedata

import regex

# Emoji, Persian and the Indic scripts need these two. Other format characters reorder or hide text.
JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"
# Letters and symbols by their category, which draw nothing.
BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
# Enough for any script. More only build a tower over the lines above.
MOST_MARKS = 4


def plain(typed: str) -> str:
    """Empty if nothing in it can be seen."""
    kept, marks = [], 0
    # Normalising sorts each run of marks, in quadratic time.
    typed = regex.sub(r"(\p{M}{30})\p{M}+", r"\1", typed)
    for character in unicodedata.normalize("NFC", typed):
        kind = unicodedata.category(character)
        if character.isspace() or character in BLANKS:
            kept.append(" ")
        elif _is_attached(character):
            marks += 1
            if marks <= MOST_MARKS:
                kept.append(character)
        elif kind not in ("Cc", "Cf", "Cs"):
            kept.append(character)
            marks = 0
    line = " ".join("".join(kept).split())
    return "" if all(each == " " or _is_attached(each) for each in line) else line


def _is_attached(character: str) -> bool:
    return character in JOINERS or unicodedata.category(character) in ("Mn", "Me")
