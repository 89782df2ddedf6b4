"""Sockets in this process, where their queries can be counted."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from ganbate.live.feeds import every_feed
from tests.support.patches import feeds_of_a_table_page
from tests.support.tables import to_act


@pytest.mark.parametrize("watchers", [0, 30])
def test_an_action_takes_two_statements_however_many_watch(
    micro,
    clock,
    ann,
    bob,
    guest,
    sockets,
    monkeypatch,
    watchers,
    django_capture_on_commit_callbacks,
):
    # These come by the clock, whether or not anybody acts.
    for feed in every_feed().values():
        monkeypatch.setattr(feed, "recheck_seconds", 10**6)
    for member in (ann, bob):
        member.do(micro, "sit")
    clock.wait(2)
    player, path = to_act(micro, ann, bob), micro.get_absolute_url()
    pages = {member: sockets.open(member, *feeds_of_a_table_page(path)) for member in (ann, bob)}
    crowd = [sockets.open(guest, *feeds_of_a_table_page(path, "stranger")) for _ in range(watchers)]
    sockets.wait(1)
    for page in (*pages.values(), *crowd):
        assert not any("error" in frame for frame in page.take())
    state, own = player.state(micro), pages.pop(player)
    with CaptureQueriesContext(connection) as queries:
        with django_capture_on_commit_callbacks(execute=True):
            shown, answer = own.send(to="table", command="act", action="call", turn=state["turn"])
        sockets.wait(1)
    statements = [each["sql"].split()[0] for each in queries]
    assert statements == ["SAVEPOINT", "SELECT", "UPDATE", "RELEASE"]
    assert (shown["version"], answer) == (state["version"] + 1, {"answers": None})
    for page in (*pages.values(), *crowd):
        assert [frame["version"] for frame in page.take()] == [shown["version"]]
