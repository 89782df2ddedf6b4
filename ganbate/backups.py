"""Copies of an embedded site: making one, making one each day, and putting one back.

A backup is a folder, and is itself a whole data folder.
"""

# English only: it speaks to operators.

import logging
import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import transaction
from django.db.migrations.loader import MigrationLoader
from django.urls import reverse
from django.utils import timezone
from humanize import naturalsize

from ganbate.notices import staff
from ganbate.site.models import Backup
from poker.models import Stamp, Table
from poker.tables.restores import sync_to_disk

logger = logging.getLogger(__name__)

DATABASE, KEY = "ganbate.sqlite3", "secret_key"
# SQLite keeps a database's latest changes beside it, and an index to those.
LOG, INDEX = f"{DATABASE}-wal", f"{DATABASE}-shm"
# A copy has this name until it is whole, so that one cut short cannot pass for a backup.
DRAFT = "unfinished"
# No site's place is this, so one that starts on it voids its live hands and draws new seeds.
COPIED = "a backup"
DAILY = "daily-%Y-%m-%d-%H%M%S"
EVERY, RETRY_AFTER = timedelta(days=1), timedelta(hours=1)
# A backup must never be what fills the disk under the site.
ROOM_TO_SPARE = 100 * 10**6


class BackupError(Exception):
    """It reads as a sentence."""


def make(folder: Path) -> None:
    """Copies the site, which may be running, to a folder that does not exist yet."""
    if not (settings.DATA_DIR / DATABASE).is_file():
        raise BackupError(f"There is no site in {settings.DATA_DIR}. Set GANBATE_DATA_DIR.")
    try:
        folder.mkdir(mode=0o700, parents=True)
    except OSError as error:
        raise BackupError(f"Cannot make the folder {folder}: {error.strerror}.") from error
    try:
        _copy_site(settings.DATA_DIR, folder)
    except (OSError, sqlite3.Error) as error:
        shutil.rmtree(folder, ignore_errors=True)
        raise BackupError(f"Cannot copy the site to {folder}: {error}.") from error


def _copy_site(source: Path, folder: Path) -> None:
    needed = sum(_size(source / name) for name in (DATABASE, LOG)) + ROOM_TO_SPARE
    if (free := shutil.disk_usage(folder).free) < needed:
        raise OSError(f"the disk has {naturalsize(free)} free, and needs {naturalsize(needed)}")
    if (source / KEY).exists():
        shutil.copy(source / KEY, folder)
    draft = folder / DRAFT
    # One read transaction, which in WAL mode holds up no player.
    address = f"{(source / DATABASE).absolute().as_uri()}?mode=ro"
    with closing(sqlite3.connect(address, uri=True)) as original:
        if not _has_table(original, Table._meta.db_table):
            raise sqlite3.DatabaseError(f"{source / DATABASE} holds no site")
        original.execute("VACUUM INTO ?", [str(draft.absolute())])
    with closing(sqlite3.connect(draft)) as made, made:
        _check(made)
        # So that it is known for a copy even in the folder that it came from. Old sites have none.
        if _has_table(made, Stamp._meta.db_table):
            made.execute(f"UPDATE {Stamp._meta.db_table} SET place = ?", [COPIED])
    for path in folder.iterdir():
        sync_to_disk(path)
    draft.rename(folder / DATABASE)
    sync_to_disk(folder)


def _check(copy: sqlite3.Connection) -> None:
    """Reads every page, index and reference."""
    if (found := copy.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
        raise sqlite3.DatabaseError(f"the copy is damaged ({' '.join(found.split())})")
    if orphan := copy.execute("PRAGMA foreign_key_check").fetchone():
        raise sqlite3.DatabaseError(f"a row of {orphan[0]} refers to a missing one of {orphan[2]}")


def _has_table(database: sqlite3.Connection, name: str) -> bool:
    return bool(database.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [name]).fetchone())


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


# Each day


def are_daily() -> bool:
    return bool(settings.GANBATE_BACKUPS_KEPT) and not settings.SERVICE_URLS


