"""Table states and hand records as JSON text, each under a format number."""

import msgspec

from ganbate.refusals import RefusalError
from poker.history.record import HandRecord
from poker.room.state import Spec, TableState

STATE_FORMAT = 1
RECORD_FORMAT = 1


class StorageError(RefusalError):
    """Stored text that this release cannot read. As a string it says why, for staff."""

    status = 503

    def __init__(self, reason: str) -> None:
        super().__init__("unreadable", "Staff need to look at this table. Nothing is lost.")
        self.args = (reason,)


def dump_state(state: TableState) -> str:
    fields = msgspec.to_builtins(state)
    # The table's own columns hold this.
    del fields["spec"]
    return _dump(fields, STATE_FORMAT)


def load_state(text: str, spec: Spec) -> TableState:
    try:
        fields = _load(text, STATE_FORMAT) | {"spec": msgspec.to_builtins(spec)}
        return msgspec.convert(fields, TableState, str_keys=True)
    except msgspec.MsgspecError as error:
        raise StorageError(f"the stored state is damaged: {error}") from None


def dump_record(record: HandRecord) -> str:
    return _dump(msgspec.to_builtins(record), RECORD_FORMAT)


def load_record(text: str) -> HandRecord:
    try:
        return msgspec.convert(_load(text, RECORD_FORMAT), HandRecord)
    except msgspec.MsgspecError as error:
        raise StorageError(f"the stored hand is damaged: {error}") from None


def _dump(fields: dict[str, object], number: int) -> str:
    return msgspec.json.encode({"format": number} | fields).decode()


def _load(text: str, number: int) -> dict[str, object]:
    fields = msgspec.json.decode(text, type=dict[str, object])
    if (found := fields.get("format")) != number:
        raise StorageError(f"it is stored in format {found}, and this release reads {number}")
    return fields
