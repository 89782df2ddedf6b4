"""A player's command, by POST or up the socket."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _

from ganbate.accounts.models import User
from ganbate.base import metrics
from ganbate.base.http import require_valid
from ganbate.base.refusals import NotFoundError
from poker.felt.forms import COMMAND_FORMS
from poker.tables import entry, players
from poker.tables.change import Change, Saved, change_from_memory, changing


def perform(
    table_id: UUID, user: User, name: str, fields: Mapping[str, Any], known: Saved | None = None
) -> Change:
    """Returns the saved change, or raises RefusalError having changed nothing."""
    if name not in COMMAND_FORMS:
        message = _("The commands are: {names}.").format(names=", ".join(COMMAND_FORMS))
        raise NotFoundError("no_such_command", message)

    def carry_out(change: Change) -> None:
        person = entry.person_at(change, user)
        require_valid(form := COMMAND_FORMS[name](fields, change.table.game.chips.unit))
        players.carry_out(change, user.pk, form.command(person))

    with metrics.COMMAND_SECONDS.time():
        if not (known and (change := change_from_memory(known, carry_out))):
            with changing(table_id) as change:
                carry_out(change)
    return change
