"""Dealer's choice between two friends, from fixed limit to an all-in that is run twice."""

from playwright.sync_api import expect

from tests.browser import test_home_games
from tests.browser.test_home_games import (
    SMALL_PHONE,
    button,
    deal,
    enter,
    host_a_game,
    let_in,
    to_act,
)
from tests.support.accessibility import serious_faults

SITE_SETTINGS = test_home_games.SITE_SETTINGS
phone = test_home_games.phone
ORDER = """async ([order, fields]) => {
  const [, token] = /csrftoken=(\\w+)/.exec(document.cookie);
  const headers = {accept: 'application/json', 'X-CSRFToken': token};
  const url = `${document.getElementById('main').dataset.url}/host/${order}`;
  return (await fetch(url, {method: 'POST', headers, body: new URLSearchParams(fields)})).status;
}"""


def test_a_choice_of_game_a_raise_chosen_ahead_and_two_runs(phone, site):
    hana, link = host_a_game(phone, SMALL_PHONE)
    terms = {"mix": "choice", "games": "FT,N5O/8", "mix_hands": 1, "run_it_twice": "ask"}
    assert hana.evaluate(ORDER, ["settings", terms]) == 200
    bo = enter(phone(link, SMALL_PHONE), "Bo", "Join")
    let_in(hana, bo)
    deal(hana, bo)
    first = to_act(hana, bo)
    second = bo if first is hana else hana

    # The button has the first choice, and the list leaves their tiles in reach.
    first.locator("#pick-game").click()
    listed, tiles = (first.locator(each).bounding_box() for each in ("#game-choice", "#tiles"))
    assert listed["y"] + listed["height"] <= tiles["y"]
    button(first, "No-Limit 5-Card Omaha Hi-Lo").click()
    expect(first.locator("#game-choice")).to_be_hidden()
    expect(second.locator("#coming-now")).to_have_text("Next hand: NL 5-Card Omaha Hi-Lo")
    assert serious_faults(first) == []
    second.locator("#coming-now").click()
    expect(second.locator("#dialog h3")).to_have_text(["Omaha", "Hi-Lo", "No limit"])
    second.locator(".dialog-head button").click()

    second.locator("#ahead-raise").click()
    first.locator("#call").click()
    expect(first.locator("#fixed-raise")).to_have_text("Raise to 6")
    expect(first.locator("#fixed-raise")).to_be_enabled()
    first.keyboard.press("r")
    expect(second.locator("#fixed-raise")).to_have_text("Raise to 8")
    second.locator("#fold").click()
    expect(first.locator(".winner")).to_be_visible()

    site.clock.advance(SITE_SETTINGS["POKER_NEXT_HAND_SECONDS"])
    expect(first.locator("#billboard")).to_contain_text("No-Limit 5-Card Omaha Hi-Lo")
    expect(first.locator(".own-cards .card")).to_have_count(5)
    # A preset takes no press until the tiles do.
    expect(second.locator("#raise")).to_be_enabled()
    second.locator('#tiles > .presets [data-sizes~="max"]').click()
    for _ in range(2):
        second.locator(".sizing .confirm").click()
    first.locator("#call").click()
    button(first, "Twice").click()
    expect(second.locator("#billboard")).to_contain_text("1 of 2 agree")
    button(second, "Twice").click()
    expect(first.locator("#billboard")).to_have_text("All agreed to run it twice.")
    expect(first.locator(".board")).to_have_count(2)
