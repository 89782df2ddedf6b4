"""Which database tests are worth running again on PostgreSQL.

The run on SQLite notes what each test asks of the database, in the folder TEST_STATEMENTS. A long
test mostly plays hands, and asks nothing that the others do not. Such a test is not repeated.
"""

import json
import os
import re
import sys
from collections import Counter
from contextlib import contextmanager
from functools import cache
from hashlib import sha1
from pathlib import Path

from django.db import connection

from tests.support.site import ROOT

# A test that runs no more statements than this is always repeated.
SHORT = 100
LISTS_AND_SAVEPOINTS = re.compile(r'(, %s)+|(, \(%s[%s, ]*\))+|"s\d+_x\d+"')


@contextmanager
def noted(folder, test):
    seen, count = set(), 0

    def note(execute, sql, values, many, context):
        nonlocal count
        count += 1
        place, failure = _caller(), None
        try:
            return execute(sql, values, many, context)
        except Exception as error:
            failure = type(error).__name__
            raise
        finally:
            # What a test reads for its own assertions is not the site's SQL.
            if not (place.startswith("tests/") and sql.startswith("SELECT")):
                kinds = tuple(map(kind_of, () if many else values or ()))
                seen.add((place, failure, sql, kinds))

    with connection.execute_wrapper(note):
        yield
    asked = {
        f"{place} {failure} {LISTS_AND_SAVEPOINTS.sub('', sql)} {kind}"
        for place, failure, sql, kinds in seen
        for kind in {None, *kinds}
    }
    with (Path(folder) / str(os.getpid())).open("a") as notes:
        print(json.dumps([test, count, [*map(_digest, asked)]]), file=notes)


def kind_of(value):
    """The databases differ over long or odd text, and over numbers too large for a column."""
    if isinstance(value, str):
        return min(len(value), 1024).bit_length(), value.isascii(), value.isprintable()
    if isinstance(value, int):
        return value < 0, value.bit_length() // 16
    return type(value).__name__


def _digest(text):
    return sha1(text.encode(errors="replace")).hexdigest()[:16]


def _caller():
    """The line that asked. SQLite leaves a lock out of the SQL, so only this tells it apart."""
    frame = sys._getframe(2)
    while frame and not _ours(frame.f_code.co_filename):
        frame = frame.f_back
    return f"{_ours(frame.f_code.co_filename)}:{frame.f_lineno}" if frame else ""


@cache
def _ours(file):
    name = file.removeprefix(f"{ROOT}/")
    return None if name.startswith(("/", "<", ".venv/", "ganbate/base/db/")) else name


def nothing_new(folder, tests):
    """Long ones of `tests` that can go, the longest first, with every statement still run."""
    lines = (line for notes in Path(folder).iterdir() for line in notes.read_text().splitlines())
    noted = [(count, test, asked) for test, count, asked in map(json.loads, lines) if test in tests]
    askers, spared = Counter(each for *_, asked in noted for each in asked), set()
    for count, test, asked in sorted(noted, reverse=True):
        if count > SHORT and all(askers[each] > 1 for each in asked):
            askers.subtract(asked)
            spared.add(test)
    return spared
