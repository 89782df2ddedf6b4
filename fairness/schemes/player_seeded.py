from fairness.schemes.scheme import COMMUNITY_CARDS, Cards, Scheme, Secret, Terms, all_seeds
from fairness.schemes.shuffle import DEFAULT_DECK, lp, shuffle, stream, u32


class PlayerSeeded(Scheme):
    """Each player's own seed shuffles the deck that their cards come from."""

    name = "pf-player-seeded-v1"
    title = "Player seeds"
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
