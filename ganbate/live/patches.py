"""Sending a socket only what has changed. `static/site/live.js` is the other end.

HTML is cut into parts where two tags meet. A patch lists the new HTML's parts in order: each is
a text, or the start and the end of a run of parts that the socket has already.
"""

from functools import lru_cache
from typing import TypeAlias

# The subprotocol that a socket must name. A new form needs a new name, for open pages' sake.
PROTOCOL = "feeds.1"
CUT = "><"
# A shorter part, such as a closing tag, is found all over, and so is no place to start a run.
LEAST_TO_LOOK_UP = 16

Patch: TypeAlias = list[str | list[int]]


# All of a table's sockets need the same patch of its public HTML, one after the other.
@lru_cache(maxsize=32)
def between(old_html: str, new_html: str) -> Patch:
    if not old_html:
        return [new_html]
    old = old_html.split(CUT)
    found_at = dict(zip(old, range(len(old)), strict=True))
    patch: Patch = []
    # The run that is being matched is `old[start:at]`. Past the last part, nothing matches.
    start = at = 0
    end = len(old)
    old.append(CUT)
    for part in new_html.split(CUT):
        if old[at] == part:
            at += 1
            continue
        if start < at:
            patch.append([start, at])
        if len(part) >= LEAST_TO_LOOK_UP and part in found_at:
            start = found_at[part]
            at = start + 1
        else:
            patch.append(part)
            start = at = end
    return [*patch, [start, at]] if start < at else patch