def daily() -> dict[Path, datetime]:
    """The whole ones, oldest first. They are read from the disk, which a restore leaves alone."""
    return {path: at for path, at in _named_as_daily().items() if (path / DATABASE).is_file()}


def _named_as_daily() -> dict[Path, datetime]:
    found = {}
    for path in sorted(settings.GANBATE_BACKUP_DIR.glob("daily-*")):
        with suppress(ValueError):
            found[path] = datetime.strptime(path.name, DAILY).replace(tzinfo=UTC)
    return found


def make_if_due() -> None:
    if not are_daily():
        return
    now, last = timezone.now(), Backup.objects.last()
    was_failing = bool(last and last.fault)
    if last and last.fault and abs(now - last.at) < RETRY_AFTER:
        return
    folder, fault = settings.GANBATE_BACKUP_DIR / now.strftime(DAILY), ""
    try:
        if not was_failing and any(abs(now - at) < EVERY for at in daily().values()):
            return
        _make_daily(folder)
    except (BackupError, OSError) as error:
        logger.critical("The daily backup failed. %s", fault := str(error))
    with transaction.atomic():
        Backup.objects.create(at=now, folder=str(folder), fault=fault)
        if not fault:
            staff.call_off("backup")
        elif not was_failing:
            operators = staff.who_may("venue.view_backup")
            staff.alert(operators, "backup_failed", reverse("admin:index"), "backup")


def _make_daily(folder: Path) -> None:
    """An old backup goes only once a new one has passed its check."""
    earlier = list(daily())
    for cut_short in filter(_was_cut_short, _named_as_daily()):
        shutil.rmtree(cut_short)
    make(folder)
    for old in earlier[::-1][settings.GANBATE_BACKUPS_KEPT - 1 :]:
        shutil.rmtree(old)


def _was_cut_short(folder: Path) -> bool:
    """Not one whose database the operator has compressed or encrypted."""
    return all(path.name == KEY or path.name.startswith(DRAFT) for path in folder.iterdir())


# Restoring


def put_back(folder: Path) -> Path | None:
    """The site must be stopped. Returns where the one that it replaced is kept, if there was one.

    Nothing of the site is touched until the backup has been copied beside it and checked.
    """
    data = settings.DATA_DIR
    try:
        if not (folder / DATABASE).is_file():
            raise BackupError(f"{folder} is not a backup, which is a folder that holds {DATABASE}.")
        if folder.samefile(data):
            raise BackupError(f"{folder} is the site's own data folder. Name a backup.")
        with TemporaryDirectory(prefix="restoring-", dir=data) as name:
            _copy_site(folder, ready := Path(name))
            _require_known_release(ready / DATABASE)
            kept = _keep_present_site() if (data / DATABASE).exists() else None
            # SQLite would apply the old site's log to the restored database.
            for stale in (LOG, INDEX):
                (data / stale).unlink(missing_ok=True)
            sync_to_disk(data)
            for path in sorted(ready.iterdir()):
                path.replace(data / path.name)
            sync_to_disk(data)
    except (OSError, sqlite3.Error) as error:
        raise BackupError(f"Cannot restore {folder}: {error}.") from error
    return kept


def _require_known_release(database: Path) -> None:
    with closing(sqlite3.connect(database)) as copy:
        applied = set(copy.execute("SELECT app, name FROM django_migrations"))
    if applied - MigrationLoader(None).disk_migrations.keys():
        raise BackupError("That backup was made by a newer release. Upgrade Ganbate first.")


def _keep_present_site() -> Path:
    """Byte for byte, since it may be too damaged for SQLite to copy."""
    data: Path = settings.DATA_DIR
    kept = data / "replaced" / f"{timezone.now():%Y-%m-%d-%H%M%S-%f}"
    kept.mkdir(mode=0o700, parents=True)
    try:
        for name in (KEY, LOG, DATABASE):
            if (data / name).exists():
                sync_to_disk(Path(shutil.copy(data / name, kept)))
    except OSError:
        shutil.rmtree(kept)
        raise
    for each in (kept, kept.parent):
        sync_to_disk(each)
    return kept
