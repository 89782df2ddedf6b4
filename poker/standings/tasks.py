from celery import shared_task

from poker.standings import tally


@shared_task(name="poker.club.tasks.tally_results")
def tally_results() -> None:
    tally.catch_up()
