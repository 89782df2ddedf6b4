"""Reads PokerStars's hand histories in English, and our own export in that format."""

# English only: these are the words of the format. What is wrong with a line is a phrase.

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import TypeAlias

from ganbate.base.phrases import Phrase, Value, phrase
from poker.rules import engine
from poker.rules.engine import AnteBy, IllegalError, Limit, Move, Rake, Stakes
from poker.rules.engine.hand import MAX_DEALT_IN
from poker.rules.history.phh import UNKNOWN_CARD, PhhHand
from poker.rules.history.pokerstars import roman

# Each with its number in the file.
Lines: TypeAlias = list[tuple[int, str]]

# No line of a hand comes near this, and the patterns below then cost little.
LONGEST_LINE = 300
# Stands for any level from here up, and for one that is not given.
LATE_LEVEL = 20
_HUNDREDTH = Decimal("0.01")
_AMOUNT = r"[$€£¥₹]?((?:\d{1,3}(?:,\d{3}){1,4}|\d{1,15})(?:\.\d\d?)?)"
_CARDS = r"\[((?:[2-9TJQKA][cdhs] ?){1,5})\]"
_HEADER = re.compile(r"PokerStars (?:[A-Za-z]+ ){0,3}?(?:Hand|Game) #(\d{1,20}):")
_GAME = re.compile(
    r"(?<!6\+ )(?<!\d Card )(Hold['\N{RIGHT SINGLE QUOTATION MARK}]em|(?:5 Card )?Omaha)"
    r"( Hi/Lo)? (No Limit|Pot Limit|Limit)"
)
_BLINDS = re.compile(rf"{_AMOUNT}/{_AMOUNT}[ )]")
_BUTTON = re.compile(r"Seat #(\d\d?) is the button$")
_SEAT = re.compile(rf"Seat (\d\d?): (.+) \({_AMOUNT} in chips")
_POST = re.compile(rf"posts (the ante|small blind|big blind|straddle) {_AMOUNT}( and is all-in)?")
_MOVE = re.compile(
    rf"(?:(folds|checks)(?: \[.*\])?|(calls|bets|raises \S+ to) {_AMOUNT}(?: and .*)?)"
)
_STREET = re.compile(rf"\*\*\* (?:FIRST |SECOND )?(?:FLOP|TURN|RIVER) \*\*\* (?:\[.*\] )?{_CARDS}")
_HELD = re.compile(_CARDS + "(?: .*)?")
_RAKE = re.compile(rf"Total pot .*\| Rake {_AMOUNT}.*")
_BOUNTY = re.compile(rf" pays a seven-deuce bounty of {_AMOUNT} to .*")
_VARIANTS = {"Hold": "holdem", "Omah": "omaha", "5 Ca": "omaha5"}
_LIMITS = {"No Limit": Limit.NO_LIMIT, "Pot Limit": Limit.POT_LIMIT, "Limit": Limit.FIXED_LIMIT}
_POSTS = {
    "the ante": Move.ANTE,
    "small blind": Move.SMALL_BLIND,
    "big blind": Move.BIG_BLIND,
    "straddle": Move.STRADDLE,
}
_MOVES = {"folds": Move.FOLD, "checks": Move.CHECK, "calls": Move.CALL}
_ACTS = ("posts ", "folds", "checks", "calls", "bets", "raises")
_TOURNAMENT = "Tournament #"
_MUCKS = ("mucks hand", "doesn't show hand")


class UnreadableLineError(Exception):
    def __init__(self, line: int, code: str, **values: Value) -> None:
        super().__init__(line, code)
        self.line = line
        self.why: Phrase = phrase(f"unreadable.{code}", **values)


def hands_in(text: str) -> Iterator[Lines]:
    """Each hand's lines. Text before the first heading is passed over, unless it has seats."""
    hand: Lines = []
    for number, written in enumerate(text.split("\n"), start=1):
        # Files that were joined keep their byte order marks, and web pages add odd spaces.
        line = " ".join(written[:LONGEST_LINE].replace("\ufeff", "").split())
        if _HEADER.match(line):
            if hand:
                yield hand
            hand = [(number, line)]
        elif line and (hand or _SEAT.match(line)):
            hand.append((number, line))
    if hand:
        yield hand


def hand_number(lines: Lines) -> str:
    return found[1] if (found := _HEADER.match(lines[0][1])) else ""


def level(lines: Lines) -> int:
    """0 in a cash game."""
    heading = lines[0][1]
    if _TOURNAMENT not in heading:
        return 0
    return next((n for n in range(1, LATE_LEVEL) if f"Level {roman(n)} " in heading), LATE_LEVEL)


