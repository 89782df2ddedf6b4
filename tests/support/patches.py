"""A page's end of the table's socket, for tests and benchmarks."""

from typing import Any

import msgspec

from poker.felt.live.patches import CUT, Patch


def applied(old_html: str, patch: Patch) -> str:
    old = old_html.split(CUT)
    return CUT.join(e if isinstance(e, str) else CUT.join(old[e[0] : e[1]]) for e in patch)


class Patcher:
    """Makes one socket's frames whole, with `html` in place of `patches`."""

    def __init__(self) -> None:
        self.pieces = ["", "", ""]

    def __call__(self, text: str | bytes) -> dict[str, Any]:
        frame = msgspec.json.decode(text, type=dict[str, Any])
        if "patches" in frame:
            self.pieces = list(map(applied, self.pieces, frame.pop("patches")))
            frame["html"] = "".join(self.pieces)
        return frame
