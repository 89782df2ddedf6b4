import hashlib
from collections.abc import Callable, Collection, Iterable
from itertools import count

from fairness.schemes.scheme import (
    SEED_BYTES,
    Cards,
    FalseProofError,
    Json,
    Proof,
    Scheme,
    Secret,
    Terms,
    all_seeds,
    by_standard_positions,
)
from fairness.schemes.shuffle import DEFAULT_DECK, shuffle, stream


class SealedDeck(Scheme):
    """Every card lies under its own seal, and only cards that were shown are ever opened."""

    name = "pf-sealed-deck-v1"
    title = "Sealed deck"
    hides_folded_cards = True

    def new_secret(self, random_bytes: Callable[[int], bytes]) -> Secret:
        cards = shuffle(DEFAULT_DECK, (int.from_bytes(random_bytes(4), "big") for _ in count()))
        sealed = tuple((card, random_bytes(SEED_BYTES).hex()) for card in cards)
        return Secret(random_bytes(SEED_BYTES).hex(), sealed)

    def commitment(self, secret: Secret) -> str:
        return commit_to_seals(secret.key, (seal(*pair) for pair in secret.sealed))

    def order(self, key: bytes, terms: Terms) -> list[int]:
        """Which seal lies at each position."""
        return shuffle(range(len(DEFAULT_DECK)), stream(key, self.base(terms) + all_seeds(terms)))

    def deal(self, secret: Secret, terms: Terms) -> Cards[str]:
        deck = [secret.sealed[i][0] for i in self.order(secret.key, terms)]
        return by_standard_positions(deck, terms)

    def proof(self, secret: Secret, terms: Terms, seen: Collection[str]) -> Json:
        return super().proof(secret, terms, seen) | {
            "seals": [seal(*pair) for pair in secret.sealed],
            "openings": self.openings(secret, terms, seen),
        }

    def openings(self, secret: Secret, terms: Terms, cards: Collection[str]) -> list[Json]:
        deck = (secret.sealed[i] for i in self.order(secret.key, terms))
        return [
            {"position": position, "card": card, "salt": salt}
            for position, (card, salt) in enumerate(deck)
            if card in cards
        ]

    def commitment_in(self, proof: Proof) -> str:
        return commit_to_seals(proof.secret.key, proof.seals)

    def cards_in(self, proof: Proof) -> Cards[str | None]:
        return by_standard_positions(self.deck_in(proof), proof.terms)

    def deck_in(self, proof: Proof) -> list[str | None]:
        order = self.order(proof.secret.key, proof.terms)
        deck: list[str | None] = [None] * len(order)
        for opening in proof.openings:
            position, card = opening.position, opening.card
            if seal(card, opening.salt) != proof.seals[order[position]]:
                raise FalseProofError(f"{card} does not match the seal at position {position}.")
            if card in deck:
                raise FalseProofError(f"{card} is opened twice.")
            deck[position] = card
        return deck


def seal(card: str, salt: str) -> str:
    return hashlib.sha256(bytes.fromhex(salt) + card.encode("ascii")).hexdigest()


def commit_to_seals(key: bytes, seals: Iterable[str]) -> str:
    return hashlib.sha256(key + bytes.fromhex("".join(seals))).hexdigest()
