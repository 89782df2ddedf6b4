"""States of tables and tournaments, and hand records, as JSON text under a format number."""

from copy import copy
from dataclasses import replace
from typing import Any

import msgspec

from ganbate.base.refusals import RefusalError
from poker.rules.history.record import HandRecord
from poker.rules.room.state import Spec, TableState
from poker.rules.tournament.state import TournamentState
from wallet.amounts import Unit

STATE_FORMAT = 1
RECORD_FORMAT = 1
TOURNAMENT_FORMAT = 1
_LEFT_OUT: Any = msgspec.UNSET


class StorageError(RefusalError):
    """Stored text that this release cannot read. As a string it says why, for staff."""

    status = 503

    def __init__(self, reason: str) -> None:
        super().__init__("unreadable", "Staff need to look at this table. Nothing is lost.")
        self.args = (reason,)


def dump_state(state: TableState) -> str:
    # The table's own columns hold the spec.
    stored = copy(state)
    stored.spec = _LEFT_OUT
    return _dump(stored, STATE_FORMAT)


def load_state(text: str, spec: Spec) -> TableState:
    try:
        _require_format(text, STATE_FORMAT)
        whole = f'{{"spec":{msgspec.json.encode(spec).decode()},{_upgraded(text).lstrip()[1:]}'
        state = msgspec.json.decode(whole, type=TableState)
    except msgspec.MsgspecError as error:
        raise StorageError(f"the stored state is damaged: {error}") from None
    state.last_hand = state.last_hand and _with_its_unit(state.last_hand)
    return state


def dump_record(record: HandRecord) -> str:
    return _dump(record, RECORD_FORMAT)


def load_record(text: str) -> HandRecord:
    try:
        _require_format(text, RECORD_FORMAT)
        return _with_its_unit(msgspec.json.decode(text, type=HandRecord))
    except msgspec.MsgspecError as error:
        raise StorageError(f"the stored hand is damaged: {error}") from None


def dump_tournament(state: TournamentState) -> str:
    return _dump(state, TOURNAMENT_FORMAT)


def load_tournament(text: str) -> TournamentState:
    try:
        _require_format(text, TOURNAMENT_FORMAT)
        return msgspec.json.decode(text, type=TournamentState)
    except msgspec.MsgspecError as error:
        raise StorageError(f"the stored tournament is damaged: {error}") from None


def _upgraded(state: str) -> str:
    """The second release's fields as today's. No text matches a key, as its quotes are escaped."""
    state = state.replace('"briefing":', '"instructions":')
    if '"top_up_approver":' not in state:
        return state
    fields = msgspec.json.decode(state, type=dict[str, Any])
    fields["seats"] = msgspec.convert(fields.get("seats"), list[dict[str, Any]])
    for seat in fields["seats"]:
        if (approver := seat.pop("top_up_approver", "")) and (asked := seat.get("top_up_asked")):
            seat["approvals"] = [(asked, approver), *seat.get("approvals", ())]
            seat["top_up_asked"] = 0
    return msgspec.json.encode(fields).decode()


def _with_its_unit(record: HandRecord) -> HandRecord:
    """The first release stored none, and a Sit & Go's hand would take the default of Coins."""
    is_unstated = record.tournament is not None and record.unit is Unit.COINS
    return replace(record, unit=Unit.CHIPS) if is_unstated else record


def _dump(value: object, number: int) -> str:
    return f'{{"format":{number},{msgspec.json.encode(value).decode()[1:]}'


def _require_format(text: str, number: int) -> None:
    if text.startswith(f'{{"format":{number},'):
        return
    if (found := msgspec.json.decode(text, type=dict[str, object]).get("format")) != number:
        raise StorageError(f"it is stored in format {found}, and this release reads {number}")
