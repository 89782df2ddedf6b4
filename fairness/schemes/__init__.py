"""The dealing schemes. Pure: secrets come in as arguments. Their bytes never change."""

from fairness.schemes.recipes import HmacShuffle, PlayerSeeded, SealedDeck
from fairness.schemes.scheme import Cards, Json, Scheme, Secret, Terms

SCHEMES: dict[str, Scheme] = {s.name: s for s in (HmacShuffle(), PlayerSeeded(), SealedDeck())}

__all__ = [
    "SCHEMES",
    "Cards",
    "HmacShuffle",
    "Json",
    "PlayerSeeded",
    "Scheme",
    "SealedDeck",
    "Secret",
    "Terms",
]
