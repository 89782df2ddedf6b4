"""What one process may use up, and what happens when it does."""

import json
import resource
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

from tests.live.test_operation import fetch
from tests.live.test_serve import one_line
from tests.support.services import eventually
from tests.support.site import Player


def with_lines(site, *lines):
    """Makes the site run these lines of Python before `manage.py`."""
    command = site.command
    code = "\n".join(
        [*lines, "import runpy, sys", "runpy.run_path(sys.argv.pop(1), {}, '__main__')"]
    )
    site.command = lambda *words: [command()[0], "-c", code, *command(*words)[1:]]
    site.environment["PYTHONPATH"] = str(Path(command()[1]).parent)


def test_open_files_are_not_wasted_and_their_limit_is_raised_and_watched(new_site):
    site = new_site()
    # Without the collector, only what is closed on purpose is closed.
    with_lines(
        site,
        "import gc, resource",
        "gc.disable()",
        "resource.setrlimit(resource.RLIMIT_NOFILE, (64, 200))",
    )
    process = site.start()
    assert resource.prlimit(process.pid, resource.RLIMIT_NOFILE) == (200, 200)
    assert {Player(site).get("/poker")[0] for _ in range(120)} == {200}
    assert len(list(Path(f"/proc/{process.pid}/fd").iterdir())) < 60
    assert len(site.log.splitlines()) == 2, site.log

    with ExitStack() as crowd:
        for _ in range(190):
            crowd.enter_context(socket.create_connection(("127.0.0.1", site.port)))
        eventually(lambda: "of the 200 files allowed are open" in site.log, "the warning")
    eventually(lambda: "Open files are down" in site.log, "the all-clear")
    # A background job that first needs the database while no file is free says so as well.
    assert (site.health(), site.log.count("serving.resources:")) == (200, 2), site.log


COUNT_CONNECTIONS = """
import gc, pathlib, threading, time, weakref
from twisted.internet.protocol import BaseProtocol
gc.disable()
made, connect = [], BaseProtocol.makeConnection
def note(protocol, transport):
    made.append(weakref.ref(protocol))
    connect(protocol, transport)
BaseProtocol.makeConnection = note
def count():
    while True:
        kinds = [type(each()).__name__ for each in made]
        left = kinds.count("BoundedSocket"), kinds.count("HTTPChannel")
        pathlib.Path("left").write_text(str(left))
        time.sleep(0.2)
threading.Thread(target=count, daemon=True).start()
"""


def test_a_socket_leaves_nothing_that_only_the_collector_could_free(new_site, tmp_path):
    """It may have been frozen while it was open."""
    site, left = new_site(), (tmp_path / "left").read_text
    with_lines(site, COUNT_CONNECTIONS)
    site.start()
    with Player(site).socket(None, "site"), Player(site).socket(None, "site"):
        eventually(lambda: left() == "(2, 0)", "the HTTP connections to go")
    eventually(lambda: left() == "(0, 0)", "the sockets to go")


def test_a_data_folder_takes_one_serve_beside_any_other_command(new_site, tmp_path):
    site = new_site()
    site.start()
    assert "already running on the data folder" in one_line(site, "--port", "0")
    assert site.manage("backup", tmp_path / "copy").returncode == 0
    site.assert_clean()
    assert site.health() == 200


STUCK_TOOL = """
import pathlib, re, time
from ganbate.serving import watchdog
from fairness.schemes import verdict
def verify(_):
    pathlib.Path("started").touch()
    while not pathlib.Path("seize").exists():
        time.sleep(0.05)
    pathlib.Path("seized").touch()
    re.match("(a+)+b", "a" * 99)
verdict.verify, watchdog.PATIENCE_SECONDS = verify, 1
"""


def test_a_stuck_tool_holds_up_no_page_and_cannot_outlast_sigterm(new_site, tmp_path):
    site, answers = new_site(), []
    with_lines(site, STUCK_TOOL)
    process = site.start()

    def ask():
        with suppress(OSError):
            answers.append(Player(site).get("/verify", json.dumps({}).encode()))

    with ThreadPoolExecutor(40) as crowd:
        try:
            for _ in range(40):
                crowd.submit(ask)
            eventually(lambda: len(answers) == 8 and (tmp_path / "started").exists(), "refusals")
            assert {(status, answer["error"]) for status, answer in answers} == {
                (503, "unavailable")
            }
            assert len(list(Path(f"/proc/{process.pid}/task").iterdir())) < 32
            # daphne would take this header for the start of the path, and serve the rest as a tool.
            assert fetch(site, "/x/verify", daphne_root_path="/x")[0] == 404
            assert Player(site, "ann").do(site.table("Micro"), "sit")["you"]

            (tmp_path / "seize").touch()
            eventually((tmp_path / "seized").exists, "the endless match")
            process.terminate()
            assert process.wait(30) == -signal.SIGKILL
        finally:
            process.kill()
    assert "has not stopped in 1 s" in site.log
