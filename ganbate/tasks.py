from celery import shared_task

from ganbate import backups


@shared_task
def back_up() -> None:
    backups.make_if_due()
