"""Whether reading a text ten times as long costs far more than ten times as much.

Costs are CPU time, so other work on the machine adds little. A verdict is a ratio, so the machine's
speed cancels out. It needs a cost above a floor, and must hold in the best of several tries.
"""

import gc
import signal
import time
from contextlib import contextmanager, suppress

# Linear work grows at most 10 times, and quadratic work up to 100 times.
MOST_GROWTH = 30
TRIES = 5
# No passing disturbance costs this much, so a second try is enough to confirm it.
PLAIN_SECONDS = 0.2
# Exponential work would never end, so it is stopped after this much CPU time.
RUNAWAY_SECONDS = 10

REPEATS = [
    *"a1 \r\n\t-+.,;:|\"'\\/([{<#%@=_*`\u0301\u200b\ufdfa",
    *("a ", "a|", "a,", "a.", "a;", "a=", "1,", "1.", "1+", "1 ", " \n", "{\n", "{}", "[]", '";'),
    *("\u0301\u0316", "a\n", "%2", "a/a,", "As"),
]


class Runaway(BaseException):
    """No `except Exception` in the code under test may swallow it."""


@contextmanager
def stopped_after(seconds):
    def stop(*_):
        raise Runaway

    before = signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def cost(read, text):
    """A collection of garbage would charge this call for everything that came before it."""
    gc.disable()
    began = time.thread_time()
    try:
        read(text)
        return time.thread_time() - began
    finally:
        gc.enable()


def too_steep(read, shape, length, floor, times=10, most_growth=MOST_GROWTH):
    """A sentence if `read` outgrows its text, which is `shape`: a start, a repeat and an end."""
    start, repeat, end = shape

    def text(size, attempt):
        # Tries differ a little in length, or a cache would answer the later ones.
        return start + repeat * ((size - 2 * attempt) // len(repeat)) + end

    name = f"{start[-30:]!r} + {repeat[:30]!r} * n + {end[:30]!r}"
    short = long = float("inf")
    with suppress(Runaway):
        for attempt in range(TRIES):
            with stopped_after(RUNAWAY_SECONDS):
                long = min(long, cost(read, text(length, attempt)))
                if long < floor:
                    return None
                # One slow reading of the short text would hide a fault.
                shorts = (cost(read, text(length // times, 3 * attempt + n)) for n in range(3))
                short = min(short, *shorts)
            if long < most_growth * short:
                return None
            if attempt and long > max(PLAIN_SECONDS, 2 * floor):
                break
        longer = f"{times} times the length ({length})"
        return f"{name} costs {short:.4f} s, and {long:.4f} s at {longer}"
    return f"{name} was stopped after {RUNAWAY_SECONDS} s"
