"""A hand from signing in to its proof, in the browsers that are not Chromium."""

import pytest

from tests.support.other_browsers import firefox, webkit
from tests.support.services import eventually
from tests.support.site import PASSWORD, Player

SITE_SETTINGS = {f"POKER_{clock}_SECONDS": 600 for clock in ("ACTION", "AWAY", "NEXT_HAND")}
NOTE_ERRORS = """
(window.errors = []) && ["error", "unhandledrejection", "securitypolicyviolation"].forEach(
  (kind) => addEventListener(kind, (event) => errors.push(event.message ?? `${event.reason}`))
)"""


@pytest.mark.parametrize(("launch", "name"), [(firefox, "Micro"), (webkit, "Mid")])
def test_a_hand_is_played_and_verified(site, tmp_path, launch, name):
    table = site.table(name)
    with launch(tmp_path) as browser:
        me, other = Player(site, launch.__name__), Player(site, f"at{name}")
        browser.goto(f"{site.url}/accounts/login?next={table}")
        for field, text in (("username", me.name), ("password", PASSWORD)):
            browser.click(f"[name={field}]")
            browser.type(text)
        browser.click("main .primary")
        eventually(lambda: browser.text("[data-connection=live]"), "the socket")
        browser.evaluate(NOTE_ERRORS)
        browser.click("#sit-0")
        browser.click("#dialog .primary")
        me.wait_for(table, lambda state: state["you"])
        other.do(table, "sit", seat=3)

        has_raised = False
        while not (state := me.wait_for(table, is_due_or_over))["lastResult"]:
            if not state["you"]["legal"]:
                action = "check" if other.state(table)["you"]["legal"]["check"] else "call"
                other.do(table, "act", action=action, turn=state["turn"])
            elif has_raised:
                browser.click(f"#act:has([name=turn][value='{state['turn']}']) .call")
            else:
                browser.click("#raise")
                eventually(lambda: browser.text(".sizing:popover-open"), "the bet popup")
                browser.screenshot(tmp_path / "sizing.png")
                browser.click(".sizing .confirm")
                has_raised = True
            me.wait_for(table, lambda now, turn=state["turn"]: now["turn"] != turn)

        eventually(lambda: browser.text("#proof-heading"), "the proof")
        browser.screenshot(tmp_path / "showdown.png")
        assert browser.text("#proof-heading") == "Hand #1: Verified"
        assert browser.evaluate("document.querySelectorAll('#board-1 .card').length") == 5
        assert browser.evaluate("document.documentElement.scrollHeight <= innerHeight")
        assert browser.evaluate("errors") == []
    assert "raise" in [each["action"] for each in me.get(f"{table}/hands/1")[1]["actions"]]


def is_due_or_over(state):
    return state["turn"] or state["lastResult"]
