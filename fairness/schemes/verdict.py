"""Checking a proof."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from fairness.schemes.reading import MalformedError, read_proof
from fairness.schemes.scheme import Cards, FalseProofError, Json, Proof


@dataclass(frozen=True)
class Verdict:
    """What a proof that holds says was dealt. None stands for a card that stays sealed."""

    cards: Cards[str | None]
    deck: Sequence[str | None] | None


def check(proof: Proof) -> Verdict:
    """Raises FalseProofError unless the proof holds."""
    scheme = proof.scheme
    if scheme.commitment_in(proof) != proof.commitment:
        raise FalseProofError(_why_no_match(proof))
    return Verdict(scheme.cards_in(proof), scheme.deck_in(proof))


def verify(value: object) -> Json:
    """The verdict that programs read, on any JSON value at all."""
    try:
        proof = read_proof(value)
        verdict = check(proof)
    except (MalformedError, FalseProofError) as error:
        return invalid(error)
    answer = {
        "valid": True,
        "holeCards": [list(held) for held in verdict.cards.hole_cards],
        "community": list(verdict.cards.community),
    }
    whole_deck = verdict.deck and not proof.scheme.hides_folded_cards
    return answer | {"deck": verdict.deck} if whole_deck else answer


def invalid(error: Exception) -> Json:
    return {"valid": False, "reason": str(error)}


def _why_no_match(proof: Proof) -> str:
    if proof.seals:
        return "The server seed and the seals do not match the commitment."
    reason = "The server seed does not match the commitment."
    if hashlib.sha256(bytes.fromhex(proof.commitment)).hexdigest() == proof.secret.seed:
        return f"{reason} They would match the other way round: swap the two."
    if hashlib.sha256(proof.secret.seed.encode()).hexdigest() == proof.commitment:
        return f"{reason} That is the hash of the seed's text, and not of its 32 bytes."
    return reason
