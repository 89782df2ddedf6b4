from celery import shared_task

from moderation import addresses, scanning


@shared_task
def scan() -> None:
    scanning.scan()


@shared_task
def forget_addresses() -> None:
    addresses.forget_old()
