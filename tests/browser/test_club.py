"""A named club, closed to non-members, from its first invitation to an announcement."""

import json

from playwright.sync_api import expect

from tests.support.accessibility import serious_faults
from tests.support.browser import PHONE, sign_up
from tests.support.site import PASSWORD, Player

SITE_SETTINGS = {
    "GANBATE_SITE_NAME": "Harbour · Card Club of the Outer Isles",
    "GANBATE_SIGN_UP": "invite",
    "GANBATE_WATCHING": "members",
    "DJANGO_SUPERUSER_PASSWORD": PASSWORD,
}


def test_an_invited_player_hears_an_announcement_at_a_table(site, visitors):
    assert site.manage("createsuperuser", "--username", "boss", "--noinput").returncode == 0
    boss, page = Player(site), visitors.open(site, size=PHONE, reduced_motion="reduce")
    boss.get("/accounts/login")
    boss.post("/accounts/login", username="boss", password=PASSWORD)
    boss.post("/admin/venue/appearance/1/change/", accent="#000080")
    made = boss.post("/admin/venue/invitation/add/", uses=1, days=1)[1]
    page.goto(made.partition('id="link" type="text" value="')[2].partition('"')[0])
    sign_up(page, "ann")
    page.wait_for_url("/poker")

    table = f"/poker/{boss.get('/poker')[1]['tables'][0]['id']}"
    with Player(site).socket(table) as socket:
        assert json.loads(socket.recv(30)).keys() == {"feed", "begins", "error", "message"}
    # So that only the socket can bring it.
    page.route("**/updates?*", lambda route: route.abort())
    page.goto(table)
    boss.post("/admin/venue/announcement/add/", text="<b>Back in five", minutes=5)
    strip = page.get_by_role("complementary", name="Announcement")
    expect(strip).to_contain_text("<b>Back in five")
    assert page.title().endswith(f" · {SITE_SETTINGS['GANBATE_SITE_NAME']}")
    assert page.locator(".site-header").bounding_box()["height"] < 60
    page.get_by_label("Table menu").click()
    assert (
        page.locator("#menu").bounding_box()["y"] > page.locator("#open-menu").bounding_box()["y"]
    )
    page.keyboard.press("Escape")
    assert serious_faults(page) == []
    boss.post("/admin/venue/announcement/", action="end", _selected_action=1)
    expect(strip).to_be_hidden()

    boss.post("/admin/venue/announcement/add/", text="Friday at eight", minutes=5)
    page.get_by_label("Close the announcement").click()
    page.goto("/coins")
    expect(strip).to_be_hidden()
