from typing import Any

from django.core.management import BaseCommand

from poker.tables import restores


class Command(BaseCommand):
    help = "Void every hand in play and draw new seeds, for when others may have seen them."

    def handle(self, *args: Any, **options: Any) -> None:
        voided = restores.reseed_every_table()
        self.stdout.write(f"Every table has new seeds, and {voided} hand(s) are void.")
