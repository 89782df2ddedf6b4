from contextvars import copy_context

import pytest

from ganbate.base.concurrency import background
from poker.clocks import outages
from poker.felt.live import snapshots


@pytest.mark.parametrize("by_socket", [True, False])
@pytest.mark.parametrize("is_alone", [True, False])
def test_a_change_is_broadcast_unless_every_socket_is_shown_it_anyway(
    micro, monkeypatch, by_socket, is_alone
):
    sent, context = [], copy_context()
    monkeypatch.setattr(background, "broadcast", lambda group, _: sent.append(group))
    monkeypatch.setattr(outages, "is_the_only_web_process", lambda: is_alone)
    context.run(snapshots.shown_by_its_maker.set, by_socket)
    context.run(snapshots.publish, micro, micro.load())
    assert sent == ([] if by_socket and is_alone else [f"table.{micro.pk}"])
