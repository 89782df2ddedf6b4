"""A player's command, from whichever direction it came."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from ganbate.accounts.models import User
from ganbate.base import metrics
from ganbate.base.http import require_valid
from ganbate.base.refusals import NotFoundError, RefusalError
from poker.clocks import presence
from poker.felt.forms import COMMAND_FORMS
from poker.rules.history.record import Person
from poker.tables.change import Change, changing


def perform(table_id: UUID, user: User, name: str, fields: Mapping[str, Any]) -> Change:
    """Returns the saved change, or raises RefusalError having changed nothing."""
    if name not in COMMAND_FORMS:
        raise NotFoundError("no_such_command", f"The commands are: {', '.join(COMMAND_FORMS)}.")
    with metrics.COMMAND_SECONDS.time(), changing(table_id) as change:
        presence.signal(table_id, user.pk)
        require_valid(form := COMMAND_FORMS[name](fields, change.table.game.chips.unit))
        if change.table.paused_at and not form.works_while_paused:
            raise RefusalError("paused", "This table is paused until staff have looked at it.")
        form.run(change, Person(user.pk, user.username))
    return change
