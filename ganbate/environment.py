"""Reading settings from the environment. A value that cannot be used stops the program."""

import os
import secrets
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

LONGEST_DURATION = 10**8


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def flag(name: str, default: bool = False) -> bool:
    value = text(name).lower()
    if value not in ("", "1", "true", "yes", "on", "0", "false", "no", "off"):
        raise ImproperlyConfigured(f"{name} must be on or off, not {value!r}.")
    return value in ("1", "true", "yes", "on") if value else default


def seconds(name: str, default: float) -> float:
    with suppress(ValueError):
        value = float(text(name) or default)
        if 0 <= value <= LONGEST_DURATION:
            return value
    raise ImproperlyConfigured(
        f"{name} must be a number of seconds from 0 to {LONGEST_DURATION:,}, not {text(name)!r}."
    )


def service_urls() -> tuple[str, str] | None:
    """DATABASE_URL and REDIS_URL, which come together or not at all."""
    database = _url("DATABASE_URL", "postgres", "postgresql")
    redis = _url("REDIS_URL", "redis", "rediss")
    if bool(database) != bool(redis):
        given, missing = ("DATABASE_URL", "REDIS_URL")[:: 1 if database else -1]
        raise ImproperlyConfigured(
            f"{given} is set but {missing} is not: set both for the full stack, or neither."
        )
    return (database, redis) if database else None


def _url(name: str, *schemes: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(text(name))
        if not text(name) or (parts.scheme in schemes and parts.port != 0):
            return text(name)
    # The value is left out, since it may hold a password.
    raise ImproperlyConfigured(
        f"{name} must look like {schemes[0]}://user:password@host:port/name."
    )


@cache
def stored_secret_key(folder: Path) -> str:
    """Made on first use, and readable by its owner alone."""
    path = folder / "secret_key"
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
        # A link appears whole and never replaces a key that another process has just made.
        try:
            os.link(draft.name, path)
        except FileExistsError:
            pass
        except OSError:
            Path(draft.name).replace(path)
        Path(draft.name).unlink(missing_ok=True)
    return path.read_text().strip()
