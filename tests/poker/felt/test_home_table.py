"""What a home game's table shows to each of its people."""

import re
import uuid

import pytest
from django.utils.html import strip_tags

from poker.felt import snapshots
from poker.felt.drawing import dealer_log
from poker.models import Table
from poker.rules.room import commands
from poker.rules.room.home import commands as home
from tests.poker.home_games.evening import Evening, post, refusal
from tests.poker.rules.room.home.game import Game, dealt
from tests.support.room import person


def page(game, name):
    return snapshots.snapshot_of(Table(id=uuid.uuid4()), game.table).html_for(person(name).id)


def part(game, name, element, until):
    return re.search(rf'<div id="{element}".*?(?=<\w+ id="{until}")', page(game, name))[0]


def prompt(game, name):
    return strip_tags(part(game, name, "prompt", "own-evidence"))


def cards(html):
    """None for one that is face down."""
    found = re.findall(r'class="card (?:back|suit[^>]*data-card="(\w\w))', html)
    return [card or None for card in found]


@pytest.fixture
def evening(clock):
    return Evening(clock)


def test_a_request_is_shown_to_its_maker_counted_for_the_host_and_holds_its_seat():
    game = Game("ann")
    game.sit("bob", seat=3, buy_in=12_000)
    assert "You asked for 120. Waiting for ann" in prompt(game, "bob")
    assert "1 friend is waiting" in prompt(game, "ann")
    assert ['class="count">1<' in page(game, name) for name in ("ann", "bob")] == [True, False]
    assert 'id="held-3"' in page(game, "cy")
    assert 'id="sit-3"' not in page(game, "cy")
    game.do(commands.CancelTopUp, "bob")
    assert "Take a seat" in prompt(game, "bob")


def test_nothing_counts_down_and_nothing_offers_a_bot_or_a_top_up_at_one_press(settings):
    settings.CASINO_ALLOW_POKER_BOTS = True
    game = Game("ann", "bob", "cy")
    game.do(commands.SitOut, "bob")
    game.host(home.Correct(person("cy"), 0))
    assert "Invite friends" in prompt(game, "ann")
    assert "I'M BACK" in prompt(game, "bob")
    assert "Rebuy" in prompt(game, "cy")
    for name in ("ann", "bob", "cy"):
        assert not re.search('data-until|add-bot|/top-up"|auto-top-up|wallet', page(game, name))


def test_a_pause_lets_the_result_be_seen_and_then_names_the_host():
    game = dealt("ann", "bob")
    game.host(home.SetPaused(True))
    assert "Pausing" in page(game, "bob")
    game.fold_around()
    assert "wins" in part(game, "bob", "centre", "place-0")
    game.wait_until(lambda: not game.table.deal)
    assert "until <bdi>ann</bdi> resumes" in page(game, "bob")
    assert ["Resume" in prompt(game, name) for name in ("ann", "bob")] == [True, False]


def test_an_ending_names_the_last_hand_and_then_leads_to_the_ledger():
    game = dealt("ann", "bob")
    game.host(home.End())
    assert "This is the last hand" in prompt(game, "cy")
    game.fold_around()
    game.wait_until(lambda: not (game.table.deal or game.table.seats))
    assert "The game has ended.See who won" in prompt(game, "bob")
    assert "wallet" not in page(game, "bob")


def test_a_hand_in_play_keeps_its_own_cards_and_blinds():
    game = dealt("ann", "bob")
    game.set_terms(variant_name="omaha", big_blind=500)
    assert cards(part(game, "cy", "place-0", "place-1")) == [None, None]
    assert "<span>1/2</span>" in page(game, "cy")


def test_one_shown_card_keeps_its_place_and_the_rabbit_is_drawn_and_logged():
    game = dealt("ann", "bob")
    folder = game.to_act
    seat, (_, second) = game.seat(folder).number, game.view(folder).you.hole_cards
    game.fold_around()
    assert "Show all" in prompt(game, folder)
    game.apply(home.RabbitHunt())
    game.do(home.Show, folder, (second,))
    assert cards(part(game, "cy", f"place-{seat}", f"place-{seat + 1}")) == [None, second]
    assert cards(part(game, "cy", "centre", "place-0")) == list(game.table.last_hand.rabbit)
    logged = dealer_log.so_far(game.view())
    assert logged == dealer_log.settled(game.table.last_hand)
    assert re.search(rf"{folder} shows \w+\WRabbit hunt( \w+\W){{5}}$", strip_tags(logged.html))
    assert "Rabbit" not in prompt(game, folder)


def test_the_next_deal_waits_for_a_shown_card_to_be_seen_but_not_for_it_twice():
    game = dealt("ann", "bob")
    game.fold_around()
    due = game.table.next_hand_at
    for _ in range(2):
        game.wait(1)
        game.do(home.Show, "bob")
    assert (game.table.next_hand_at - due).total_seconds() == 1


def test_a_guest_chats_and_is_muted_under_their_name_in_each_game(evening, clock):
    bob, other = evening.join("<i>Bob"), Evening(clock)
    post(bob, other.link, nickname="Robert")
    for game in (evening, other):
        bob.do(game.table, "chat/say", text="gl")

    def chat(game):
        return evening.host.read(f"{game.url}/chat").json()

    post(evening.host, other.link, nickname="Hana 2")
    said = [(m["name"], m["isGuest"]) for game in (evening, other) for m in chat(game)["messages"]]
    assert said == [("<i>Bob", True), ("Robert", True)]
    muted = post(evening.host, "/chat/mute", player="<i>bob", table=evening.table.pk)
    assert muted.json() == {"muted": ["<i>Bob"]}
    assert (chat(other)["messages"], chat(other)["muted"]) == ([], ["Robert"])
    post(evening.host, "/chat/unmute", player="Robert", table=other.table.pk)
    assert len(chat(evening)["messages"]) == 1


def test_chat_the_log_and_the_dialogs_do_not_exist_for_an_outsider(evening, ann, guest):
    for outsider in (ann, guest):
        for path in ("chat", "log", "take-seat", "add-chips"):
            assert outsider.get(f"{evening.url}/{path}").status_code == 404
        assert outsider.send(evening.table, "chat/say", text="hi").status_code == 404
    assert post(ann, "/chat/mute", player="Hana", table=evening.table.pk).status_code == 404


def test_a_guest_has_preferences_but_no_voice_at_a_public_table(evening, micro):
    assert post(evening.host, "/poker/preferences", four_colours=1).status_code == 200
    assert refusal(evening.host.send(micro, "chat/say", text="hi")) == (403, "guest")


def test_the_log_has_every_ledger_line_or_those_that_a_page_lacks(evening):
    evening.seat(evening.host)
    bob = evening.seat("Bob")
    evening.deal()
    evening.clock.wait(1)
    evening.order("pause")
    lines = bob.read(f"{evening.url}/log").json()["ledger"]
    assert [line["text"] for line in lines] == evening.log
    assert [line["hand"] for line in lines] == [0, 0, 1]
    assert bob.read(f"{evening.url}/log?lines=2").json()["ledger"] == lines[2:]
    assert bob.read(f"{evening.url}/log?lines=x").status_code == 400


def test_the_buy_in_has_no_wallet_and_passes_over_a_seat_that_is_held(evening):
    bob, cy = evening.join("Bob"), evening.join("Cy")
    bob.do(evening.table, "sit", seat=2)
    dialog = cy.get(f"{evening.url}/take-seat?seat=2", headers={"hx-request": "true"}).text
    assert "so you get another" in dialog
    assert "Ask for a seat" in dialog
    assert not re.search("wallet|Coins|auto_top_up", dialog)
