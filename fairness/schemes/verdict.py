"""Checking a proof."""

import hashlib

from fairness.schemes.reading import MalformedError, read_proof
from fairness.schemes.scheme import Cards, FalseProofError, Json, Proof


def check(proof: Proof) -> Cards[str | None]:
    """What it deals, with None for a sealed card. Raises FalseProofError unless it holds."""
    if proof.scheme.commitment_in(proof) != proof.commitment:
        raise FalseProofError(_why_no_match(proof))
    return proof.scheme.cards_in(proof)


def verify(value: object) -> Json:
    """The verdict that programs read, on any JSON value at all."""
    try:
        cards = check(proof := read_proof(value))
    except (MalformedError, FalseProofError) as error:
        return invalid(error)
    answer = {
        "valid": True,
        "holeCards": [list(held) for held in cards.hole_cards],
        "community": list(cards.community),
    }
    deck = None if proof.scheme.hides_folded_cards else proof.scheme.deck_in(proof)
    return answer | {"deck": deck} if deck else answer


def invalid(error: Exception) -> Json:
    return {"valid": False, "reason": str(error)}


def _why_no_match(proof: Proof) -> str:
    if proof.seals:
        return "seals"
    if hashlib.sha256(bytes.fromhex(proof.commitment)).hexdigest() == proof.secret.seed:
        return "swapped"
    if hashlib.sha256(proof.secret.seed.encode()).hexdigest() == proof.commitment:
        return "hashed_text"
    return "seed"
