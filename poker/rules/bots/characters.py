"""Who the bots are: each has one of four styles, at one of three strengths."""

from msgspec import Struct

from ganbate.base.phrases import Phrase, phrase


class Style(Struct, frozen=True):
    """How a bot departs from the common plan."""

    name: str
    # Scales the share of starting hands played.
    looseness: float = 1.0
    # Scales how often it bluffs.
    daring: float = 1.0
    # Added to its equity when it weighs a call after the flop.
    stubbornness: float = 0.0

    @property
    def label(self) -> Phrase:
        return phrase(f"bot.style.{self.name}")


class Strength(Struct, frozen=True):
    """How well a bot plays No-Limit Hold'em. In the other games, all are as good."""

    name: str
    # Whether it narrows its rivals' ranges after the flop, or looks only at its own cards.
    reads: bool
    # How far it may misjudge an equity, either way.
    error: float
    # How often it calls before the flop where it should raise.
    meekness: float
    # The bets that it chooses from, as multiples of the pot.
    sizes: tuple[float, ...]

    @property
    def label(self) -> Phrase:
        return phrase(f"bot.strength.{self.name}")


class Character(Struct, frozen=True):
    style: Style
    strength: Strength


STEADY = Style("steady")
TIGHT = Style("tight", looseness=0.82, daring=0.65, stubbornness=-0.015)
BOLD = Style("bold", looseness=1.25, daring=1.35)
STICKY = Style("sticky", looseness=1.15, daring=0.7, stubbornness=0.035)

EXPERT = Strength("expert", reads=True, error=0.0, meekness=0.0, sizes=(0.35, 0.75, 1.5))
REGULAR = Strength("regular", reads=True, error=0.1, meekness=0.2, sizes=(0.6,))
BEGINNER = Strength("beginner", reads=False, error=0.18, meekness=0.6, sizes=(0.45,))

STRONGEST = Character(STEADY, EXPERT)
# In this order, the first few to be seated all differ.
CHARACTERS = {
    "heron-bot": STRONGEST,
    "magpie-bot": Character(BOLD, REGULAR),
    "owl-bot": Character(TIGHT, EXPERT),
    "puffin-bot": Character(STICKY, REGULAR),
    "finch-bot": Character(STEADY, BEGINNER),
    "shrike-bot": Character(BOLD, EXPERT),
    "wren-bot": Character(TIGHT, REGULAR),
    "dodo-bot": Character(STICKY, BEGINNER),
    "kestrel-bot": Character(STEADY, REGULAR),
    "jay-bot": Character(BOLD, BEGINNER),
    "crane-bot": Character(STICKY, EXPERT),
    "dove-bot": Character(TIGHT, BEGINNER),
}


def character_of(name: str) -> Character:
    """A large tournament numbers its bots, as in heron2-bot. Any other name is the strongest."""
    return CHARACTERS.get("".join(letter for letter in name if not letter.isdigit()), STRONGEST)
