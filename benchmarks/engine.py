"""The same PHH hands through the engine and through PokerKit, in turns, in one process.

Each game is reported apart. For one that the file lacks, seeded hands are played at random.
"""

import random
import warnings
from argparse import ArgumentParser
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from pathlib import Path
from time import process_time
from typing import Any

from pokerkit import HandHistory

from poker.management.commands.replay import lines_of
from poker.rules import engine
from poker.rules.engine import VARIANTS, Move, Stakes, Variant
from poker.rules.engine.cards import DECK
from poker.rules.history import phh
from poker.rules.history.notation import spell_cards
from poker.rules.history.phh_replay import replay

ROUNDS = 3
GENERATED = 300
STACKS = [10_000] * 6


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.engine", description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, help="a .phhs file of hands without rake")
    file = parser.parse_args().file
    warnings.simplefilter("ignore")
    recorded = _read(file.read_text()) if file else []
    for variant in VARIANTS.values():
        hands = [(ours, theirs) for ours, theirs in recorded if ours.stakes.variant is variant]
        print(f"{variant.title}, {'from the file' if hands else 'generated'}")
        hands = hands or _read("".join(_generated(variant, seed) for seed in range(GENERATED)))
        _race(*zip(*hands, strict=True))
    if file:
        _race_the_command(file, [theirs for _, theirs in recorded])


def _read(text: str) -> list[tuple[phh.PhhHand, HandHistory]]:
    """Parsing the TOML is left out of the timing on both sides."""
    ours = map(phh.read_hand, phh.sections(text, "").values())
    return list(zip(ours, HandHistory.loads_all(text), strict=True))


def _generated(variant: Variant, seed: int) -> str:
    return f"""[{seed}]
variant = '{engine.game_of(variant.name).code}'
antes = [0, 0, 0, 0, 0, 0]
blinds_or_straddles = [50, 100, 0, 0, 0, 0]
min_bet = 100
starting_stacks = {STACKS}
actions = {list(_random_actions(variant, random.Random(seed)))}
_chip = 1
"""


def _random_actions(variant: Variant, dice: random.Random) -> Iterator[str]:
    deck = dice.sample(DECK, len(DECK))
    held = [spell_cards(deck.pop() for _ in range(variant.cards_each)) for _ in STACKS]
    yield from (f"d dh p{k + 1} {cards}" for k, cards in enumerate(held))
    hand = engine.start(STACKS, Stakes(50, 100, variant_name=variant.name))
    while not hand.is_over:
        if hand.to_act is None:
            hand = engine.deal(hand, cards := [deck.pop() for _ in range(hand.cards_due)])
            yield f"d db {spell_cards(cards)}"
            continue
        legal, player, roll = engine.legal(hand), f"p{hand.to_act + 1}", dice.random()
        if legal.min_raise_to and roll < 0.2:
            hand = engine.act(hand, Move.RAISE, legal.min_raise_to)
            yield f"{player} cbr {legal.min_raise_to}"
        elif legal.fold and roll > 0.45:
            hand = engine.act(hand, Move.FOLD)
            yield f"{player} f"
        else:
            hand = engine.act(hand, Move.CALL if legal.call else Move.CHECK)
            yield f"{player} cc"
    yield from (f"p{k + 1} sm {held[k]}" for k in hand.shown)


def _race(ours: Sequence[phh.PhhHand], theirs: Sequence[HandHistory]) -> None:
    rates: dict[str, list[float]] = {"Ganbate": [], "PokerKit": []}
    for _ in range(ROUNDS):
        our_stacks = _timed(_our_stacks, ours, rates["Ganbate"])
        their_stacks = _timed(_their_stacks, theirs, rates["PokerKit"])
    for name, measured in rates.items():
        print(f"{name}: {', '.join(f'{rate:,.0f}' for rate in measured)} hands/s")
    print(f"Best against best: {max(rates['Ganbate']) / max(rates['PokerKit']):.1f} times as fast.")
    agreed = sum(a == b for a, b in zip(our_stacks, their_stacks, strict=True))
    print(f"The finishing stacks agree in {agreed:,} of {len(ours):,} hands.")


def _race_the_command(file: Path, theirs: Sequence[HandHistory]) -> None:
    """All that `replay --json` does after the TOML: reading amounts, playing, and writing lines."""
    sections, ours, their_rates = phh.sections(file.read_text(), ""), [], list[float]()
    for _ in range(ROUNDS):
        began = process_time()
        ours.append(len(list(lines_of(sections, file, as_json=True))) / (process_time() - began))
        _timed(_their_stacks, theirs, their_rates)
    print(f"`replay --json`: {max(ours) / max(their_rates):.1f} times as fast as PokerKit's play.")


def _timed(
    play: Callable[[Any], list[Decimal]], hands: Sequence[object], rates: list[float]
) -> list[list[Decimal]]:
    began = process_time()
    stacks = [play(hand) for hand in hands]
    rates.append(len(hands) / (process_time() - began))
    return stacks


def _our_stacks(hand: phh.PhhHand) -> list[Decimal]:
    return [stack * hand.chip for stack in replay(hand).result.stacks]


def _their_stacks(hand: HandHistory) -> list[Decimal]:
    [state] = deque(hand, maxlen=1)
    return [Decimal(str(stack)) for stack in state.stacks]


if __name__ == "__main__":
    main()
