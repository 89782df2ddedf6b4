"""What a player typed, as one line that cannot disguise itself or spill over its neighbours."""

import unicodedata

import regex

# Emoji, Persian and the Indic scripts need these two. Other format characters reorder or hide text.
JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"
# Letters and symbols by their category, which draw nothing.
BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
# Enough for any script. More only build a tower over the lines above.
MOST_MARKS = 4
_ATTACHED = rf"[\p{{Mn}}\p{{Me}}{JOINERS}]"


def plain(typed: str) -> str:
    """Empty if nothing in it can be seen."""
    # Normalising sorts each run of marks, in quadratic time.
    line = unicodedata.normalize("NFC", regex.sub(r"(\p{M}{30})\p{M}+", r"\1", typed))
    line = " ".join(regex.sub(f"[{BLANKS}]", " ", line).split())
    line = regex.sub(rf"(?![{JOINERS}])[\p{{Cc}}\p{{Cf}}\p{{Cs}}]", "", line)
    line = regex.sub(f"({_ATTACHED}{{{MOST_MARKS}}}){_ATTACHED}+", r"\1", line)
    return " ".join(line.split()) if regex.sub(_ATTACHED, "", line).strip() else ""
