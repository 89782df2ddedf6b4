from typing import TypeVar

from django.db import connection
from django.db.models import Model, QuerySet
from django.db.transaction import TransactionManagementError

M = TypeVar("M", bound=Model)


def locked(rows: QuerySet[M], skip_locked: bool = False) -> list[M]:
    """Lock rows until the transaction ends: always in id order, so that no two lockers deadlock.

    A table comes before any ledger account. SQLite has no row locks; there the transaction itself
    shuts out every other writer.
    """
    if not connection.in_atomic_block:
        raise TransactionManagementError("A lock outside a transaction would hold nothing.")
    # NO KEY leaves others free to insert rows that merely refer to these.
    return list(rows.select_for_update(no_key=True, skip_locked=skip_locked).order_by("pk"))
