"""One row, by its id, in SQL that is ready made: the ORM takes longer than the database does.

The converters are Django's internals, so pyproject.toml holds Django to one minor release. Its
public `raw()` takes three times as long to read a row.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

M = TypeVar("M", bound=Model)


def read(model: type[M], pk: object, lock: str = "") -> M | None:
    database = connections[DEFAULT_DB_ALIAS]
    select, converters = _reading(model)
    with database.cursor() as cursor:
        cursor.execute(f"{select} {lock}", [model._meta.pk.get_db_prep_value(pk, database)])
        found = cursor.fetchone()
    if found is None:
        return None
    values = list(found)
    for at, (steps, column) in converters.items():
        for convert in steps:
            values[at] = convert(values[at], column, database)
    return model.from_db(DEFAULT_DB_ALIAS, [], values)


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
def _reading(model: type[Model]) -> tuple[str, Any]:
    meta = model._meta
    columns = ", ".join(f'"{field.column}"' for field in meta.concrete_fields)
    compiler = model._default_manager.all().query.get_compiler(DEFAULT_DB_ALIAS)
    converters = compiler.get_converters([f.get_col(meta.db_table) for f in meta.concrete_fields])
    return f"SELECT {columns} FROM {meta.db_table} WHERE id = %s", converters
