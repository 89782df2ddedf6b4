import random

import pytest

from fairness.schemes import SCHEMES, Terms
from fairness.schemes.verdict import verify
from tests.fairness.known_deals import DEALS, MALFORMED, SEALED, SEEDED, WORKED


@pytest.mark.parametrize("deal", DEALS, ids=lambda deal: deal["note"])
def test_known_verdicts(deal):
    verdict = verify(deal["proof"])
    assert bool(verdict.pop("reason", "")) != verdict["valid"]
    assert verdict == deal["expect"]


@pytest.mark.parametrize("scheme", SCHEMES.values(), ids=SCHEMES)
@pytest.mark.parametrize("players", [2, 6, 9])
def test_a_proof_gives_the_cards_that_were_dealt(scheme, players):
    secret = scheme.new_secret(random.Random(players).randbytes)
    terms = Terms(WORKED["clientSeed"], 7, players, tuple(f" Seed {k}" for k in range(players)))
    cards = scheme.deal(secret, terms)
    verdict = verify(scheme.proof(secret, terms, {*cards.hole_cards[1], *cards.community[:3]}))
    hole_cards, community = [list(pair) for pair in cards.hole_cards], list(cards.community)
    if scheme.hides_folded_cards:
        hole_cards = [pair if k == 1 else [None, None] for k, pair in enumerate(hole_cards)]
        community[3:] = [None] * 7
    assert (verdict["holeCards"], verdict["community"]) == (hole_cards, community)


@pytest.mark.parametrize(("proof", "cause"), MALFORMED, ids=[cause for _, cause in MALFORMED])
def test_a_malformed_proof_is_told_its_fault(proof, cause):
    verdict = verify(proof)
    assert verdict["valid"] is False
    assert cause in verdict["reason"]


@pytest.mark.parametrize(
    ("key", "pasted"),
    [
        ("serverSeed", f' "0X{WORKED["serverSeed"].upper()}",\n'),
        ("serverSeed", f"{WORKED['serverSeed'][:32]} \n{WORKED['serverSeed'][32:]}\u200b"),
        ("serverSeedHash", f"\u201c{WORKED['serverSeedHash']}\u201d"),
        ("clientSeed", f"{{{WORKED['clientSeed'].upper()}}}"),
        ("clientSeed", WORKED["clientSeed"].replace("-", "")),
        ("clientSeed", f"http://localhost:8000/poker/{WORKED['clientSeed']}/hands/142"),
        ("nonce", " #142 "),
        ("nonce", 142.0),
        ("cardsEach", " 2"),
        ("cardsEach", 2.0),
        ("cardsEach", None),
        ("scheme", "PF-HMAC-SHA256-FY-V1 "),
    ],
)
def test_what_a_clipboard_does_is_forgiven(key, pasted):
    assert verify(WORKED | {key: pasted}) == DEALS[0]["expect"]


@pytest.mark.parametrize("key", ["proof", "lastResult"])
def test_a_proof_is_found_inside_a_hand_or_a_table_state(key):
    assert verify({"players": [], key: WORKED}) == DEALS[0]["expect"]


@pytest.mark.parametrize("alike", ["É", " é", "e\u0301"])
def test_a_player_seed_is_never_tidied(alike):
    one, other = (verify(SEEDED | {"playerSeeds": [seed, "b"]}) for seed in ("é", alike))
    assert one["community"] != other["community"]


def test_a_swapped_seed_and_commitment_are_pointed_out():
    swapped = {"serverSeed": WORKED["serverSeedHash"], "serverSeedHash": WORKED["serverSeed"]}
    assert "swap the two" in verify(WORKED | swapped)["reason"]


def test_a_changed_seal_breaks_the_commitment_though_it_is_never_opened():
    proof = SEALED | {"openings": []}
    assert verify(proof)["valid"]
    assert not verify(proof | {"seals": ["0" * 64, *SEALED["seals"][1:]]})["valid"]
