"""Throw-away PostgreSQL and Redis servers on free loopback ports."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import psycopg
import pytest
import redis


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def eventually(look, what="it", seconds=30):
    """Waits for `look` to give something true. The limit only ends a test that has failed."""
    give_up = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < give_up, f"gave up waiting for {what}"
        time.sleep(0.05)
    return found


def program(name, wanted_for, *also_in):
    path = os.pathsep.join([os.environ["PATH"], *map(str, also_in)])
    return shutil.which(name, path=path) or pytest.skip(f"{wanted_for} is not installed")


class PostgreSQL:
    _names = count()

    def __init__(self, port):
        self.port = port

    def url(self, database="postgres"):
        return f"postgresql://ganbate@127.0.0.1:{self.port}/{database}"

    def answers(self):
        try:
            psycopg.connect(self.url()).close()
        except psycopg.OperationalError:
            return False
        return True

    def new_database(self):
        name = f"site_{next(self._names)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


@contextmanager
def postgresql():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    tools = Path(program("initdb", "PostgreSQL", *debian)).resolve().parent
    # PostgreSQL refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None
    server = PostgreSQL(free_port())
    with tempfile.TemporaryDirectory(prefix="ganbate-postgresql-") as folder:
        if user:
            shutil.chown(folder, user)
        how = {"user": user, "cwd": folder, "stdout": subprocess.DEVNULL}
        options = "-D db -U ganbate -A trust -E UTF8 --no-locale --no-sync"
        subprocess.run([tools / "initdb", *options.split()], check=True, **how)
        options = f"-D db -h 127.0.0.1 -p {server.port} -F -c unix_socket_directories="
        command = [tools / "postgres", *options.split()]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL, **how) as process:
            try:
                eventually(server.answers, "PostgreSQL")
                yield server
            finally:
                process.send_signal(signal.SIGINT)


@contextmanager
def redis_server():
    port = free_port()
    url = f"redis://127.0.0.1:{port}/0"

    def answers():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0 and redis.Redis.from_url(url).ping()

    command = [program("redis-server", "Redis"), "--bind", "127.0.0.1", "--port", str(port)]
    with subprocess.Popen([*command, "--save", ""], stdout=subprocess.DEVNULL) as process:
        try:
            eventually(answers, "Redis")
            yield url
        finally:
            process.terminate()
