from celery import shared_task
from django.conf import settings
from django.contrib.sessions.models import Session

from ganbate.accounts.session_store import SessionStore
from ganbate.base.db.locks import keeping_cursors


@shared_task
def forget_sessions() -> None:
    """Also signs the rest anew, so that an earlier key can go before every guest has come back."""
    SessionStore.clear_expired()
    if not settings.SECRET_KEY_FALLBACKS:
        return
    store = SessionStore()
    with keeping_cursors():
        rows = Session.objects.values_list("pk", "session_data").iterator()
        earlier = [row for row in rows if store.has_earlier_key(row[1])]
    for pk, data in earlier:
        unchanged = Session.objects.filter(pk=pk, session_data=data)
        unchanged.update(session_data=store.encode(store.decode(data)))
