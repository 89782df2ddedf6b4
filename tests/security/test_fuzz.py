"""Whatever a parser is given, it answers or refuses in words, and raises nothing else."""

import json
import re
from collections import Counter
from contextlib import suppress
from decimal import Decimal
from urllib.parse import urlencode

import pytest

from fairness.forms import as_typed
from fairness.schemes import reading, verdict
from ganbate.base.refusals import RefusalError
from ganbate.live.socket import _read_frame
from moderation.signals.phh_hands import PhhHands
from poker.felt import commands
from poker.felt.forms import COMMAND_FORMS
from poker.rules.engine import IllegalError
from poker.rules.history import phh
from poker.rules.history.phh_replay import replay
from tests.fairness.known_deals import SEALED, SEEDED, WORKED
from tests.security.fuzzing import damaged_text, damaged_value, tries
from tests.support.site import ROOT
from tests.support.tables import assert_books_balance
from wallet.amounts import Unit

PROOFS = [WORKED, SEEDED, SEALED]


@pytest.mark.parametrize("unit", Unit)
def test_an_amount_is_read_exactly_or_refused(unit):
    outcomes = Counter()
    for dice in tries(2000):
        text = damaged_text(dice.choice(["4,000.50", "1200", "0.5", "12,345,678"]), dice)
        try:
            amount = unit.parse(text)
        except ValueError as error:
            outcomes[str(error)] += 1
        else:
            assert amount == Decimal(text.replace(",", "")) * 10**unit.decimals, text
            assert (0 <= amount < 2**63, unit.parse(unit.show(amount))) == (True, amount)
            outcomes["An answer."] += 1
    assert len(outcomes) == 5, "each of the four refusals, none of Python's own, and an answer"


def test_a_damaged_proof_is_refused_or_still_proves_the_same_cards():
    outcomes = Counter()
    for dice in tries(600):
        proof = dice.choice(PROOFS)
        text = dice.choice(
            [json.dumps(damaged_value(proof, dice)), damaged_text(json.dumps(proof), dice)]
        )
        with suppress(reading.MalformedError):
            sent = reading.parse_json(text.encode(errors="surrogatepass"))
            answer = verdict.verify(sent)
            json.dumps(answer, ensure_ascii=False).encode()
            outcomes[answer["valid"]] += 1
            if answer["valid"]:
                found, honest = reading.read_proof(sent), reading.read_proof(proof)
                assert (found.secret, found.seals) == (honest.secret, honest.seals)
                assert set(found.openings) <= set(honest.openings)
    assert min(outcomes[True], outcomes[False]) > 10


def test_the_verify_page_takes_any_damage(guest):
    for dice in tries(30):
        proof = dice.choice(PROOFS)
        fields = damaged_value(as_typed(reading.read_proof(proof)), dice)
        query = urlencode(fields if isinstance(fields, dict) else {}, errors="surrogatepass")
        assert guest.get(f"/verify?{query}").status_code == 200
        body = urlencode({"proof": json.dumps(damaged_value(proof, dice))})
        assert guest.post("/verify", body, "application/x-www-form-urlencoded").status_code == 200


def test_a_damaged_phh_hand_is_refused_or_loses_no_chip():
    corners = (ROOT / "tests/poker/rules/engine/corners.phhs").read_text()
    hands = re.split(
        r"^\[.*\n", re.sub(r"^(#|_expect|finish).*\n", "", corners, flags=re.M), flags=re.M
    )
    outcomes = Counter()
    for dice in tries(2500):
        text = dice.choice(hands[1:])
        try:
            [fields, *_] = phh.sections(damaged_text(text, dice), "hand").values()
            if dice.random() < 0.5:
                fields = damaged_value(phh.sections(text, "hand")["hand"], dice)
            hand = phh.read_hand(fields)
            result = replay(hand).result
            PhhHands().add(fields | {"players": list("abcdefghijk"[: len(hand.stacks)])}, "hand")
        except (phh.MalformedError, IllegalError) as error:
            outcomes[type(error)] += 1
        else:
            assert sum(result.stacks) + sum(result.rake) == sum(hand.stacks)
            assert min(result.stacks) >= 0
            outcomes["played"] += 1
    assert (len(outcomes), min(outcomes.values()) > 20) == (3, True)


def test_a_damaged_frame_is_carried_out_or_refused_and_the_books_balance(
    micro, clock, ann, bob, settings
):
    settings.CASINO_ALLOW_POKER_BOTS = True
    outcomes = Counter()
    for dice in tries(300):
        if dice.random() < 0.1:
            clock.wait(3)
        micro.refresh_from_db()
        state = micro.load()
        name = dice.choice([*COMMAND_FORMS, "sit", "sit", "act", "act", "back"])
        usual = {"seat": dice.randrange(6), "buy_in": "4,000", "amount": "300", "on": 1}
        usual |= {"action": dice.choice(["call", "raise"]), "seed": "luck"}
        usual |= {"turn": state.deal and state.deal.turn, "commitment": state.next_commitment}
        frame = {key: usual.get(key) or "" for key in COMMAND_FORMS[name].base_fields}
        frame |= {"command": name, "id": 1}
        damaged = [json.dumps(damaged_value(frame, dice)), damaged_text(json.dumps(frame), dice)]
        # A socket's text is always UTF-8.
        text = (
            dice.choice([*damaged, damaged[0], json.dumps(frame)]).encode(errors="ignore").decode()
        )
        try:
            fields = _read_frame(text)
            user = dice.choice([ann, bob]).user
            commands.perform(micro.pk, user, str(fields.get("command")), fields)
        except RefusalError as refusal:
            outcomes[refusal.status] += 1
        else:
            outcomes[200] += 1
    assert outcomes.keys() >= {200, 400, 404, 409}
    assert max(outcomes) < 500
    assert_books_balance()
