"""The trainer when its requests fail."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE

FAILURES = {
    "lost": lambda route: route.abort(),
    "proxy": lambda route: route.fulfill(status=502, body="<h1>Bad Gateway</h1>"),
    "busy": lambda route: route.fulfill(status=503, json={"message": "The site is busy."}),
}
failures = pytest.mark.parametrize("failure", FAILURES.values(), ids=FAILURES)


@failures
def test_the_drill_says_that_a_request_failed_and_goes_on(site, visitors, failure):
    page = visitors.open(site, size=PHONE)
    page.goto("/tools/preflop")
    trouble = page.locator("#trouble")
    for control, complaint, before, after in [
        ("[data-key=f]", "did not grade your answer", "#answer", "#verdict"),
        ("#next", "did not deal the next hand", "#verdict", "#answer"),
    ]:
        page.route("**/tools/preflop", failure, times=1)
        page.locator(control).click()
        expect(trouble).to_contain_text(complaint)
        expect(trouble).to_be_in_viewport(ratio=1)
        expect(page.locator(before)).to_be_visible()
        expect(page.get_by_role("dialog")).to_have_count(0)
        page.locator(control).click()
        expect(page.locator(after)).to_be_visible()
        expect(trouble).to_be_empty()
    # htmx logs a lost request as an error.
    visitors.errors[:] = [each for each in visitors.errors if "Failed to fetch" not in each]


@failures
def test_the_editor_shows_no_older_chart_after_a_failed_request(site, visitors, failure):
    page = visitors.open(site, size=PHONE)
    page.goto("/tools/preflop/charts/new")
    raises, played = page.get_by_label("Raises"), page.locator("#canvas > :not([data-played='0'])")
    raises.fill("22+")
    expect(played).to_have_count(13)

    page.route("**/sketch", failure, times=1)
    raises.fill("65s+")
    expect(page.locator("#trouble")).to_contain_text("Your ranges are still here")
    expect(played).to_have_count(0)
    expect(page.locator("#legend")).to_be_empty()
    expect(raises).to_have_value("65s+")

    page.locator("#canvas [value=AA]").click()
    expect(played).to_have_count(10)
    expect(page.locator("#trouble")).to_be_empty()


def test_an_unsaved_chart_outlasts_a_reload_but_is_not_the_next_new_chart(site, visitors):
    page = visitors.open(site, size=PHONE)
    page.goto("/tools/preflop/charts/new")
    page.get_by_label("Name").fill("Mine")
    page.locator("#canvas [value=AA]").click()
    expect(page.get_by_label("Raises")).to_have_value("AA")
    page.reload()
    expect(page.get_by_label("Name")).to_have_value("Mine")
    expect(page.locator("#canvas > :not([data-played='0'])")).to_have_text(["AA"])
    page.get_by_role("link", name="Cancel").click()
    page.goto("/tools/preflop/charts/new")
    expect(page.get_by_label("Raises")).to_have_value("")
