"""The three schemes, as /fairness spells them out."""

import hashlib
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from itertools import count

from fairness.schemes.scheme import (
    COMMUNITY_CARDS,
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
from fairness.schemes.shuffle import DEFAULT_DECK, lp, shuffle, stream, u32, u64

PROOFS_REMEMBERED = 1_500


class HmacShuffle(Scheme):
    """One deck, shuffled by the server's seed alone."""

    name = "pf-hmac-sha256-fy-v1"
    takes_player_seeds = False

    def deck(self, secret: Secret, terms: Terms) -> list[str]:
        return shuffle(DEFAULT_DECK, stream(secret.key, lp(terms.client_seed) + u64(terms.nonce)))

    def deal(self, secret: Secret, terms: Terms) -> Cards[str]:
        return by_standard_positions(self.deck(secret, terms), terms)

    def deck_in(self, proof: Proof) -> list[str]:
        return self.deck(proof.secret, proof.terms)


class PlayerSeeded(Scheme):
    """Each player's own seed shuffles the deck that their cards come from."""

    name = "pf-player-seeded-v1"
    deals = (2,)

    def deal(self, secret: Secret, terms: Terms) -> Cards[str]:
        base = self.base(terms)
        left = list(DEFAULT_DECK)
        hole_cards = []
        for k, seed in enumerate(terms.player_seeds):
            # Two cards are the player's, and two are burnt.
            taken = shuffle(left, stream(secret.key, base + u32(k) + lp(seed)))[:4]
            hole_cards.append((taken[0], taken[1]))
            left = [card for card in left if card not in taken]
        rest = shuffle(left, stream(secret.key, base + u32(terms.players) + all_seeds(terms)))
        return Cards(tuple(hole_cards), tuple(rest[:COMMUNITY_CARDS]))


class SealedDeck(Scheme):
    """Every card lies under its own seal, and only cards that were shown are ever opened."""

    name = "pf-sealed-deck-v1"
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
            "seals": list(_seals_of(secret)),
            "openings": self.openings(secret, terms, seen),
        }

    def openings(self, secret: Secret, terms: Terms, cards: Collection[str]) -> list[Json]:
        return [
            {"position": position, "card": card, "salt": salt}
            for position, (card, salt) in enumerate(_as_dealt(secret, terms))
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
                raise FalseProofError("seal", card=card, position=position)
            if card in deck:
                raise FalseProofError("opened_twice", card=card)
            deck[position] = card
        return deck


def seal(card: str, salt: str) -> str:
    return hashlib.sha256(bytes.fromhex(salt) + card.encode("ascii")).hexdigest()


def commit_to_seals(key: bytes, seals: Iterable[str]) -> str:
    return hashlib.sha256(key + bytes.fromhex("".join(seals))).hexdigest()


# Each action at a table shows every player the proof of its last hand again.
@lru_cache(maxsize=PROOFS_REMEMBERED)
def _seals_of(secret: Secret) -> tuple[str, ...]:
    return tuple(seal(*pair) for pair in secret.sealed)


@lru_cache(maxsize=PROOFS_REMEMBERED)
def _as_dealt(secret: Secret, terms: Terms) -> tuple[tuple[str, str], ...]:
    return tuple(secret.sealed[i] for i in SealedDeck().order(secret.key, terms))
