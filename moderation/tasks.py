from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from moderation import scanning
from moderation.models import Address

ADDRESSES_KEPT_FOR = timedelta(days=90)


@shared_task
def scan() -> None:
    scanning.scan()


@shared_task
def forget_addresses() -> None:
    Address.objects.filter(seen_on__lt=timezone.localdate() - ADDRESSES_KEPT_FOR).delete()
