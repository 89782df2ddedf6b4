"""Makes a release's two samples, by playing on that release's own code.

    python -m tests.upgrade.make_sample COMMIT

The release runs on the libraries that are installed, so run this when it is released. A sample is
never made again or edited. When a release stores something new, add it to the story here.
"""

import re
import subprocess
import sys
from html import unescape
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

from tests.support import services
from tests.support.services import eventually
from tests.support.site import PASSWORD, ROOT, Player, Site
from tests.upgrade import play, sample

NAMES = ("ann", "bob", "Zoë", "giver", "taker", "resting", "suspended", "closed")
SCHEME_TABLES = ("Micro", "Your Seed", "Sealed Deck")
CASES = "/admin/moderation/case/"


class Release(Site):
    def __init__(self, source, folder, **environment):
        super().__init__(folder, **environment)
        self.source = source

    def command(self, *words):
        return [sys.executable, str(self.source / "manage.py"), *words]


def send(player, path, /, **fields):
    status, answer = player.post(path, **fields)
    assert status == 200, (path, answer)
    assert "errorlist" not in answer, (path, answer)
    return answer


def link_to(staff, page, text):
    """The number or id in admin's link to the row of this name."""
    pattern = rf'/([\w-]+)/change/[^"]*">{re.escape(text)}<'
    return eventually(lambda: re.search(pattern, unescape(staff.get(page)[1])), text)[1]


def admin_action(staff, page, row, action):
    send(staff, page, action=action, _selected_action=link_to(staff, page, row), reason="A sample.")


def decide(staff, case, verdict, about=None, **fields):
    path = f"{CASES}{link_to(staff, f'{CASES}?status=all', case)}/change/"
    fields["revision"] = re.search(r'name="revision" value="(\d+)"', staff.get(path)[1])[1]
    if about:
        fields["accounts"] = link_to(staff, "/admin/accounts/user/", about)
    send(staff, path, verdict=verdict, note=f"Why we chose to {verdict}.", **fields)


def play_cash(site, ann, bob, zoe):
    """Each scheme gets a showdown, a hand won by a raise, and a hand left facing a bet."""
    three = [ann, bob, zoe]
    for table in map(site.table, SCHEME_TABLES):
        for player in three:
            player.do(table, "sit", buy_in="4,000.50", auto_top_up=int(player is bob))
        for hand, choose in enumerate((play.call, play.fold, None), start=1):
            _, state = play.to_act(table, three, hand)
            if state["scheme"] != "pf-hmac-sha256-fy-v1":
                ann.do(table, "seed", seed=f"luck {hand}", commitment=state["nextServerSeedHash"])
            play.move(table, three, hand, play.least_raise)
            if choose:
                play.finish(table, three, hand, choose)
        while not any(ann.state(table)["boards"]):
            play.move(table, three, 3, play.call)
        play.move(table, three, 3, play.least_raise)

    twice = site.table("Run It Twice")
    for player in (ann, bob):
        player.do(twice, "sit", buy_in=16_000)
    play.to_act(twice, three, 1)
    for player in (ann, bob):
        player.do(twice, "leave-next", on=1)
    play.finish(twice, three, 1, play.all_in)


def play_sit_and_gos(site, ann, bob):
    """One is over, one is in its second hand, and one waits for players."""
    table, both = site.table("Heads-Up SNG"), [ann, bob]
    for player in both:
        player.do(table, "sit")
    play.to_act(table, both, 1)
    play.finish_sit_and_go(table, both)
    hand = ann.state(table)["handNumber"] + 1
    for player in both:
        player.do(table, "sit")
    play.finish(table, both, hand, play.fold)
    play.move(table, both, hand + 1, play.least_raise)
    ann.do(site.table("6-Max SNG"), "sit")


def void_a_hand(site, staff, player):
    """The table stays paused, with a bot at it."""
    table = site.table("High")
    player.do(table, "sit", buy_in=80_000)
    player.do(table, "add-bot")
    player.wait_for(table, lambda state: state["turn"])
    for action in ("pause", "void_hand"):
        admin_action(staff, "/admin/poker/table/", "High", action)
    assert player.state(table)["lastResult"]["void"]


