"""A whole site on loopback, as separate processes that can be measured, killed and restarted."""

import os
import subprocess
import tempfile
import urllib.request
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, Literal

from benchmarks.throwaway import services, sites

MODES = ("embedded", "full")


class Part:
    """One process of the site. With a port, it is up once it answers there."""

    def __init__(self, site: Any, command: list[str], port: int | None = None) -> None:
        self.site, self.command, self.port = site, command, port

    def launch(self) -> None:
        with (self.site.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                self.command, env=self.site.environment, cwd=sites.ROOT, stdout=log, stderr=log
            )
        self.site.processes.append(self.process)

    def start(self) -> None:
        self.launch()
        if self.port:
            services.eventually(self._answers, f"port {self.port}", 120)

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def is_healthy(self) -> bool:
        return self._answers("/healthz")

    def _answers(self, path: str = "/static/icon.svg") -> bool:
        if self.process.poll() is not None:
            raise RuntimeError(f"{self.command} ended:\n{self.site.log}")
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with suppress(OSError), opener.open(f"http://127.0.0.1:{self.port}{path}"):
            return True
        return False


class Stack:
    def __init__(self, site: Any, servers: dict[str, Any], daphnes: int) -> None:
        self.site, self.servers = site, servers
        self.ports = [site.port, *(services.free_port() for _ in range(daphnes - 1))]
        only = ["--only", "web"] if servers else []
        self.parts = {
            f"daphne {n}": Part(site, site.command("serve", "--port", str(port), *only), port)
            for n, port in enumerate(self.ports, 1)
        }
        for name in ("worker", "beat") if servers else ():
            self.parts[name] = Part(site, site.command("serve", "--only", name))

    def start(self) -> None:
        for part in reversed(self.parts.values()):
            part.start()

    def run(self, module: str, call: str) -> str:
        """Call a function of a module inside the site, and return what it prints."""
        code = f"import {module}; {module}.{call}"
        command = self.site.command("shell", "--no-imports", "--command", code)
        return subprocess.check_output(command, env=self.site.environment, text=True)

    def cpu_seconds(self) -> dict[str, float]:
        everything = self.parts | self.servers
        return {name: _cpu_seconds(each.process.pid) for name, each in everything.items()}

    def daphne_megabytes(self) -> float:
        """The resident memory of the largest."""
        return max(_megabytes(part.process.pid) for part in self.parts.values() if part.port)

    def megabytes(self) -> dict[str, int]:
        return {name: round(_megabytes(part.process.pid)) for name, part in self.parts.items()}

    def daphne_count(self, what: Literal["fd", "task"]) -> int:
        """The open files, or the threads, of the one that has most."""
        pids = [part.process.pid for part in self.parts.values() if part.port]
        return max(len(list(Path(f"/proc/{pid}/{what}").iterdir())) for pid in pids)


@contextmanager
def stack_of(mode: str, daphnes: int = 1, **settings: object) -> Iterator[Stack]:
    """Migrated, and not yet started. PostgreSQL waits for the disk, as in real use."""
    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="ganbate-stack-")))
        servers: dict[str, Any] = {}
        if mode == "full":
            servers["PostgreSQL"] = cleanup.enter_context(services.postgresql(durable=True))
            servers["Redis"] = cleanup.enter_context(services.Redis())
            settings["DATABASE_URL"] = servers["PostgreSQL"].new_database()
            settings["REDIS_URL"] = servers["Redis"].url
        site = sites.Site(folder, **settings)
        cleanup.callback(site.stop)
        site.manage("migrate").check_returncode()
        try:
            yield Stack(site, servers, daphnes if servers else 1)
        except Exception as error:
            with suppress(FileNotFoundError):
                error.add_note(f"The site's log ends:\n{site.log[-5000:]}")
            raise


def _cpu_seconds(pid: int) -> float:
    """With its children's, living and dead: PostgreSQL works in those."""
    total = 0
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            fields = stat.read_text().rpartition(")")[2].split()
            if pid in (int(stat.parent.name), int(fields[1])):
                total += sum(map(int, fields[11:15]))
    return total / os.sysconf("SC_CLK_TCK")


def _megabytes(pid: int) -> float:
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6
