"""The byte-exact parts that all schemes share."""

import hmac
import struct
from collections.abc import Iterable, Iterator
from itertools import count
from typing import TypeVar

T = TypeVar("T")

DEFAULT_DECK = tuple(rank + suit for suit in "CDHS" for rank in "23456789TJQKA")


def u32(number: int) -> bytes:
    return number.to_bytes(4, "big")


def u64(number: int) -> bytes:
    return number.to_bytes(8, "big")


def lp(text: str) -> bytes:
    """The text behind its length, so that no two lists of texts run together alike."""
    encoded = text.encode()
    return u32(len(encoded)) + encoded


def stream(key: bytes, message: bytes) -> Iterator[int]:
    for block in count():
        yield from struct.unpack(">8I", hmac.digest(key, message + u32(block), "sha256"))


def shuffle(items: Iterable[T], words: Iterator[int]) -> list[T]:
    """Fisher-Yates, drawing on an endless run of 32-bit words."""
    shuffled = list(items)
    for i in range(len(shuffled) - 1, 0, -1):
        j = _below(i + 1, words)
        shuffled[i], shuffled[j] = shuffled[j], shuffled[i]
    return shuffled


def _below(bound: int, words: Iterator[int]) -> int:
    # Words past the last whole multiple of the bound would favour the low indexes.
    limit = 2**32 // bound * bound
    while (word := next(words)) >= limit:
        pass
    return word % bound
