from datetime import timedelta
from functools import cache

from django.conf import settings
from django.core.signals import setting_changed

from poker.rules.room.house_rules import Timings


@cache
def timings() -> Timings:
    """This site's durations, for the rules."""
    return Timings(
        action=timedelta(seconds=settings.POKER_ACTION_SECONDS),
        time_bank=timedelta(seconds=settings.POKER_TIME_BANK_SECONDS),
        time_bank_chunk=timedelta(seconds=settings.POKER_TIME_BANK_CHUNK_SECONDS),
        next_hand=timedelta(seconds=settings.POKER_NEXT_HAND_SECONDS),
        away=timedelta(seconds=settings.POKER_AWAY_SECONDS),
        idle_cash_out=timedelta(seconds=settings.POKER_IDLE_CASHOUT_SECONDS),
        level=timedelta(seconds=settings.POKER_LEVEL_SECONDS),
    )


setting_changed.connect(lambda **_: timings.cache_clear(), weak=False)
