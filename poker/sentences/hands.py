"""The names of cards and hands, as they stand within a sentence. A title capitalises them."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from ganbate.base.wording import define

define(
    {
        "2": pgettext_lazy("a card's rank", "two"),
        "3": pgettext_lazy("a card's rank", "three"),
        "4": pgettext_lazy("a card's rank", "four"),
        "5": pgettext_lazy("a card's rank", "five"),
        "6": pgettext_lazy("a card's rank", "six"),
        "7": pgettext_lazy("a card's rank", "seven"),
        "8": pgettext_lazy("a card's rank", "eight"),
        "9": pgettext_lazy("a card's rank", "nine"),
        "T": pgettext_lazy("a card's rank", "ten"),
        "J": pgettext_lazy("a card's rank", "jack"),
        "Q": pgettext_lazy("a card's rank", "queen"),
        "K": pgettext_lazy("a card's rank", "king"),
        "A": pgettext_lazy("a card's rank", "ace"),
    },
    under="rank",
)
define(
    {
        "2": pgettext_lazy("cards of a rank", "twos"),
        "3": pgettext_lazy("cards of a rank", "threes"),
        "4": pgettext_lazy("cards of a rank", "fours"),
        "5": pgettext_lazy("cards of a rank", "fives"),
        "6": pgettext_lazy("cards of a rank", "sixes"),
        "7": pgettext_lazy("cards of a rank", "sevens"),
        "8": pgettext_lazy("cards of a rank", "eights"),
        "9": pgettext_lazy("cards of a rank", "nines"),
        "T": pgettext_lazy("cards of a rank", "tens"),
        "J": pgettext_lazy("cards of a rank", "jacks"),
        "Q": pgettext_lazy("cards of a rank", "queens"),
        "K": pgettext_lazy("cards of a rank", "kings"),
        "A": pgettext_lazy("cards of a rank", "aces"),
    },
    under="ranks",
)
define(
    {
        "C": _("{rank} of clubs"),
        "D": _("{rank} of diamonds"),
        "H": _("{rank} of hearts"),
        "S": _("{rank} of spades"),
    },
    under="card",
)
define(
    {
        # Translators: `top` is a rank, as "ace". `tops` and `seconds` are plurals, as "aces".
        "high_card": _("{top} high"),
        "pair": _("pair of {tops}"),
        "two_pair": _("two pair, {tops} and {seconds}"),
        # Translators: two pair, where there is little room.
        "two_pair.short": _("{tops} and {seconds}"),
        "three_of_a_kind": _("three {tops}"),
        "straight": _("{top}-high straight"),
        "flush": _("{top}-high flush"),
        "full_house": _("{tops} full of {seconds}"),
        "four_of_a_kind": _("four {tops}"),
        "straight_flush": _("{top}-high straight flush"),
        "with_kicker": _("{hand}, {rank} kicker"),
        "with_kicker.short": _("{hand}, {rank}\u00a0kicker"),
        # Translators: `ranks` are figures, as "7-5".
        "low": _("{ranks} low"),
        # Translators: `low` is as "7-5 low", and in the next one as "8-6 low".
        "with_low": _("{hand}, and a {low}"),
        "with_eight_low": _("{hand}, and an {low}"),
        "on_two_boards": _("{first} / {second}"),
    },
    under="hand",
)
define(
    {
        "high_card": pgettext_lazy("a category of hand", "High card"),
        "pair": pgettext_lazy("a category of hand", "Pair"),
        "two_pair": pgettext_lazy("a category of hand", "Two pair"),
        "three_of_a_kind": pgettext_lazy("a category of hand", "Three of a kind"),
        "straight": pgettext_lazy("a category of hand", "Straight"),
        "flush": pgettext_lazy("a category of hand", "Flush"),
        "full_house": pgettext_lazy("a category of hand", "Full house"),
        "four_of_a_kind": pgettext_lazy("a category of hand", "Four of a kind"),
        "straight_flush": pgettext_lazy("a category of hand", "Straight flush"),
    },
    under="category",
)
