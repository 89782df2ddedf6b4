import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command

from ganbate import backups
from ganbate.serving import preflight
from poker.models import Stamp


class Command(BaseCommand):
    help = "Put a backup in place of an embedded site that is stopped. What it replaces is kept."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, nargs="?", help="leave it out to list the backups")

    def handle(self, *args: Any, folder: Path | None, **_: Any) -> None:
        if settings.SERVICE_URLS:
            raise CommandError("This is for embedded mode. Restore PostgreSQL with pg_restore.")
        if folder is None:
            found = "\n".join(map(str, backups.daily()))
            none = f"{settings.GANBATE_BACKUP_DIR} has no daily ones."
            raise CommandError(f"Name the backup's folder.\n{found or none}")
        if settings.DATA_DIR.is_dir() and settings.DATA_DIR.stat().st_uid != os.geteuid():
            why = "or the site could not open what is restored"
            raise CommandError(f"Run this as the user who owns {settings.DATA_DIR}, {why}.")
        # It holds the data folder as `serve` does, so neither can start while the other runs.
        preflight.check_services()
        try:
            kept = backups.put_back(folder)
        except backups.BackupError as error:
            raise CommandError(error) from error
        if kept:
            self.stdout.write(f"The site as it was is kept in {kept}. Restore that to undo this.")
        # A backup of an earlier release has no stamp to give it away.
        call_command("migrate", interactive=False, verbosity=0)
        Stamp.objects.update_or_create(pk=1, defaults={"place": backups.COPIED})
        self.stdout.write(
            f"{folder} is restored to {settings.DATA_DIR}. "
            "When the site starts, it voids the hands in play and draws new seeds."
        )
