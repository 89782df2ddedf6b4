"""What must be in place before serving. Each fault is told in one line."""

import fcntl
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from typing import Any

import psycopg
import redis
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from psycopg import sql

from ganbate import environment
from ganbate.base.client_address import home_of
from poker.tables import restores
from poker.tables.catalogue import open_missing_tables
from poker.tournaments import schedule

logger = logging.getLogger(__name__)

# Any numbers, so long as every Ganbate process uses the same ones.
MIGRATION_LOCK, SETTINGS_LOCK = 0x6A6E6274, 0x6A6E6275
MOST_CLOCK_ERROR = timedelta(seconds=1)


def check_proxy(host: str) -> None:
    """A site under HTTPS has a proxy. Unless it is known, all visitors would have its address."""
    is_local = host == "localhost" or ((home := home_of(host.strip("[]"))) and home.is_loopback)
    if settings.SECURE_SSL_REDIRECT and not (
        is_local or environment.text("GANBATE_TRUSTED_PROXIES")
    ):
        raise CommandError(
            f"With --host {host}, set GANBATE_TRUSTED_PROXIES to the proxy's address or network, "
            "such as 127.0.0.1 or 10.0.0.0/8. Otherwise all players would share one rate limit."
        )


def check_services() -> None:
    try:
        str(settings.SECRET_KEY)
        if not settings.SERVICE_URLS:
            _claim_data_folder()
        _make_files_private()
    except OSError as error:
        message = f"Cannot use the data folder {settings.DATA_DIR}: {error.strerror}."
        raise CommandError(f"{message} Set GANBATE_DATA_DIR to another.") from error
    if not settings.SERVICE_URLS:
        return
    try:
        with psycopg.connect(**connection.get_connection_params()) as database:
            _compare_clocks(database)
            _limit_waits_for_locks(database)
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


def _make_files_private() -> None:
    """For those that were copied in, or made by a release that left them open to every user."""
    for name in "secret_key ganbate.sqlite3 ganbate.sqlite3-wal ganbate.sqlite3-shm".split():
        path = settings.DATA_DIR / name
        if path.exists() and path.stat().st_mode & 0o077:
            try:
                path.chmod(0o600)
            except PermissionError:
                logger.error("Other users can read %s, and only its owner can change that", path)


def _compare_clocks(database: psycopg.Connection[Any]) -> None:
    before = datetime.now(UTC)
    [(theirs,)] = database.execute("SELECT clock_timestamp()")
    if (error := max(before - theirs, theirs - datetime.now(UTC))) > MOST_CLOCK_ERROR:
        message = "This machine's clock is %.1f s from the database's. Keep them in step with NTP"
        logger.error(message, error.total_seconds())


def _limit_waits_for_locks(database: psycopg.Connection[Any]) -> None:
    """As this user's default in this database, since a pooler passes no setting of a session's."""
    database.execute("SELECT pg_advisory_xact_lock(%s)", [SETTINGS_LOCK])
    [(name, limit)] = database.execute("SELECT current_database(), current_setting('lock_timeout')")
    if limit == "0":
        setting = sql.SQL("SET lock_timeout = {}").format(f"{settings.LOCK_TIMEOUT_SECONDS}s")
        default = sql.SQL("ALTER ROLE SESSION_USER IN DATABASE {} {}")
        database.execute(default.format(sql.Identifier(name), setting))
        # A pooler goes on using this session.
        database.execute(setting)


def prepare_database() -> None:
    try:
        with _one_at_a_time():
            call_command("migrate", interactive=False, verbosity=0)
            restores.recover_if_restored()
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
    # A transaction's lock, since a pooler keeps a session's locks after its client has gone.
    with psycopg.connect(**connection.get_connection_params()) as holder:
        holder.execute("SET LOCAL lock_timeout = 0")
        holder.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        holder.execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])
        yield


def _line(error: Exception) -> str:
    return str(error).partition("\n")[0]
