"""The dealing schemes. Pure: secrets come in as arguments. Their bytes never change."""

from fairness.schemes.hmac_shuffle import HmacShuffle
from fairness.schemes.player_seeded import PlayerSeeded
from fairness.schemes.scheme import Cards, Json, Scheme, Secret, Terms
from fairness.schemes.sealed_deck import SealedDeck

SCHEMES: dict[str, Scheme] = {s.name: s for s in (HmacShuffle(), PlayerSeeded(), SealedDeck())}
SCHEME_TITLES = {name: scheme.title for name, scheme in SCHEMES.items()}

__all__ = [
    "SCHEMES",
    "SCHEME_TITLES",
    "Cards",
    "HmacShuffle",
    "Json",
    "PlayerSeeded",
    "Scheme",
    "SealedDeck",
    "Secret",
    "Terms",
]
