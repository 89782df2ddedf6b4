"""The same PHH hands through the engine and through PokerKit, in turns, in one process."""

import warnings
from argparse import ArgumentParser
from collections import deque
from collections.abc import Callable, Sequence
from decimal import Decimal
from pathlib import Path
from time import process_time
from typing import Any

from pokerkit import HandHistory

from poker.rules.history import phh
from poker.rules.history.phh_replay import replay

ROUNDS = 3


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.engine", description=__doc__)
    parser.add_argument("file", type=Path, help="a .phhs file of hands without rake")
    text = parser.parse_args().file.read_text()
    # Parsing the TOML is left out on both sides.
    ours = [phh.read_hand(fields) for fields in phh.sections(text, "").values()]
    theirs = list(HandHistory.loads_all(text))
    warnings.simplefilter("ignore")
    rates: dict[str, list[float]] = {"Ganbate": [], "PokerKit": []}
    for _ in range(ROUNDS):
        our_stacks = _timed(_our_stacks, ours, rates["Ganbate"])
        their_stacks = _timed(_their_stacks, theirs, rates["PokerKit"])
    for name, measured in rates.items():
        print(f"{name}: {', '.join(f'{rate:,.0f}' for rate in measured)} hands/s")
    print(f"Best against best: {max(rates['Ganbate']) / max(rates['PokerKit']):.1f} times as fast.")
    agreed = sum(a == b for a, b in zip(our_stacks, their_stacks, strict=True))
    print(f"The finishing stacks agree in {agreed:,} of {len(ours):,} hands.")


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
