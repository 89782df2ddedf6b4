import json

import pytest
from asgiref.sync import async_to_sync

from ganbate.accounts.models import User
from poker.felt.chat.models import Message
from poker.felt.preferences.models import Preferences
from poker.tables import suspensions
from poker.tools.models import PreflopNotebook
from tests.support.site import PASSWORD
from tests.support.tables import Member, assert_books_balance, check_down, to_act


def test_a_break_stops_sitting_and_topping_up_and_cannot_be_shortened(ann, tables, clock):
    micro = tables["Micro"]
    ann.do(micro, "sit", buy_in="4000")
    ann.post("/accounts/break", {"days": 7})
    assert "cannot be shortened" in ann.post("/accounts/break", {"days": 1}, follow=True).text
    clock.outage(7 * 86_400 - 1)
    for table, command in [(micro, "top-up"), (tables["Mid"], "sit"), (tables["6-Max SNG"], "sit")]:
        refusal = ann.send(table, command)
        assert (refusal.status_code, refusal.json()["error"]) == (403, "on_a_break")
    assert "taking a break until" in ann.get(f"{tables['Mid'].get_absolute_url()}/take-seat").text
    ann.do(micro, "leave")
    clock.outage(1)
    ann.do(micro, "sit")


@pytest.mark.parametrize("days", ["", "0", "2", "-7"])
def test_a_break_has_one_of_three_lengths(ann, micro, days):
    assert ann.post("/accounts/break", {"days": days}).status_code == 400
    ann.do(micro, "sit")


def test_a_save_that_was_under_way_undoes_no_break_and_no_suspension(ann):
    loaded_earlier = User.objects.get()
    ann.post("/accounts/break", {"days": 30})
    suspensions.suspend(ann.user)
    loaded_earlier.set_password("a-new-long-one")
    loaded_earlier.save()
    now = User.objects.get()
    assert now.check_password("a-new-long-one")
    assert (bool(now.break_until), now.is_active, now.sessions_ended) == (True, False, 1)


def downloaded(member):
    async def read(response):
        return b"".join([piece async for piece in response.streaming_content])

    return json.loads(async_to_sync(read)(member.get("/accounts/data.json")))


def test_the_download_holds_ones_own_data_and_no_hidden_card(real_commits, ann, bob, micro, clock):
    assert downloaded(ann)["hands"] == []
    for member in (ann, bob):
        member.do(micro, "sit")
    for _ in range(2):
        clock.wait(5)
        to_act(micro, ann, bob).act(micro, "fold")
    mine = downloaded(ann)
    assert (mine["account"]["name"], mine["wallet"]["balance"]) == ("ann", 3_000_000)
    assert [entry["kind"] for entry in mine["wallet"]["entries"]] == ["grant", "buy_in"]
    seen = [[p["name"] for p in hand["players"] if p["holeCards"]] for hand in mine["hands"]]
    assert seen == [["ann"], ["ann"]]


def test_chat_preferences_and_the_trainer_are_downloaded_and_erased(real_commits, ann, micro):
    ann.do(micro, "sit")
    ann.post(f"{micro.get_absolute_url()}/chat/say", {"text": "gl"})
    ann.do(micro, "leave")
    Preferences.objects.create(user=ann.user, four_colours=True)
    ann.post("/tools/preflop", {"chart": "open6-utg", "hand": "AA", "action": "raise", "deal": 1})
    ann.user.notices.create(kind="away", message="You were away.")
    mine = downloaded(ann)
    assert [notice["message"] for notice in mine["notices"]] == ["You were away."]
    assert [message["text"] for message in mine["chat"]["messages"]] == ["gl"]
    assert mine["preferences"] != Preferences().as_json()
    assert mine["tools"]["preflop"]["progress"]["streak"] == 1
    ann.post("/accounts/data", {"password": PASSWORD})
    assert (Preferences.objects.count(), PreflopNotebook.objects.count()) == (0, 0)
    assert not Message.objects.filter(text="gl").exists()


def test_closing_an_account_leaves_the_books_and_others_histories_whole(ann, bob, micro, clock):
    for member in (ann, bob):
        member.do(micro, "sit")
    clock.wait(2)
    check_down(micro, ann, bob)
    history = bob.read(f"{micro.get_absolute_url()}/hands/1").json()
    assert "Leave your tables" in ann.post("/accounts/data", {"password": PASSWORD}).text
    ann.do(micro, "leave")
    assert "not your password" in ann.post("/accounts/data", {"password": "x"}).text
    other_device = Member()
    other_device.force_login(ann.user)

    assert (
        "account is closed" in ann.post("/accounts/data", {"password": PASSWORD}, follow=True).text
    )
    assert [device.read("/wallet").status_code for device in (ann, other_device)] == [401, 401]
    assert not ann.login(username="ann", password=PASSWORD)
    ann.user.refresh_from_db()
    assert (ann.user.wallet.balance, ann.user.has_usable_password()) == (0, False)
    assert bob.read(f"{micro.get_absolute_url()}/hands/1").json() == history
    assert_books_balance()