def read_hand(lines: Lines) -> tuple[PhhHand, tuple[str, ...]]:
    """With the players' names, from the button's left. Each move is checked against the rules."""
    reader = _Reader(lines)
    return reader.read(), tuple(reader.names)


class _Reader:
    def __init__(self, lines: Lines) -> None:
        (self.first, self.heading), *rest = lines
        if not hand_number(lines):
            raise UnreadableLineError(self.first, "heading")
        self.last = lines[-1][0]
        end = next((i for i, (_, line) in enumerate(rest) if line == "*** SUMMARY ***"), len(rest))
        self.play, self.summary = rest[:end], rest[end:]
        seats = [found for _, line in self.play if (found := _SEAT.match(line))]
        self.seats = {found[2]: (int(found[1]), found[3]) for found in seats}
        if not 2 <= len(self.seats) == len(seats) <= MAX_DEALT_IN:
            raise UnreadableLineError(self.first, "seats")
        is_whole = _TOURNAMENT in self.heading and not any("." in found[3] for found in seats)
        self.chip = Decimal(1) if is_whole else _HUNDREDTH
        # One name may begin another, and may hold a colon.
        self.longest_first = sorted(self.seats, key=len, reverse=True)
        self.said = {at: said for at, line in self.play if (said := self._after(line, "", ": "))}
        self.names = self._dealt_in()

    def read(self) -> PhhHand:
        stacks = tuple(self._units(self.seats[name][1], self.first) for name in self.names)
        posts = self._posts()
        stakes = self._stakes(posts)
        straddles = tuple((k, amount) for k, move, amount in posts if move is Move.STRADDLE)
        try:
            hand = engine.start(stacks, stakes, straddles)
        except IllegalError as error:
            raise UnreadableLineError(self.first, "blinds") from error
        if unexpected := posts.keys() - {(a.player, a.move, a.amount) for a in hand.actions}:
            raise UnreadableLineError(min(posts[each] for each in unexpected), "blinds")
        held = self._hole_cards(stakes.variant.cards_each)
        unknown = UNKNOWN_CARD * stakes.variant.cards_each
        actions = [f"d dh p{k + 1} {held.get(name, unknown)}" for k, name in enumerate(self.names)]
        actions += self._actions(hand)
        for name, words in self.said.values():
            if words in _MUCKS and name in self.names and name not in held:
                actions.append(f"p{self.names.index(name) + 1} sm")
        raked = (self._units(m[1], at) for at, line in self.summary if (m := _RAKE.fullmatch(line)))
        # The whole pot, capped at what was taken.
        rake = Rake(10_000, next(raked, 0))
        return PhhHand(stacks, stakes, straddles, rake, self.chip, tuple(actions))

    def _after(self, line: str, before: str, after: str) -> tuple[str, str] | None:
        """The player whom a line names at its start, and the rest of it."""
        for name in self.longest_first:
            if line.startswith(start := before + name + after):
                return name, line[len(start) :]
        return None

    def _dealt_in(self) -> list[str]:
        """A seat may be sitting out, but whoever is dealt in posts or acts."""
        buttons = (_BUTTON.search(line) for _, line in self.play[:2])
        if (button := next(filter(None, buttons), None)) is None:
            raise UnreadableLineError(self.first + 1, "button")
        dealt = {name for name, words in self.said.values() if words.startswith(_ACTS)}
        if len(dealt) < 2:
            raise UnreadableLineError(self.last, "unfinished")
        return sorted(dealt, key=lambda name: (self.seats[name][0] - int(button[1]) - 1) % 100)

    def _posts(self) -> dict[tuple[int, Move, int], int]:
        """Who posted what, and on which line."""
        posts = {}
        for at, (name, words) in self.said.items():
            if words.startswith(_ACTS[0]):
                if not (found := _POST.fullmatch(words)):
                    raise UnreadableLineError(at, "blinds")
                posts[self.names.index(name), _POSTS[found[1]], self._units(found[2], at)] = at
        return posts

    def _stakes(self, posts: dict[tuple[int, Move, int], int]) -> Stakes:
        game = _GAME.search(self.heading)
        variant = game and _VARIANTS[game[1][:4]] + ("_hi_lo" if game[2] else "")
        if not game or variant not in engine.VARIANTS:
            raise UnreadableLineError(self.first, "game")
        if not (blinds := _BLINDS.search(self.heading, game.end())):
            raise UnreadableLineError(self.first, "stakes")
        by = {move: {k: n for k, each, n in posts if each is move} for move in _POSTS.values()}
        small, big = (self._units(each, self.first) for each in blinds.groups())
        if (limit := _LIMITS[game[3]]) is Limit.FIXED_LIMIT:
            # Its heading names the two bets.
            small, big = small // 2, small
            for k, amount in by[Move.SMALL_BLIND].items():
                if not self.said[posts[k, Move.SMALL_BLIND, amount]][1].endswith("all-in"):
                    small = amount
        antes = by[Move.ANTE]
        has_two = any(line.startswith("*** SECOND ") for _, line in self.play)
        is_run_twice = any(line == "Hand was run twice" for _, line in self.summary)
        opener = self._first_to_act()
        # A big blind who is all-in for the ante posts nothing, and the next player tells who it is.
        has_no_blinds = len(antes) == len(posts) > 1
        has_no_small = 0 in by[Move.BIG_BLIND] or (has_no_blinds and opener == self.names[1])
        bounties = (
            self._units(found[1], at)
            for at, line in self.play
            if (said := self._after(line, "", "")) and (found := _BOUNTY.fullmatch(said[1]))
        )
        return Stakes(
            small,
            big,
            runs=1 + is_run_twice,
            dead_small_blind=has_no_small and len(self.names) > 2,
            variant_name=variant,
            ante=max(antes.values(), default=0),
            ante_by=(AnteBy.EACH if len(antes) > 1 else AnteBy.BIG_BLIND) if antes else None,
            limit_name=limit,
            boards=1 + (has_two and not is_run_twice),
            bomb_pot=has_no_blinds and opener is None,
            seven_deuce=max(bounties, default=0),
        )

    def _first_to_act(self) -> str | None:
        """Before the flop."""
        flop = next((at for at, line in self.play if _STREET.fullmatch(line)), self.last + 1)
        acted = (n for at, (n, words) in self.said.items() if at < flop and _MOVE.fullmatch(words))
        return next(acted, None)

    def _hole_cards(self, count: int) -> dict[str, str]:
        """By name, where the text gives all of them."""
        held: dict[str, str] = {}
        ways = [("Dealt to ", " "), ("", ": shows "), ("", ": folds ")]
        for at, line in self.play:
            for said in (self._after(line, *way) for way in ways if "[" in line):
                if said and (found := _HELD.fullmatch(said[1])):
                    held[said[0]] = max(held.get(said[0], ""), found[1], key=len)
                elif said:
                    raise UnreadableLineError(at, "cards")
        names = {f"Seat {number}": name for name, (number, _) in self.seats.items()}
        for _, line in self.summary:
            found = _HELD.fullmatch(line.rpartition(" mucked ")[2])
            if found and (name := names.get(line.partition(":")[0])):
                held[name] = found[1]
        return {
            n: "".join(cards.split()) for n, cards in held.items() if len(cards.split()) == count
        }

    def _actions(self, hand: engine.Hand) -> Iterator[str]:
        for at, line in self.play:
            name, words = self.said.get(at, ("", ""))
            if words.startswith(_ACTS[1:]):
                hand, action = self._move(hand, at, name, words)
                yield action
            elif re.match(r"\*\*\* \w* ?(?:FLOP|TURN|RIVER)", line):
                if not (found := _STREET.fullmatch(line)):
                    raise UnreadableLineError(at, "cards")
                try:
                    hand = engine.deal(hand, found[1].upper().split())
                except IllegalError as error:
                    raise UnreadableLineError(at, "street") from error
                yield f"d db {found[1].replace(' ', '')}"
        if not hand.is_over:
            raise UnreadableLineError(self.last, "unfinished")

    def _move(self, hand: engine.Hand, at: int, name: str, words: str) -> tuple[engine.Hand, str]:
        if not (found := _MOVE.fullmatch(words)):
            raise UnreadableLineError(at, "move")
        if hand.to_act != (k := self.names.index(name)):
            raise UnreadableLineError(at, "turn", name=name)
        move = _MOVES.get(found[1] or found[2], Move.RAISE)
        amount = self._units(found[3], at) if found[3] else 0
        try:
            hand = engine.act(hand, move, amount)
        except IllegalError as error:
            raise UnreadableLineError(at, "illegal", name=name) from error
        if hand.actions[-1].amount != amount:
            raise UnreadableLineError(at, "illegal", name=name)
        verb = {Move.FOLD: "f", Move.RAISE: f"cbr {amount * self.chip}"}.get(move, "cc")
        return hand, f"p{k + 1} {verb}"

    def _units(self, written: str, at: int) -> int:
        units, rest = divmod(Decimal(written.replace(",", "")), self.chip)
        if rest:
            raise UnreadableLineError(at, "move")
        return int(units)
