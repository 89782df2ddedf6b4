"""One row, by its id, in SQL that is ready made: the ORM takes longer than the database does."""

from collections.abc import Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

M = TypeVar("M", bound=Model)


def read(model: type[M], pk: object, lock: str = "") -> M | None:
    key = model._meta.pk.get_db_prep_value(pk, connections[DEFAULT_DB_ALIAS])
    return next(iter(model._default_manager.raw(f"{_select(model)} {lock}", [key])), None)


def write(row: Model, names: Sequence[str]) -> None:
    """As `row.save(update_fields=names)`, without signals."""
    if not names:
        return
    database, meta = connections[DEFAULT_DB_ALIAS], row._meta
    fields: list[Any] = [*map(meta.get_field, names), meta.pk]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields[:-1])
    values = [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields]
    with database.cursor() as cursor:
        cursor.execute(f"UPDATE {meta.db_table} SET {changes} WHERE id = %s", values)


@cache
def _select(model: type[Model]) -> str:
    columns = ", ".join(f'"{field.column}"' for field in model._meta.fields)
    return f"SELECT {columns} FROM {model._meta.db_table} WHERE id = %s"
