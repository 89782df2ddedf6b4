"""Celery's worker and beat: alone, or as children of `serve`."""

import logging
import os
import signal
import subprocess
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from celery.exceptions import SecurityWarning
from celery.signals import worker_ready
from django.conf import settings

from ganbate.celery import app
from ganbate.serving import resources

logger = logging.getLogger(__name__)

# A step is a short transaction that mostly waits on the database, so threads suit it.
ARGUMENTS = {
    "worker": "worker --pool threads --concurrency 4 --without-gossip --without-mingle "
    "--without-heartbeat",
    "beat": "beat",
}
CHILD_FLAG = "GANBATE_ENDS_WITH_PARENT"
STOP_WITHIN_SECONDS = 8


def run_part(part: str) -> None:
    if os.environ.get(CHILD_FLAG):
        threading.Thread(target=_end_with_parent, daemon=True).start()
    # A thread-pool worker drops no privileges, so its warning about root says nothing new.
    warnings.simplefilter("ignore", SecurityWarning)
    worker_ready.connect(lambda **_: resources.collect_less(), weak=False)
    app.start(["--quiet", *ARGUMENTS[part].split(), "--loglevel", "WARNING"])


def _end_with_parent() -> None:
    """Standard input is a pipe from the parent, which closes however the parent ends."""
    os.read(0, 1)
    os.kill(os.getpid(), signal.SIGTERM)
    threading.Event().wait(STOP_WITHIN_SECONDS)
    os._exit(1)


@contextmanager
def children() -> Iterator[None]:
    """Keeps a worker and beat running for as long as the block lasts."""
    stopping = threading.Event()
    keepers = [threading.Thread(target=_keep_running, args=(p, stopping)) for p in ARGUMENTS]
    for keeper in keepers:
        keeper.start()
    try:
        yield
    finally:
        stopping.set()
        for keeper in keepers:
            keeper.join()


def _keep_running(part: str, stopping: threading.Event) -> None:
    command = [sys.executable, "-m", "ganbate", "serve", "--only", part]
    # The parent's own path, so that a clone that is not installed is found from any folder.
    path = os.pathsep.join(
        filter(None, [str(settings.PACKAGE_DIR.parent), os.getenv("PYTHONPATH")])
    )
    environment = os.environ | {CHILD_FLAG: "1", "PYTHONPATH": path}
    while not stopping.is_set():
        try:
            # In a session of its own, Ctrl-C reaches only the parent, which stops things in order.
            child = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                env=environment,
                start_new_session=True,
            )
        except OSError as error:
            # Whatever killed the last one, such as a lack of memory, may not be over.
            logger.error("Celery's %s did not start, and will be tried again: %s", part, error)
            stopping.wait(1)
            continue
        with child:
            while child.poll() is None and not stopping.wait(0.2):
                pass
        if not stopping.is_set():
            logger.error("Celery's %s ended with status %s; restarting it", part, child.returncode)
            stopping.wait(1)
