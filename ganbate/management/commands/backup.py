from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from ganbate import backups


class Command(BaseCommand):
    help = "Copy an embedded site, even a running one, to a new folder that is a whole data folder."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, help="it must not exist yet")

    def handle(self, *args: Any, folder: Path, **_: Any) -> None:
        if settings.SERVICE_URLS:
            raise CommandError("This is for embedded mode. Back PostgreSQL up with pg_dump.")
        try:
            backups.make(folder)
        except backups.BackupError as error:
            raise CommandError(error) from error
        self.stdout.write(f"The site is copied to {folder}.")
