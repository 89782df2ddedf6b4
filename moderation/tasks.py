from ganbate.celery import app
from moderation import addresses, scanning


@app.task
def scan() -> None:
    scanning.scan()


@app.task
def forget_addresses() -> None:
    addresses.forget_old()
