import json

import pytest
from django.core.management import CommandError, call_command

from fairness.forms import verify_url
from fairness.management.commands.verify import FALSE_STARTS
from tests.fairness.known_deals import DEALS, SEALED, SEEDED, WORKED

PROOFS = [WORKED, SEALED, SEEDED | {"playerSeeds": ["line\u2028separator", "é"]}]
LINES = [json.dumps(proof, ensure_ascii=False) for proof in PROOFS]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "proofs.jsonl"


def verdicts(capsys):
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_a_false_proof_fails_the_command_once_every_verdict_is_printed(file, capsys):
    file.write_text("".join(json.dumps(deal["proof"]) + "\n" for deal in DEALS))
    false = [n for n, deal in enumerate(DEALS, 1) if not deal["expect"]["valid"]]
    said = rf"{len(false)} of {len(DEALS)} failed, first .*jsonl, line {false[0]}: INVALID"
    with pytest.raises(CommandError, match=said) as raised:
        call_command("verify", "--json", file)
    assert raised.value.returncode == 1
    assert [v["valid"] for v in verdicts(capsys)] == [deal["expect"]["valid"] for deal in DEALS]


@pytest.mark.parametrize(
    "saved",
    [
        "\r\n\r\n".join(LINES).encode("utf-8-sig"),
        "\n".join(LINES).encode("utf-16"),
        "\n".join(json.dumps(proof, indent=2) for proof in PROOFS).encode(),
        json.dumps(PROOFS, indent=2).encode(),
        "\n".join(f"https://poker.example{verify_url(proof)}" for proof in PROOFS).encode(),
        "\n".join(["```json", *LINES, "```"]).encode(),
    ],
    ids=["Windows", "UTF-16", "indented", "a list", "links", "from a chat"],
)
def test_proofs_are_read_however_they_were_saved(file, capsys, saved):
    file.write_bytes(saved)
    call_command("verify", "--json", file)
    assert [verdict["valid"] for verdict in verdicts(capsys)] == [True] * 3


@pytest.mark.parametrize(
    "bad", [LINES[0][:40], "[" * 100_000, "9" * 5000, "[]", "{}", "what?"], ids=len
)
def test_it_goes_on_after_a_line_that_it_cannot_read_and_names_it(file, capsys, bad):
    file.write_text(f"{LINES[0]}\n\n{bad}\n{LINES[0]}\n")
    with pytest.raises(CommandError, match=r"1 of 3 failed, first .*proofs.jsonl, line 3: "):
        call_command("verify", "--json", file)
    assert [verdict["valid"] for verdict in verdicts(capsys)] == [True, False, True]


def test_in_words(file, capsys):
    file.write_text(LINES[0])
    call_command("verify", file)
    assert capsys.readouterr().out.startswith("line 1: valid. Players 4D 2H / 6C 3H, community 9H")


def test_a_hand_is_compared_with_the_proof_in_it(file, capsys):
    hands = [{"proof": WORKED, "boards": [["9H", "TC", card]]} for card in ("7C", "AS")]
    file.write_text("\n".join(map(json.dumps, [WORKED, *hands])))
    with pytest.raises(CommandError, match=r"1 of 3 failed, first .* line 3: MISMATCH"):
        call_command("verify", "--json", file)
    assert [(v["valid"], v["comparison"]["result"]) for v in verdicts(capsys)] == [
        (True, result) for result in ("nothing", "partial", "mismatch")
    ]
    with pytest.raises(CommandError):
        call_command("verify", file)
    alone, honest, forged = capsys.readouterr().out.splitlines()
    assert alone.endswith("No card was compared.")
    assert honest.endswith("Cards of the hand that match: 3.")
    assert forged.startswith("line 3: MISMATCH. The pasted hand has AS on the flop")


def test_only_so_many_false_starts_read_on_through_the_file(file, capsys, monkeypatch):
    decode, whole_file = json.JSONDecoder.raw_decode, []

    def counted(self, text, idx=0):
        whole_file.append("\n" in text)
        return decode(self, text, idx)

    file.write_text("{\n" * 500 + LINES[0])
    monkeypatch.setattr(json.JSONDecoder, "raw_decode", counted)
    with pytest.raises(CommandError, match="500 of 501 failed"):
        call_command("verify", "--json", file)
    assert sum(whole_file) == FALSE_STARTS
    assert verdicts(capsys)[-1]["valid"]


def test_a_missing_or_empty_file_is_named(file):
    with pytest.raises(CommandError, match=r"proofs\.jsonl: No such file"):
        call_command("verify", file)
    file.write_text("\n")
    with pytest.raises(CommandError, match=r"proofs\.jsonl: there is no proof"):
        call_command("verify", file)
