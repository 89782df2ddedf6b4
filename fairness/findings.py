"""What /verify shows about one proof."""

from collections.abc import Sequence
from typing import TypeAlias

from fairness.comparison import Comparison, StoredHand, compare
from fairness.schemes.scheme import FalseProofError, Proof, Terms
from fairness.schemes.verdict import check

STREETS = {"Flop": slice(0, 3), "Turn": slice(3, 4), "River": slice(4, 5)}
SECOND_RUN = slice(5, None)

# Cards that went to one player or one street: its name, a note on it, and the cards.
Group: TypeAlias = tuple[str, str, Sequence[str | None]]


class Findings:
    def __init__(
        self, proof: Proof, pasted: object, stored: StoredHand | None, knows_players: bool = True
    ) -> None:
        self.proof, self.computed_commitment = proof, proof.scheme.commitment_in(proof)
        self.comparison: Comparison | None = None
        try:
            check(proof)
        except FalseProofError as error:
            self.fault = str(error)
            return
        self.comparison = compare(proof, pasted, stored)
        self.proof = proof = self.comparison.proof
        tags = _tags(proof.terms) if knows_players else {}
        # Each position's card, and a short tag for where it went.
        self.deck = [(c, tags.get(n, "")) for n, c in enumerate(proof.scheme.deck_in(proof) or ())]
        if knows_players:
            cards = check(proof)
            self.players = _players(cards.hole_cards, self.comparison.names)
            self.community = _community(cards.community)


def _players(hands: Sequence[Sequence[str | None]], names: list[str]) -> list[Group]:
    notes = {0: "left of the button", len(hands) - 1: "the button"}
    return [(names[k], notes.get(k, ""), hand) for k, hand in enumerate(hands)]


def _community(cards: Sequence[str | None]) -> list[Group]:
    streets = [(name, "", cards[part]) for name, part in STREETS.items()]
    return [*streets, ("Next in line", "for a second run", cards[SECOND_RUN])]


def _tags(terms: Terms) -> dict[int, str]:
    hole_cards = [f"P{k + 1}" for k in range(terms.players)] * terms.cards_each
    return dict(enumerate([*hole_cards, "Flop", "Flop", "Flop", "Turn", "River"]))
