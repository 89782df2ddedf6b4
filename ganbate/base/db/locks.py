from contextlib import AbstractContextManager, nullcontext
from typing import TypeVar

from django.db import connection, transaction
from django.db.models import Model, QuerySet
from django.db.transaction import TransactionManagementError

from ganbate.base.db import prepared_sql

M = TypeVar("M", bound=Model)
Row = TypeVar("Row")


def locked(rows: QuerySet[M, Row], skip_locked: bool = False) -> list[Row]:
    """Lock rows until the transaction ends: always in id order, so that no two lockers deadlock.

    A table comes before any ledger account. SQLite has no row locks; there the transaction itself
    shuts out every other writer.
    """
    _require_transaction()
    # NO KEY leaves others free to insert rows that merely refer to these.
    return list(rows.select_for_update(no_key=True, skip_locked=skip_locked).order_by("pk"))


def locked_row(model: type[M], pk: object) -> M | None:
    """`locked` for one row."""
    _require_transaction()
    lock = "FOR NO KEY UPDATE" if connection.vendor != "sqlite" else ""
    return prepared_sql.read(model, pk, lock)


def keeping_cursors() -> AbstractContextManager[None]:
    """For `iterator()`, since behind a pooler a cursor lasts only as long as its transaction.

    Take no lock in it, which would be held to its end. On SQLite it would itself stop all play.
    """
    return transaction.atomic() if connection.vendor == "postgresql" else nullcontext()


def _require_transaction() -> None:
    if not connection.in_atomic_block:
        # English only: only a bug can raise it.
        raise TransactionManagementError("A lock outside a transaction would hold nothing.")
