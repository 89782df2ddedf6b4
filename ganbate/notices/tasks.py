from celery import shared_task

from ganbate.notices import inbox


@shared_task
def forget_notices() -> None:
    inbox.forget_old()
