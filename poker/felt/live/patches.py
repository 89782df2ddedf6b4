"""Sending a socket only what has changed. `static/poker/felt/patches.js` is the other end.

HTML is cut into parts where two tags meet. A patch lists the new HTML's parts in order: each is
a text, or the start and the end of a run of parts that the socket has already.
"""

from typing import TypeAlias

# A socket asks for patches by this subprotocol.
PROTOCOL = "patches"
CUT = "><"
# A shorter part, such as a closing tag, is found all over, and so is no place to start a run.
LEAST_TO_LOOK_UP = 16

Patch: TypeAlias = list[str | list[int]]


def between(old: list[str], new: list[str]) -> Patch:
    found_at = dict(zip(old, range(len(old)), strict=True))
    patch: Patch = []
    run, end = [0, len(old)], len(old)
    for part in new:
        if run[1] < end and old[run[1]] == part:
            run[1] += 1
        elif len(part) >= LEAST_TO_LOOK_UP and part in found_at:
            patch.append(run := [found_at[part], found_at[part] + 1])
        else:
            patch.append(part)
            run = [0, end]
    return patch


def applied(old: list[str], patch: Patch) -> list[str]:
    parts: list[str] = []
    for each in patch:
        parts += [each] if isinstance(each, str) else old[each[0] : each[1]]
    return parts
