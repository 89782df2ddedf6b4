from celery import shared_task

from poker.club import tally


@shared_task
def tally_results() -> None:
    tally.catch_up()
