from django.core.management import call_command

from ganbate.celery import app


@app.task
def forget_sessions() -> None:
    call_command("clearsessions")
