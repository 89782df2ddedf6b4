import json
from itertools import pairwise
from random import Random

from ganbate.live import patches
from tests.support.patches import applied
from tests.support.tables import to_act

PIECES = ["<", ">", "<a>", "</a>", "text", f"<{'b' * 20}>", f"<{'c' * 20}>"]


def test_a_patch_gives_back_any_html():
    dice = Random(1)
    for _ in range(500):
        old, new = ("".join(dice.choices(PIECES, k=dice.randrange(12))) for _ in range(2))
        assert applied(old, patches.between(old, new)) == new


def test_an_ordinary_action_sends_a_fraction_of_the_table(micro, clock, ann, bob):
    for player in (ann, bob):
        player.do(micro, "sit")
    clock.wait(6)
    pages = []
    for action in ("call", "check", "check"):
        pages.append(ann.read(f"{micro.get_absolute_url()}/felt").json()["html"])
        to_act(micro, ann, bob).act(micro, action)
    for old, new in pairwise(pages):
        patch = patches.between(old, new)
        assert applied(old, patch) == new
        assert len(json.dumps(patch)) < len(new) / 2
