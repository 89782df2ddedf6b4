"""`__in` for thousands of values, sent as one parameter. The ORM prepares each value in Python."""

import json
from collections.abc import Iterable

from django.db import connection
from django.db.models.expressions import RawSQL


def numbers(values: Iterable[int]) -> RawSQL:
    return _rows(list(values), "bigint")


def texts(values: Iterable[str]) -> RawSQL:
    return _rows(list(values), "text")


def _rows(values: object, kind: str) -> RawSQL:
    sql = f"SELECT value::{kind} FROM json_array_elements_text(%s::json)"
    if connection.vendor == "sqlite":
        sql = "SELECT value FROM json_each(%s)"
    return RawSQL(sql, [json.dumps(values)])
