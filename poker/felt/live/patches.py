"""Sending a socket only what has changed. `static/poker/felt/patches.js` is the other end.

HTML is cut into parts at each element that has an id. A patch lists the new HTML's parts in order:
each is a text, or the start and the end of a run of parts that the socket has already.
"""

from typing import TypeAlias

# A socket asks for patches by this subprotocol.
PROTOCOL = "patches"
CUT = ' id="'

Patch: TypeAlias = list[str | list[int]]


def between(old: list[str], new: list[str]) -> Patch:
    found_at = {part: k for k, part in enumerate(old)}
    patch: Patch = []
    run: list[int] = []
    for part in new:
        if (k := found_at.get(part)) is None:
            patch.append(part)
            run = []
        elif run and run[1] == k:
            run[1] += 1
        else:
            patch.append(run := [k, k + 1])
    return patch


def applied(old: list[str], patch: Patch) -> list[str]:
    runs = ([each] if isinstance(each, str) else old[each[0] : each[1]] for each in patch)
    return [part for run in runs for part in run]
