from celery import shared_task
from django.core.management import call_command

from ganbate.accounts.session_store import sign_all_with_present_key


@shared_task
def forget_sessions() -> None:
    call_command("clearsessions")
    sign_all_with_present_key()
