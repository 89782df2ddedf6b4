"""What /verify shows about one proof."""

from dataclasses import dataclass, field

from fairness.schemes.scheme import FalseProofError, Proof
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


def findings(proof: Proof, knows_players: bool = True) -> Findings:
    computed = proof.scheme.commitment_in(proof)
    try:
        verdict = check(proof)
    except FalseProofError as error:
        return Findings(proof, computed, str(error))
    tags = _tags(proof.terms.players) if knows_players else {}
    deck = [(card, tags.get(position, "")) for position, card in enumerate(verdict.deck or ())]
    if not knows_players:
        return Findings(proof, computed, deck=deck)
    return Findings(proof, computed, "", _players(verdict), _community(verdict), deck)


def _players(verdict: Verdict) -> list[Group]:
    hands = verdict.cards.hole_cards
    notes = {1: "left of the button", len(hands): "the button"}
    return [Group(f"Player {n}", notes.get(n, ""), hand) for n, hand in enumerate(hands, 1)]


def _community(verdict: Verdict) -> list[Group]:
    cards = verdict.cards.community
    streets = [Group(name, "", cards[part]) for name, part in STREETS.items()]
    return [*streets, Group("Next in line", "for a second run", cards[SECOND_RUN])]


def _tags(players: int) -> dict[int, str]:
    hole_cards = [f"P{k + 1}" for k in range(players)] * 2
    return dict(enumerate([*hole_cards, "Flop", "Flop", "Flop", "Turn", "River"]))
