"""The dealing schemes. Pure: secrets come in as arguments. Their bytes never change."""

from fairness.schemes.recipes import HmacShuffle, PlayerSeeded, SealedDeck
from fairness.schemes.scheme import Cards, Json, Scheme, Secret, Terms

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
