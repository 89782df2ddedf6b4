"""A site on a throw-away database, made by the tests' own means."""

import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

# By name, since the tests carry no annotations for mypy to follow.
services = import_module("tests.support.services")
sites = import_module("tests.support.site")


@contextmanager
def site_on(database: str) -> Iterator[Any]:
    """Not yet started. On "postgresql" it is the full stack."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="ganbate-benchmark-")))
        environment = {}
        if database == "postgresql":
            environment["DATABASE_URL"] = stack.enter_context(services.postgresql()).new_database()
            environment["REDIS_URL"] = stack.enter_context(services.redis_server())
        site = sites.Site(folder, **environment)
        stack.callback(site.stop)
        yield site


def run_in(site: Any, code: str) -> None:
    command = site.command("shell", "--no-imports", "--command", code)
    subprocess.run(command, env=site.environment, check=True)
