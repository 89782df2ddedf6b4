"""A small process that kills a web process which was told to stop, and has not.

Python runs a signal's handler only when it has the interpreter, which one long call in a request's
thread can keep. But it writes the signal's number to its wake-up pipe at once.
"""

import os
import select
import signal
import subprocess
import sys

PATIENCE_SECONDS = 8


def start() -> "subprocess.Popen[bytes]":
    """Call once Twisted runs, since it sets a wake-up pipe too. Keep what this returns."""
    command = [sys.executable, "-I", "-S", __file__, str(os.getpid()), str(PATIENCE_SECONDS)]
    watchdog = subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True)
    assert watchdog.stdin
    os.set_blocking(watchdog.stdin.fileno(), False)
    signal.set_wakeup_fd(watchdog.stdin.fileno())
    return watchdog


def _watch(parent: int, patience: int) -> None:
    """The pipe closes when the parent ends."""
    while (heard := os.read(0, 1)) and heard[0] not in (signal.SIGTERM, signal.SIGINT):
        pass
    while select.select([0], [], [], patience)[0]:
        if not os.read(0, 1):
            return
    print(f"The site has not stopped in {patience} s, and is killed.", file=sys.stderr)
    os.kill(parent, signal.SIGKILL)


if __name__ == "__main__":
    # A service manager signals every process of the site.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    _watch(*map(int, sys.argv[1:]))