def talk_and_study(site, ann, bob, zoe, guest):
    table = site.table("Micro")
    send(ann, f"{table}/chat/say", text="Good luck, Zoë <3 🂡")
    said = send(zoe, f"{table}/chat/say", text="You play like a fish")["said"]
    send(ann, f"{table}/chat/{said['id']}/report", text="Rude in chat.")
    send(ann, f"{table}/hands/1/report", player="bob", text="He stalls.")
    send(bob, f"{table}/hands/2/report", text="An odd hand.")
    send(bob, "/chat/mute", player="Zoë")
    send(ann, "/poker/preferences", four_colours=1, game_sounds=0)
    key = "own-0123456789ab"
    chart = {"name": "My button", "spot": "open6-btn", "raises": "22+, ATs+, AJo:0.5"}
    for student in (ann, guest):
        student.get("/tools/preflop/charts/new")
        send(student, f"/tools/preflop/charts/{key}/edit", **chart)
        for deal, hand in enumerate(("AA", "72o")):
            send(student, "/tools/preflop", chart=key, hand=hand, action="raise", deal=deal)


def tell_story(site):
    site.environment["DJANGO_SUPERUSER_PASSWORD"] = PASSWORD
    made = site.manage("createsuperuser", "--noinput", "--username", "staff")
    assert made.returncode == 0, made.stderr
    people = {name: Player(site, name) for name in NAMES}
    ann, bob, zoe, giver, taker, resting, _, closed = people.values()
    staff, guest = people["staff"], people["guest"] = Player(site), Player(site)
    staff.get("/accounts/login")
    send(staff, "/accounts/login", username="staff", password=PASSWORD)
    for name in ("ann", "bob", "Zoë", "giver", "taker"):
        gift = {"player": name, "amount": "200,000.25", "reason": "A prize", "token": uuid4()}
        send(staff, "/admin/wallet/transfer/add/", **gift)

    play.dump_chips(site.table("Mid"), giver, taker)
    play_cash(site, ann, bob, zoe)
    play_sit_and_gos(site, ann, bob)
    void_a_hand(site, staff, zoe)
    talk_and_study(site, ann, bob, zoe, guest)

    decide(staff, "giver → taker", "warn", about="giver", warning="Do not pass Coins.")
    decide(staff, "Zoë", "silence", days=7)
    admin_action(staff, "/admin/accounts/user/", "suspended", "suspend")
    send(resting, "/accounts/break", days=7)
    send(closed, "/accounts/data", password=PASSWORD)
    return people


def addresses(site):
    yield from ("/poker", "/wallet", "/accounts/data.json", "/poker/preferences")
    yield from ("/hands?kind=cash", "/hands?kind=tournament", f"{site.table('Micro')}/chat")
    yield f"{site.table('Heads-Up SNG')}/tournaments/1"
    guest = Player(site)
    for table in (f"/poker/{each['id']}" for each in guest.get("/poker")[1]["tables"]):
        yield f"{table}/state"
        last = guest.state(table)["lastResult"] or {"nonce": 0}
        yield from (f"{table}/hands/{n + 1}" for n in range(last["nonce"]))


def what_they_saw(site, people):
    public = list(addresses(site))
    own = [path for path in public if not re.match(r"/poker/[\w-]+/", path)]
    return {
        name: {
            # Taken first, since the site deletes the cookie of a session that has ended.
            "cookies": player.cookies,
            "saw": {
                path: player.get(path)
                for path in (public if name in ("ann", "bob", "Zoë", "guest") else own)
            },
        }
        for name, player in people.items()
    }


def make(source, folder, path, **services_urls):
    folder.mkdir()
    site = Release(source, folder, **sample.environment(), **services_urls)
    try:
        site.start("--bots")
        visitors = what_they_saw(site, tell_story(site))
    finally:
        site.stop()
    site.assert_clean()
    sample.pack(site, visitors, path)
    print(path)


def main(commit):
    with TemporaryDirectory() as name, services.postgresql() as server:
        folder = Path(name)
        (source := folder / "source").mkdir()
        files = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=files, cwd=source, check=True)
        make(source, folder / "embedded", sample.path_of(commit, "embedded"))
        with services.redis_server() as redis:
            urls = {"DATABASE_URL": server.new_database(), "REDIS_URL": redis}
            make(source, folder / "full", sample.path_of(commit, "full stack"), **urls)


if __name__ == "__main__":
    main(*sys.argv[1:])
