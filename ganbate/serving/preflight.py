"""What must be in place before serving. Each fault is told in one line."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
import redis
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection

from poker.directing import schedule
from poker.tables.catalogue import open_missing_tables

# Any number, so long as every Ganbate process uses the same one.
MIGRATION_LOCK = 0x6A6E6274


def check_services() -> None:
    try:
        str(settings.SECRET_KEY)
        if not settings.SERVICE_URLS:
            _claim_data_folder()
    except OSError as error:
        message = f"Cannot use the data folder {settings.DATA_DIR}: {error.strerror}."
        raise CommandError(f"{message} Set GANBATE_DATA_DIR to another.") from error
    if not settings.SERVICE_URLS:
        return
    try:
        psycopg.connect(**connection.get_connection_params()).close()
    except psycopg.Error as error:
        raise CommandError(f"Cannot reach PostgreSQL at DATABASE_URL: {_line(error)}") from error
    try:
        with redis.Redis.from_url(
            settings.CELERY_BROKER_URL, socket_connect_timeout=3, socket_timeout=3
        ) as client:
            client.ping()
    except (redis.RedisError, ValueError) as error:
        raise CommandError(f"Cannot reach Redis at REDIS_URL: {_line(error)}") from error


def _claim_data_folder() -> None:
    """Broadcasts stay inside an embedded process, so a second one would split the players."""
    # It is never closed: the lock goes when the process does, however that ends.
    lock = os.open(settings.DATA_DIR / "serve.lock", os.O_RDWR | os.O_CREAT, 0o600)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        message = f"Ganbate is already running on the data folder {settings.DATA_DIR}."
        raise CommandError(f"{message} Stop it, or set GANBATE_DATA_DIR to another.") from None


def prepare_database() -> None:
    try:
        with _one_at_a_time():
            call_command("migrate", interactive=False, verbosity=0)
            open_missing_tables()
            schedule.open_the_first()
    except DatabaseError as error:
        raise CommandError(f"Cannot prepare the database: {_line(error)}") from error
    connection.close()


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Several web processes may be started together."""
    if connection.vendor != "postgresql":
        yield
        return
    with psycopg.connect(**connection.get_connection_params(), autocommit=True) as holder:
        holder.execute("SET lock_timeout = 0")
        holder.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        yield


def _line(error: Exception) -> str:
    return str(error).partition("\n")[0]
