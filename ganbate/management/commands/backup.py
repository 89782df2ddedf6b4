import sqlite3
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from shutil import copy, rmtree
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from poker.models import Stamp, Table
from poker.tables.restores import sync_to_disk

STAMPS = Stamp._meta.db_table


class Command(BaseCommand):
    help = "Copy an embedded site, even a running one, to a new folder that is a whole data folder."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, help="it must not exist yet")

    def handle(self, *args: Any, folder: Path, **_: Any) -> None:
        if settings.SERVICE_URLS:
            raise CommandError("This is for embedded mode. Back PostgreSQL up with pg_dump.")
        database = Path(settings.DATABASES["default"]["NAME"])
        if not database.is_file():
            raise CommandError(f"There is no site in {settings.DATA_DIR}. Set GANBATE_DATA_DIR.")
        try:
            folder.mkdir(mode=0o700, parents=True)
        except OSError as error:
            raise CommandError(f"Cannot make the folder {folder}: {error.strerror}.") from error
        try:
            _copy_site(database, folder)
        except (OSError, sqlite3.Error) as error:
            rmtree(folder)
            raise CommandError(f"Cannot copy the site to {folder}: {error}.") from error
        self.stdout.write(f"The site is copied to {folder}.")


def _copy_site(database: Path, folder: Path) -> None:
    if (key := settings.DATA_DIR / "secret_key").exists():
        copy(key, folder)
    # Under another name until it is whole, so that a copy cut short cannot pass for a backup.
    draft = folder / "unfinished"
    # One read transaction, which in WAL mode holds up no player.
    with closing(sqlite3.connect(database)) as source:
        if not _has_table(source, Table._meta.db_table):
            raise sqlite3.DatabaseError(f"{database} holds no site")
        source.execute("VACUUM INTO ?", [str(draft.absolute())])
    # So that it is known for a copy even in the folder that it came from. Older sites have none.
    with closing(sqlite3.connect(draft)) as made, made:
        if _has_table(made, STAMPS):
            made.execute(f"UPDATE {STAMPS} SET place = 'a backup'")
    for path in folder.iterdir():
        sync_to_disk(path)
    draft.rename(folder / database.name)
    sync_to_disk(folder)


def _has_table(database: sqlite3.Connection, name: str) -> bool:
    return bool(database.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [name]).fetchone())
