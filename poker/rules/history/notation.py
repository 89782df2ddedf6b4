"""Cards and amounts as both export formats spell them."""

from collections.abc import Iterable

from poker.rules.engine import Card
from wallet.amounts import Unit


def spell_cards(cards: Iterable[Card], between: str = "") -> str:
    return between.join(card[0] + card[1].lower() for card in cards)


def spell_amount(amount: int, unit: Unit) -> str:
    return unit.show(amount).replace(",", "")
