"""What there is to say, as a code and its values. Pure, so that the rules can say it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import ClassVar, TypeAlias


@dataclass(frozen=True)
class Phrase:
    """As a string it is a sentence, in the language of whoever is reading at that moment."""

    code: str
    values: "dict[str, Value]" = field(default_factory=dict)

    # ganbate/base/wording.py supplies this, since it takes Django to know the reader.
    put_into_words: ClassVar["Callable[[Phrase], str]"] = repr

    def __str__(self) -> str:
        return Phrase.put_into_words(self)

    def __hash__(self) -> int:
        return hash((self.code, frozenset(self.values.items())))


# A string is shown as it is. Somebody typed it, or an earlier release stored it.
Text: TypeAlias = Phrase | str
Value: TypeAlias = Phrase | str | int | float | tuple[Phrase | str | int, ...]


def phrase(code: str, /, **values: Value) -> Phrase:
    return Phrase(code, values)
