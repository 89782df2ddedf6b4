"""What /verify shows about one proof."""

from dataclasses import dataclass, field

from fairness.comparison import Comparison, StoredHand, compare
from fairness.schemes.scheme import FalseProofError, Proof, Terms
from fairness.schemes.verdict import Verdict, check

STREETS = {"Flop": slice(0, 3), "Turn": slice(3, 4), "River": slice(4, 5)}
SECOND_RUN = slice(5, None)


@dataclass(frozen=True)
class Group:
    """Cards that went to one player or one street."""

    name: str
    note: str
    cards: tuple[str | None, ...]


@dataclass(frozen=True)
class Findings:
    proof: Proof
    computed_commitment: str
    fault: str = ""
    players: list[Group] = field(default_factory=list)
    community: list[Group] = field(default_factory=list)
    # Each position's card, and a short tag for where it went.
    deck: list[tuple[str | None, str]] = field(default_factory=list)
    comparison: Comparison | None = None


def findings(
    proof: Proof,
    pasted: object = None,
    stored: StoredHand | None = None,
    knows_players: bool = True,
) -> Findings:
    computed = proof.scheme.commitment_in(proof)
    try:
        check(proof)
    except FalseProofError as error:
        return Findings(proof, computed, str(error))
    comparison = compare(proof, pasted, stored)
    verdict = check(proof := comparison.proof)
    tags = _tags(proof.terms) if knows_players else {}
    deck = [(card, tags.get(position, "")) for position, card in enumerate(verdict.deck or ())]
    if not knows_players:
        return Findings(proof, computed, deck=deck, comparison=comparison)
    players = _players(verdict, comparison.names)
    return Findings(proof, computed, "", players, _community(verdict), deck, comparison)


def _players(verdict: Verdict, names: list[str]) -> list[Group]:
    hands = verdict.cards.hole_cards
    notes = {0: "left of the button", len(hands) - 1: "the button"}
    return [Group(names[k], notes.get(k, ""), hand) for k, hand in enumerate(hands)]


def _community(verdict: Verdict) -> list[Group]:
    cards = verdict.cards.community
    streets = [Group(name, "", cards[part]) for name, part in STREETS.items()]
    return [*streets, Group("Next in line", "for a second run", cards[SECOND_RUN])]


def _tags(terms: Terms) -> dict[int, str]:
    hole_cards = [f"P{k + 1}" for k in range(terms.players)] * terms.cards_each
    return dict(enumerate([*hole_cards, "Flop", "Flop", "Flop", "Turn", "River"]))
