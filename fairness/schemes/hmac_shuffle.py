from fairness.schemes.scheme import Cards, Proof, Scheme, Secret, Terms, by_standard_positions
from fairness.schemes.shuffle import DEFAULT_DECK, lp, shuffle, stream, u64


class HmacShuffle(Scheme):
    """One deck, shuffled by the server's seed alone."""

    name = "pf-hmac-sha256-fy-v1"
    title = "Committed deck"
    takes_player_seeds = False

    def deck(self, secret: Secret, terms: Terms) -> list[str]:
        return shuffle(DEFAULT_DECK, stream(secret.key, lp(terms.client_seed) + u64(terms.nonce)))

    def deal(self, secret: Secret, terms: Terms) -> Cards[str]:
        return by_standard_positions(self.deck(secret, terms), terms)

    def deck_in(self, proof: Proof) -> list[str]:
        return self.deck(proof.secret, proof.terms)
