import os
from datetime import UTC, datetime
from typing import Any

from celery import Celery, Task

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ganbate.settings")


class Perishable(Task):  # type: ignore[type-arg]
    """Celery looks at `expires` before a task waits for a thread, and this looks again after."""

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        expires: Any = self.request.expires
        if expires and datetime.fromisoformat(expires) < datetime.now(UTC):
            return None
        return self.run(*args, **kwargs)


app = Celery("ganbate", task_cls=Perishable)
# The apps' shared tasks find it from any thread.
app.set_default()
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
