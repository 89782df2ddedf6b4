from celery import shared_task
from django.db.models import Count
from django.utils import timezone

from ganbate.notices.inbox import KEPT_FOR, MOST_KEPT, SUSPENDED, newest_first
from ganbate.notices.models import Notice


@shared_task
def forget_notices() -> None:
    passing = Notice.objects.exclude(kind=SUSPENDED)
    passing.filter(at__lt=timezone.now() - KEPT_FOR).delete()
    counted = Notice.objects.values("user").annotate(count=Count("pk"))
    for user_id in list(counted.filter(count__gt=MOST_KEPT).values_list("user", flat=True)):
        surplus = newest_first(user_id).values("pk")[MOST_KEPT:]
        passing.filter(pk__in=surplus).delete()
