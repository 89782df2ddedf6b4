"""A database that was put back from a copy holds cards and seeds that players have since seen.

Each start stamps the database with where it lies. A stamp that no longer fits gives a copy away.
"""

# English only: it speaks to operators.

import logging
import os
import secrets
from pathlib import Path

from django.db import connection
from django.db.models import Q

from fairness.schemes import SCHEMES
from poker.models import STANDING, Stamp, Table
from poker.rules.room.commands import Reseed
from poker.storage import StorageError
from poker.tables.change import changing

logger = logging.getLogger(__name__)

# `pg_restore` makes new tables, and a recovery from the log begins a new timeline.
POSTGRESQL_PLACE = """
SELECT concat_ws(
    ' ',
    (pg_control_system()).system_identifier,
    greatest(
        (pg_control_checkpoint()).timeline_id, (pg_control_recovery()).min_recovery_end_timeline
    ),
    (SELECT oid FROM pg_database WHERE datname = current_database()),
    %s::regclass::oid
)
"""


def recover_if_restored() -> None:
    """Call before serving. If it is cut short, the next start does it all again."""
    if Stamp.objects.exclude(place=_place()).exists():
        voided = reseed_every_table()
        message = "The database is a copy. Every table has new seeds, and %d hand(s) are void"
        logger.warning(message, voided)
    _stamp()


def note_stop() -> None:
    """A site is stopped to be restored, perhaps from a copy of SQLite's file made in this run."""
    if connection.vendor == "sqlite" and Stamp.objects.filter(place=_place()).exists():
        _stamp()


def _stamp() -> None:
    if connection.vendor == "sqlite":
        # So that a copy of the file alone, from before now, will not fit either.
        Stamp.objects.all().delete()
        _witness().write_text("Ganbate tells by this file's age whether the folder is a copy.\n")
        sync_to_disk(_witness())
    Stamp.objects.update_or_create(pk=1, defaults={"place": _place()})


def reseed_every_table() -> int:
    """Returns how many hands it voided. Staff can reopen a closed table, so those count too."""
    voided = 0
    may_deal = Table.objects.filter(STANDING | ~Q(status="closed"))
    for table_id, scheme in list(may_deal.values_list("pk", "scheme")):
        try:
            with changing(table_id) as change:
                voided += change.state.live_deal is not None
                change.apply(Reseed(SCHEMES[scheme].new_secret(secrets.token_bytes)))
                # A page that stayed open ignores versions up to the one that it had reached.
                table, milliseconds = change.table, int(change.now.timestamp() * 1000)
                table.version = max(table.version, milliseconds)
        except StorageError:
            logger.critical("Table %s cannot be read, and keeps its seeds", table_id)
    return voided


def _place() -> str:
    if connection.vendor == "sqlite":
        # No program that copies a file can keep the time of its last change of status.
        return str(_witness().stat().st_ctime_ns) if _witness().exists() else ""
    with connection.cursor() as cursor:
        cursor.execute(POSTGRESQL_PLACE, [Stamp._meta.db_table])
        return str(cursor.fetchone()[0])


def _witness() -> Path:
    return Path(connection.settings_dict["NAME"]).with_name("last_start")


def sync_to_disk(path: Path) -> None:
    """Of a file or a folder."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
