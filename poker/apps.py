from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.core import checks


class PokerConfig(AppConfig):
    name = "poker"

    def ready(self) -> None:
        checks.register(no_bots_in_production, checks.Tags.security, deploy=True)


# English only: it is for operators.
def no_bots_in_production(**_: Any) -> list[checks.CheckMessage]:
    if not settings.CASINO_ALLOW_POKER_BOTS:
        return []
    message = "CASINO_ALLOW_POKER_BOTS is on, and bots are for development and testing."
    return [checks.Error(message, hint="Unset it, and serve without --bots.", id="poker.E001")]
