from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from poker import audit
from poker.models import Hand, Table
from wallet.models import Account


class Command(BaseCommand):
    help = "Check the books and replay every stored hand. Safe while the site is running."

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            found = audit.run()
        except DatabaseError as error:
            reason = str(error).partition("\n")[0]
            raise CommandError(f"Cannot read the database; has `serve` run? {reason}") from error
        if found:
            self.stdout.write("\n".join(found))
            raise CommandError(f"The audit found {len(found)} fault(s).")
        accounts, tables, hands = (model.objects.count() for model in (Account, Table, Hand))
        self.stdout.write(f"Clean: {accounts} accounts, {tables} tables and {hands} hands agree.")
