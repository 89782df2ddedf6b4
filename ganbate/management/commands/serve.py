import os
import threading
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import ExitStack
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from ganbate import environment
from ganbate.base.links import EVERY_ADDRESS, network_addresses
from ganbate.serving import preflight, resources, workers
from poker.tables import restores

LAST_REQUESTS_SECONDS = 2


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"{text!r} is not a port number from 0 to 65535")
    return int(text)


class Command(BaseCommand):
    help = "Migrate, open any missing tables, and serve the whole site with its clocks running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves your network too")
        parser.add_argument("--port", type=port_number, default=8000, help="0 picks a free one")
        parser.add_argument("--bots", action="store_true", help="let players add bots")
        parser.add_argument(
            "--only", choices=["web", *workers.ARGUMENTS], help="run one part of the full stack"
        )

    def handle(self, *args: Any, host: str, port: int, bots: bool, only: str, **_: Any) -> None:
        if bots:
            os.environ["CASINO_ALLOW_POKER_BOTS"] = "on"
            settings.CASINO_ALLOW_POKER_BOTS = True
        if only and not settings.SERVICE_URLS:
            raise CommandError("--only is for the full stack: set DATABASE_URL and REDIS_URL.")
        if only not in workers.ARGUMENTS:
            preflight.check_proxy(host)
        resources.raise_file_limit()
        preflight.check_services()
        if only in workers.ARGUMENTS:
            workers.run_part(only)
        else:
            preflight.prepare_database()
            self.serve(
                host.strip("[]"), port, with_workers=bool(settings.SERVICE_URLS and not only)
            )

    def serve(self, host: str, port: int, with_workers: bool) -> None:
        # Importing daphne installs Twisted's reactor, which no other command wants.
        from ganbate.serving.web import WebServer

        name = "127.0.0.1" if host in EVERY_ADDRESS else f"[{host}]" if ":" in host else host
        if not (environment.words("GANBATE_ALLOWED_HOSTS") or settings.GANBATE_PUBLIC_URL):
            settings.ALLOWED_HOSTS.append("*" if host in EVERY_ADDRESS else name)
        settings.LISTENS_ON = host
        with ExitStack() as parts:

            def announce(port: int) -> None:
                if with_workers:
                    parts.enter_context(workers.children())
                self.stdout.write(_greeting(name, port))
                self.stdout.flush()

            WebServer(host, port, announce).serve()
        _end_soon()
        restores.note_stop()


def _end_soon() -> None:
    """A request's thread may wait for ever on the stopped loop, and Python would wait for it."""
    timer = threading.Timer(LAST_REQUESTS_SECONDS, os._exit, [0])
    timer.daemon = True
    timer.start()


def _greeting(name: str, port: int) -> str:
    nearby = [f"http://{address}:{port}" for address in network_addresses()]
    bots = "on" if settings.CASINO_ALLOW_POKER_BOTS else "off"
    storage = "PostgreSQL and Redis" if settings.SERVICE_URLS else f"SQLite in {settings.DATA_DIR}"
    text = f"Ganbate is open at http://{name}:{port}/\n"
    for address in [settings.GANBATE_PUBLIC_URL] if settings.GANBATE_PUBLIC_URL else nearby:
        text += f"Players on other devices open {address}/\n"
    return f"{text}It runs on {storage}, with bots {bots}. Ctrl-C stops it."
