"""The hand that /fairness walks through, played through the real routes."""

import uuid

from fairness.schemes import HmacShuffle, Secret
from poker.tables.catalogue import cash, open_table
from tests.support.tables import assert_books_balance, rewrite

SEED = "3f0a9c2b7e4d18a65c93f0e2b8d47a1069f5c3e28b7d4a0165c9e3f2b8a7d401"
COMMITMENT = "7f3a64b6535319a87d0bc3bb4e3936d34839dbc03ec278fa58572e43cddaf303"
TABLE_ID = "2f3c9a71-1c4e-4c9a-9f2d-8b7a6e5d4c31"


def test_the_worked_hand(ann, bob, guest, clock):
    table = open_table(id=uuid.UUID(TABLE_ID), name="Worked", **cash(50, 100))
    secret = Secret(SEED)
    commitment = HmacShuffle().commitment(secret)
    rewrite(table, next_secret=secret, next_commitment=commitment, hand_number=141)
    rewrite(table, big_blind_seat=3)
    ann.do(table, "sit", seat=3, buy_in="4000")
    bob.do(table, "sit", seat=0, buy_in="4,000.00")
    clock.wait(2)

    state = ann.state(table)
    assert (state["handNumber"], state["button"], state["toAct"]) == (142, 3, 3)
    assert (state["serverSeedHash"], state["status"]) == (COMMITMENT, "playing")
    assert state["you"]["holeCards"] == ["6C", "3H"]
    assert state["you"]["legal"] == {
        "fold": True,
        "check": False,
        "call": 5_000,
        "minRaiseTo": 20_000,
        "maxRaiseTo": 400_000,
    }
    assert bob.state(table)["you"]["holeCards"] == ["4D", "2H"]
    assert (bob.state(table)["you"]["legal"], guest.state(table)["you"]) == (None, None)

    ann.act(table, "raise", "300")
    assert bob.act(table, "call")["pot"] == 60_000
    bob.act(table, "check")
    ann.act(table, "check")
    for bet in ("400", "700"):
        bob.act(table, "check")
        ann.act(table, "raise", bet)
        assert SEED not in str(ann.state(table))
        bob.act(table, "call")

    state = guest.state(table)
    assert [state[key] for key in ("toAct", "turn", "serverSeedHash")] == [None] * 3
    assert state["lastResult"] == {
        "scheme": "pf-hmac-sha256-fy-v1",
        "serverSeed": SEED,
        "serverSeedHash": COMMITMENT,
        "clientSeed": TABLE_ID,
        "nonce": 142,
        "players": 2,
        "pot": 280_000,
        "rake": 5_000,
        "boards": [["9H", "TC", "7C", "KS", "8H"]],
        "winners": [{"name": "ann", "amount": 275_000}],
        "void": False,
    }
    assert "Ten-high straight" in guest.get(table.get_absolute_url()).text
    nets = table.hands.get().results.order_by("seat").values_list("net", "rake")
    assert list(nets) == [(-140_000, 0), (135_000, 5_000)]

    for member in (ann, bob):
        member.do(table, "leave")
    assert ann.entries[1:] == [("buy_in", -400_000), ("cash_out", 540_000), ("rake", -5_000)]
    assert (ann.balance, bob.balance) == (5_135_000, 4_860_000)
    assert_books_balance()
