"""Reading settings from the environment. A value that cannot be used stops the program.

django-environ reads only the URLs. It would take a mistyped switch for off, `5m` for 5, and a
secret that starts with `$` for the name of another variable.
"""

import os
import re
import secrets
import tempfile
from contextlib import suppress
from decimal import Decimal
from functools import cache
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlparse

from django.core.exceptions import ImproperlyConfigured
from environ import Env

LONGEST_DURATION = 10**8
LARGEST_SCALE = 10**6
MAIL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465}

_ORIGIN = re.compile(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d{1,5})?")


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def flag(name: str, default: bool = False) -> bool:
    value = text(name).lower()
    if value not in ("", "1", "true", "yes", "on", "0", "false", "no", "off"):
        raise ImproperlyConfigured(f"{name} must be on or off, not {value!r}.")
    return value in ("1", "true", "yes", "on") if value else default


def line(name: str, default: str, longest: int) -> str:
    value = text(name) or default
    if len(value) > longest or not value.isprintable():
        raise ImproperlyConfigured(f"{name} must be one line of at most {longest} characters.")
    return value


def choice(name: str, *choices: str, default: str = "") -> str:
    """Unless another is named, the first is the default."""
    if (value := text(name).lower() or default or choices[0]) not in choices:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
    return value


def seconds(name: str, default: float) -> float:
    kind = f"a number of seconds from 0 to {LONGEST_DURATION:,}"
    return _number(name, default, LONGEST_DURATION, kind)


def count(name: str, default: int, most: int) -> int:
    value = text(name) or str(default)
    if not (re.fullmatch(r"[0-9]{1,9}", value) and int(value) <= most):
        raise ImproperlyConfigured(
            f"{name} must be a whole number from 0 to {most}, not {value!r}."
        )
    return int(value)


def hundredths(name: str, default: int, most: int) -> int:
    """A number with at most two decimals, read exactly."""
    value = text(name) or str(default)
    if not (re.fullmatch(r"[0-9]{1,12}(\.[0-9]{1,2})?", value) and Decimal(value) <= most):
        kind = f"a number from 0 to {most}, written like 5 or 2.75"
        raise ImproperlyConfigured(f"{name} must be {kind}, not {value!r}.")
    return int(Decimal(value) * 100)


def gigabytes(name: str) -> float:
    return _number(name, 0, LARGEST_SCALE, "a number of gigabytes")


def scale(name: str) -> float:
    """`on` is 1, `off` is 0, and a number stands for itself."""
    with suppress(ImproperlyConfigured):
        return float(flag(name, default=True))
    return _number(name, 1, LARGEST_SCALE, f"on, off or a factor up to {LARGEST_SCALE:,}")


def _number(name: str, default: float, most: int, kind: str) -> float:
    with suppress(ValueError):
        if 0 <= (value := float(text(name) or default)) <= most:
            return value
    raise ImproperlyConfigured(f"{name} must be {kind}, not {text(name)!r}.")


def networks(name: str, default: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(word, strict=False) for word in words(name) or default.split()]
    except ValueError as error:
        message = f"{name} must hold addresses or networks, such as 10.0.0.0/8: {error}."
        raise ImproperlyConfigured(message) from None


def origin(name: str) -> str:
    """A scheme and a host, as a browser would send them, or nothing."""
    value = text(name).lower().removesuffix("/")
    with suppress(ValueError):
        if not value or (_ORIGIN.fullmatch(value) and urlparse(value).port != 0):
            return value.removesuffix(":443" if value.startswith("https") else ":80")
    raise ImproperlyConfigured(f"{name} must look like https://poker.example, with no path.")


def mail_server(name: str) -> tuple[str, str, int, str, str]:
    """The scheme, host, port, user and password. The host is empty when there is no server."""
    example = "smtp+tls://user:password@host:port"
    url = urlparse(_url(name, *MAIL_PORTS, example=example))
    if not url.scheme:
        return "", "", 25, "", ""
    found: Any = {key: value or "" for key, value in Env.email_url_config(url).items()}
    if not (host := found["EMAIL_HOST"]):
        raise ImproperlyConfigured(f"{name} must look like {example}.")
    port = found["EMAIL_PORT"] or MAIL_PORTS[url.scheme]
    return url.scheme, host, port, found["EMAIL_HOST_USER"], found["EMAIL_HOST_PASSWORD"]


def database(address: str) -> dict[str, Any]:
    """django-environ would read a `+` as a space, and leave a socket's folder encoded."""
    url = urlparse(address)
    config = Env.db_url_config(url._replace(path=url.path.replace("+", "%2B") or "/"))
    return dict(config, HOST=unquote(config["HOST"]), CONN_HEALTH_CHECKS=True)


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


def _url(name: str, *schemes: str, example: str = "") -> str:
    with suppress(ValueError):
        parts = urlparse(text(name))
        if not text(name) or (parts.scheme in schemes and parts.port != 0):
            return text(name)
    # The value is left out, since it may hold a password.
    example = example or f"{schemes[0]}://user:password@host:port/name"
    raise ImproperlyConfigured(f"{name} must look like {example}.")


def earlier_secret_keys(previous: str, folder: Path) -> list[str]:
    """What they signed still holds. A key that is set takes over from the one in the folder."""
    present, earlier = text("GANBATE_SECRET_KEY"), [previous]
    if present:
        with suppress(OSError):
            earlier.append((folder / "secret_key").read_text().strip())
    return [key for key in earlier if key and key != present]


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
