"""States of tables and tournaments, and hand records, as JSON text under a format number."""

import re
from copy import copy
from typing import Any, TypeVar

import msgspec

from ganbate.base.phrases import phrase
from ganbate.base.refusals import RefusalError
from poker.rules.history.record import HandRecord
from poker.rules.room.state import Spec, TableState
from poker.rules.tournament.state import TournamentState

T = TypeVar("T")

STATE_FORMAT = 1
RECORD_FORMAT = 1
TOURNAMENT_FORMAT = 1
_LEFT_OUT: Any = msgspec.UNSET


class StorageError(RefusalError):
    """Stored text that this release cannot read. As a string it says why, for staff."""

    status = 503

    def __init__(self, reason: str) -> None:
        super().__init__("unreadable")
        self.args = (reason,)


def dump_state(state: TableState) -> str:
    # The table's own columns hold the spec.
    stored = copy(state)
    stored.spec = _LEFT_OUT
    return _dump(stored, STATE_FORMAT)


def load_state(text: str, spec: Spec) -> TableState:
    opening = f'{{"spec":{msgspec.json.encode(spec).decode()},'
    return _load("state", text, STATE_FORMAT, TableState, opening)


def dump_record(record: HandRecord) -> str:
    return _dump(record, RECORD_FORMAT)


def load_record(text: str) -> HandRecord:
    return _load("hand", text, RECORD_FORMAT, HandRecord)


def dump_tournament(state: TournamentState) -> str:
    return _dump(state, TOURNAMENT_FORMAT)


def load_tournament(text: str) -> TournamentState:
    return _load("tournament", text, TOURNAMENT_FORMAT, TournamentState)


def _dump(value: object, number: int) -> str:
    return f'{{"format":{number},{msgspec.json.encode(value).decode()[1:]}'


# English only: staff read the reason.
def _load(what: str, text: str, number: int, kind: type[T], opening: str = "{") -> T:
    """`opening` takes the place of the first brace, to add fields that are not in the text."""
    try:
        if not text.startswith(f'{{"format":{number},'):
            found = msgspec.json.decode(text, type=dict[str, object]).get("format")
            if found != number:
                reads = f"this release reads {number}"
                raise StorageError(f"it is stored in format {found}, and {reads}")
        return msgspec.json.decode(_upgraded(text).replace("{", opening, 1), type=kind)
    except msgspec.MsgspecError as error:
        raise StorageError(f"the stored {what} is damaged: {error}") from None


def _upgraded(text: str) -> str:
    """An earlier release's fields as today's. No name matches a key, as its quotes are escaped."""
    if '"unit":' not in text:
        # The first release stored none, and a Sit & Go's hand would take the default of Coins.
        text = re.sub(r'"tournament": ?\d', r'"unit":"chips",\g<0>', text)
    text = text.replace('"briefing":', '"instructions":')
    if '"top_up_approver":' not in text:
        return text
    fields = msgspec.json.decode(text, type=dict[str, Any])
    fields["seats"] = msgspec.convert(fields.get("seats"), list[dict[str, Any]])
    for seat in fields["seats"]:
        if (approver := seat.pop("top_up_approver", "")) and (asked := seat.get("top_up_asked")):
            seat["approvals"] = [(asked, approver), *seat.get("approvals", ())]
            seat["top_up_asked"] = 0
        if (reason := seat.pop("dismissed_because", "")) and seat.get("dismissed_at"):
            seat["dismissed_because"] = phrase("seat_closed.stored", reason=reason)
    return msgspec.json.encode(fields).decode()
