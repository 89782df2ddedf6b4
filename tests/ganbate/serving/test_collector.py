import asyncio
import sys
import weakref

from ganbate.serving.resources import Collector


class Knot:
    def __init__(self):
        self.me = self


def test_survivors_are_not_looked_at_again_until_memory_has_grown(monkeypatch):
    # Not as counted later, since the first collection frees what other tests have left.
    at_first = sys.getallocatedblocks()
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: at_first)
    collector, kept = Collector(), []
    collector.QUICK_SECONDS = 0

    def crowd_arrives():
        kept.extend([] for _ in range(2 * Collector.NEW_OBJECTS))
        asyncio.run(collector())

    knot, passing = Knot(), weakref.ref(Knot())
    crowd_arrives()
    knot = weakref.ref(knot)
    crowd_arrives()
    assert (passing(), bool(knot())) == (None, True)
    grown = Collector.GROWTH * at_first + 1
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: grown)
    crowd_arrives()
    assert knot() is None
