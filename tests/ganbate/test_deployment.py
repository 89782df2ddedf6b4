"""The files that install and front a site, and what it takes from the machine."""

import json
import os
import shutil
import subprocess
import sys
import tarfile
from importlib.resources import files

import pytest
from django.db import connection

from ganbate.management.commands import serve
from tests.support import services
from tests.support.site import ROOT


def run(*command, **environment):
    variables = os.environ | {name: str(value) for name, value in environment.items()}
    return subprocess.run(command, env=variables, cwd=ROOT, capture_output=True, text=True)


@pytest.fixture
def proxy(tmp_path):
    services.program("caddy", "Caddy")
    shutil.copy(ROOT / "deploy/proxy.sh", tmp_path)
    # Debian's Caddy is older than this option, which concerns only the web containers.
    text = (ROOT / "deploy/Caddyfile").read_text().replace("versions ipv4", "")
    (tmp_path / "Caddyfile").write_text(text)
    return lambda **environment: run("sh", tmp_path / "proxy.sh", "adapt", **environment)


@pytest.mark.parametrize(
    ("url", "port"),
    [
        ("https://poker.example", 443),
        ("HTTPS://Poker.example/", 443),
        ("https://poker.example:443/", 443),
        ("https://poker.example:8443/", 8443),
    ],
)
def test_the_proxy_serves_every_path_on_the_port_that_is_published(proxy, url, port):
    config = json.loads(proxy(GANBATE_PUBLIC_URL=url, PROXY_PORT=port).stdout)
    [server] = config["apps"]["http"]["servers"].values()
    assert server["listen"] == [f":{port}"]
    assert [route["match"] for route in server["routes"]] == [[{"host": ["poker.example"]}]]


def test_the_proxy_refuses_a_port_that_nobody_could_reach(proxy):
    done = proxy(GANBATE_PUBLIC_URL="https://poker.example:8443/", PROXY_PORT=443)
    assert (done.returncode, "put PROXY_PORT=8443 in .env" in done.stderr) == (1, True)


def test_the_debian_server_sends_its_host_to_where_serve_listens():
    caddy, folder = services.program("caddy", "Caddy"), ROOT / "deploy/debian"
    config = json.loads(run(caddy, "adapt", "--config", folder / "Caddyfile").stdout)
    [server] = config["apps"]["http"]["servers"].values()
    [route] = server["routes"]
    url = run("sh", "-c", '. "$0"; echo $GANBATE_PUBLIC_URL', folder / "ganbate.env").stdout
    assert route["match"] == [{"host": [url.strip().removeprefix("https://")]}]
    usual = serve.Command().create_parser("ganbate", "serve").parse_args([])
    assert f'"dial": "{usual.host}:{usual.port}"' in json.dumps(route)


def test_install_names_what_has_no_wheel_before_it_builds_anything(tmp_path):
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    # This environment lends its pip, which finds only the one package below.
    (programs := tmp_path / ".venv/bin").mkdir(parents=True)
    for name in ("python", "pip"):
        (programs / name).write_text(f'#!/bin/sh\nexec "{sys.executable}" "$@"\n')
        (programs / name).chmod(0o755)
    tarfile.open(tmp_path / "source_only-1.0.tar.gz", "w:gz").close()

    def install(package):
        (tmp_path / "requirements.txt").write_text(f"{package}==1.0\n")
        script, only_here = tmp_path / "scripts/install", {"PIP_FIND_LINKS": tmp_path}
        done = run(script, "requirements.txt", CC="false", PIP_NO_INDEX=1, **only_here)
        assert done.returncode == 1
        return done.stderr

    assert "source-only has no ready-made wheel" in (said := install("source-only"))
    assert "needs a C compiler" in said
    assert "compiler" not in install("out-of-reach")


def test_time_zones_come_from_the_pinned_package_whatever_the_system_has(tmp_path):
    (tmp_path / "Asia").mkdir()
    (tmp_path / "Asia/Tokyo").write_bytes((files("tzdata") / "zoneinfo/UTC").read_bytes())
    code = """
import datetime, zoneinfo, ganbate.settings
print(datetime.datetime(2027, 1, 1, tzinfo=zoneinfo.ZoneInfo("Asia/Tokyo")).utcoffset())
"""
    assert run(sys.executable, "-c", code, PYTHONTZPATH=tmp_path).stdout == "9:00:00\n"


@pytest.mark.one_database
def test_sqlite_has_a_commit_on_the_disk_before_it_returns(db):
    full = 2
    assert connection.cursor().execute("PRAGMA synchronous").fetchone() == (full,)
