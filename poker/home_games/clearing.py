"""Deleting games and guests that came to nothing, so that strangers cannot fill the database."""

from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import ProtectedError
from django.utils import timezone

from ganbate.accounts.models import User
from poker.models import PUBLIC, Table

KEPT_FOR = timedelta(days=1)
AT_A_TIME = 500


def clear_away() -> None:
    long_ago = timezone.now() - KEPT_FOR
    unplayed = Table.objects.filter(~PUBLIC, closed_at__lt=long_ago, hands=None)
    for table in unplayed.defer("state").order_by("-closed_at")[:AT_A_TIME]:
        # What staff have a case about is protected, and stays.
        with suppress(ProtectedError), transaction.atomic():
            escrow = table.escrow
            table.delete()
            escrow.delete()
    idle = User.objects.filter(is_guest=True, date_joined__lt=long_ago, results=None)
    for guest in idle.filter(memberships=None).order_by("-pk")[:AT_A_TIME]:
        with suppress(ProtectedError):
            guest.delete()
