"""A player's own tables, as tabs and side by side."""

import re

from django.utils import timezone

from poker.tables.catalogue import cash, open_table
from tests.support.tables import to_act


def test_a_tab_has_the_time_left_of_my_turn(ann, bob, micro, clock):
    for member in (ann, bob):
        member.do(micro, "sit")
    clock.wait(2)
    first = to_act(micro, ann, bob)
    micro.refresh_from_db()
    whole = (micro.load().deal.clock.deadline - timezone.now()).total_seconds()
    clock.wait(3)
    assert f'data-left="{whole - 3:.1f}"' in first.get("/wallet").text
    assert "data-left" not in (bob if first is ann else ann).get("/wallet").text
    clock.outage(600)
    assert 'data-left="0.0"' in first.get("/wallet").text


def test_a_tab_says_that_i_am_sitting_out_by_choice_or_by_the_clock(ann, bob, micro, clock):
    def says_so(member):
        return "<b>Sitting out</b>" in member.follow("seats")["my-tables"]

    ann.do(micro, "sit")
    ann.do(micro, "sit-out")
    assert says_so(ann)
    ann.do(micro, "back")
    assert not says_so(ann)
    bob.do(micro, "sit")
    clock.wait(2)
    slow = to_act(micro, ann, bob)
    clock.wait(56)
    assert [member for member in (ann, bob) if says_so(member)] == [slow]


def test_my_first_four_tables_are_side_by_side_and_all_have_tabs(ann, bob, guest):
    tables = [open_table(name=name, **cash(1, 2)) for name in "FEDCBA"]
    bob.do(tables[0], "sit")
    assert "You have no seat yet" in ann.get("/poker/side-by-side").text
    for table in tables[1:]:
        ann.do(table, "sit")
    page = ann.get("/poker/side-by-side").text
    assert re.findall('<iframe src="(.*?)"', page) == [f"/poker/{t.pk}/framed" for t in tables[1:5]]
    assert re.findall('id="tab-(.*?)"', page) == [str(table.pk) for table in tables[1:]]
    assert guest.get("/poker/side-by-side").url.startswith("/accounts/login")


def test_only_the_framed_page_may_be_framed_and_only_by_this_site(ann, micro):
    def framing(path):
        response = ann.get(path)
        ancestors = re.search("frame-ancestors ([^;]*)", response["Content-Security-Policy"])[1]
        return ancestors, response["X-Frame-Options"]

    assert framing(f"{micro.get_absolute_url()}/framed") == ("'self'", "SAMEORIGIN")
    for path in (micro.get_absolute_url(), "/poker/side-by-side"):
        assert framing(path) == ("'none'", "DENY")
