"""Writes a hand as PokerStars writes its play-money hands, which is the text that trackers read."""

# English only: other programs read this format.

from collections.abc import Iterator, Sequence
from zoneinfo import ZoneInfo

from humanize import ordinal
from msgspec.structs import replace

from poker.rules.engine import LOW, Action, Award, Card, HoleCards, Limit, Move, Street, Variant
from poker.rules.engine.cards import RANK_NAMES
from poker.rules.engine.hand import POSTS
from poker.rules.engine.pots import split_in_proportion
from poker.rules.engine.ranking import Category, best_five, category, low_ranks, ranks_in_order
from poker.rules.history.knockouts import knockouts_in
from poker.rules.history.notation import Round, betting_rounds, runout, spell_amount, spell_cards
from poker.rules.history.record import Finish, HandRecord
from poker.rules.history.seen import SeenHand
from wallet.amounts import COIN, Unit

# Trackers take a hand's time to be New York's.
_EASTERN = ZoneInfo("America/New_York")
_LIMITS = {Limit.NO_LIMIT: "No Limit", Limit.POT_LIMIT: "Pot Limit", Limit.FIXED_LIMIT: "Limit"}
_CARDS = {2: "Hold'em", 4: "Omaha", 5: "5 Card Omaha"}
_VERBS = {
    Move.ANTE: "posts the ante",
    Move.SMALL_BLIND: "posts small blind",
    Move.BIG_BLIND: "posts big blind",
    Move.STRADDLE: "posts straddle",
    Move.FOLD: "folds",
    Move.CHECK: "checks",
    Move.CALL: "calls",
    Move.RAISE: "bets",
}
_POSITIONS = {Move.SMALL_BLIND: " (small blind)", Move.BIG_BLIND: " (big blind)"}
# PokerStars's own names for hands and levels, which some trackers read.
_RANKS = {rank: name.capitalize() for rank, name in RANK_NAMES.items()} | {"2": "Deuce"}
_HANDS = {
    Category.HIGH_CARD: "high card {top}",
    Category.PAIR: "a pair of {tops}",
    Category.TWO_PAIR: "two pair, {tops} and {seconds}",
    Category.THREE_OF_A_KIND: "three of a kind, {tops}",
    Category.STRAIGHT: "a straight, {bottom} to {top}",
    Category.FLUSH: "a flush, {top} high",
    Category.FULL_HOUSE: "a full house, {tops} full of {seconds}",
    Category.FOUR_OF_A_KIND: "four of a kind, {tops}",
    Category.STRAIGHT_FLUSH: "a straight flush, {bottom} to {top}",
}
_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")


def write_hand(seen: SeenHand, placings: Sequence[Finish] = ()) -> str:
    """With the blank lines that part it from the next. `placings` are those that it decided."""
    hand = _Writer(seen)
    places = map(_placing, sorted(placings, key=lambda placing: -(placing.place or 0)))
    lines = [
        *hand.header(),
        *hand.play(),
        *hand.showdown(),
        *hand.bounties(),
        *hand.knockouts(),
        *places,
        *hand.summary(),
    ]
    return "\n".join(lines) + "\n" * 4


class _Writer:
    def __init__(self, seen: SeenHand) -> None:
        self.seen = seen
        self.record = record = seen.record
        self.names = [_one_line(name) for name in seen.names]
        self.by_seat = sorted(range(len(self.names)), key=lambda k: record.players[k].seat)
        self.runs = ("FIRST ", "SECOND ") if len(record.boards) > 1 else ("",)
        self.awards = _after_rake(record)
        self.pots = 1 + max(award.pot for award in self.awards)
        self.descriptions = {
            (k, run): _holding(record.stakes.variant, cards, board)
            for k in record.shown
            for run, board in enumerate(record.boards)
            if (cards := seen.hole_cards[k])
        }

    def header(self) -> Iterator[str]:
        record, details, at = self.record, self.seen.table, self.record.started_at
        stakes = record.stakes
        small, big = stakes.small_blind, stakes.big_blind
        if stakes.limit is Limit.FIXED_LIMIT:
            small, big = big, 2 * big
        blinds = f"({self._amount(small)}/{self._amount(big)})"
        hi_lo = " Hi/Lo" if stakes.variant.is_hi_lo else ""
        variant = f"{_CARDS[stakes.variant.cards_each]}{hi_lo} {_LIMITS[stakes.limit]}"
        if record.tournament is None:
            game = f" {variant} {blinds}"
            table = f"{_quoted(details.name)} {details.seat_count}-max (Play Money)"
        else:
            number, level = _tournament_id(record), f"Level {roman(record.level or 1)}"
            game = f"Tournament #{number}, {_buy_in(details.entry)}{variant} - {level} {blinds}"
            table = f"'{number} {details.number}' {details.seat_count}-max"
        when = f"{at:%Y/%m/%d %H:%M:%S} UTC [{at.astimezone(_EASTERN):%Y/%m/%d %H:%M:%S} ET]"
        yield f"PokerStars Hand #{self.seen.serial}: {game} - {when}"
        yield f"Table {table} Seat #{record.players[-1].seat + 1} is the button"
        for k in self.by_seat:
            chips = f"{self._amount(record.players[k].starting_stack)} in chips"
            bounty = f", {_brief(record.heads[k], Unit.COINS)} bounty" if record.heads else ""
            yield f"{self._seat(k)} ({chips}{bounty})"

    def play(self) -> Iterator[str]:
        for betting in betting_rounds(self.record):
            bets = [0] * len(self.names)
            posts = [action for action in betting.actions if action.move in POSTS]
            yield from (self._action(action, bets) for action in posts)
            has_two_boards = self.record.stakes.boards > 1
            yield from self._heading(betting, self.runs[betting.run] if has_two_boards else "")
            yield from (self._action(action, bets) for action in betting.actions[len(posts) :])
            *_, called, highest = sorted(bets)
            if highest > called:
                name = self.names[bets.index(highest)]
                yield f"Uncalled bet ({self._amount(highest - called)}) returned to {name}"
        for street in runout(self.record):
            yield from self._heading(street, self.runs[street.run])

    def showdown(self) -> Iterator[str]:
        for run, which in enumerate(self.runs):
            if self.record.shown:
                yield f"*** {which}SHOW DOWN ***"
            for k in self.record.shown:
                yield f"{self.names[k]}: shows {self._held(k)} ({self.descriptions[k, run]})"
            for award in sorted(self.awards, key=lambda award: -award.pot):
                if award.run == run:
                    amount, pot = self._amount(award.amount), self._pot_name(award.pot)
                    yield f"{self.names[award.player]} collected {amount} from {pot}"
            if self.record.shown and self._has_no_low(run):
                yield "No low hand qualified"
        if not self.record.face_up:
            yield f"{self.names[self.awards[0].player]}: doesn't show hand"

    def bounties(self) -> Iterator[str]:
        """PokerStars has no seven-deuce, so these words are our own."""
        result = self.record.result
        if (winner := result.bounty_winner) is None:
            return
        if not self.record.shown:
            yield f"{self.names[winner]}: shows {self._held(winner)}"
        for k, bounty in enumerate(result.bounties):
            if bounty < 0:
                paid = f"a seven-deuce bounty of {self._amount(-bounty)}"
                yield f"{self.names[k]} pays {paid} to {self.names[winner]}"

    def knockouts(self) -> Iterator[str]:
        heads = list(self.record.heads)
        for each in knockouts_in(self.record):
            heads[each.winner] += each.to_head
            paid, added, own = (
                _brief(n, Unit.COINS) for n in (each.paid, each.to_head, heads[each.winner])
            )
            winner, loser = self.names[each.winner], self.names[each.loser]
            if self.record.is_progressive:
                rise = f"their own bounty increases by {added} to {own}"
                yield f"{winner} wins {paid} for eliminating {loser} and {rise}"
            else:
                yield f"{winner} wins the {paid} bounty for eliminating {loser}"

    def summary(self) -> Iterator[str]:
        record = self.record
        total = f"Total pot {self._amount(sum(record.result.won))}"
        for pot in range(self.pots) if self.pots > 1 else ():
            amount = sum(award.amount for award in self.awards if award.pot == pot)
            total += f" {self._pot_name(pot).capitalize()} {self._amount(amount)}."
        yield "*** SUMMARY ***"
        yield f"{total} | Rake {self._amount(sum(record.result.rake))}"
        if len(self.runs) > record.stakes.boards:
            yield "Hand was run twice"
        for which, board in zip(self.runs, record.boards, strict=True):
            if board:
                yield f"{which}Board [{spell_cards(board, ' ')}]"
        for k in self.by_seat:
            actions = [a for a in record.actions if a.player == k and a.move is not Move.ANTE]
            button = " (button)" if k == len(self.names) - 1 else ""
            blind = _POSITIONS.get(actions[0].move, "") if actions else ""
            yield f"{self._seat(k)}{button}{blind} {self._fate(k, actions)}"

    def _heading(self, street: Round, which: str) -> Iterator[str]:
        if street.street is Street.PREFLOP:
            yield "*** HOLE CARDS ***"
            if (hero := self.seen.hero) is not None:
                yield f"Dealt to {self.names[hero]} {self._held(hero)}"
        else:
            groups = (f"[{spell_cards(g, ' ')}]" for g in (street.earlier, street.cards) if g)
            yield f"*** {which}{street.street.name} *** {' '.join(groups)}"

    def _action(self, action: Action, bets: list[int]) -> str:
        """Adds the action to `bets`, of which an ante is no part."""
        k, highest = action.player, max(bets)
        if action.move is not Move.ANTE:
            bets[k] = action.amount if action.move is Move.RAISE else bets[k] + action.amount
        said = _VERBS[action.move] + (f" {self._amount(action.amount)}" if action.amount else "")
        if action.move is Move.RAISE and highest:
            said = f"raises {self._amount(bets[k] - highest)} to {self._amount(bets[k])}"
        return f"{self.names[k]}: {said}{' and is all-in' if action.all_in else ''}"

    def _fate(self, k: int, actions: list[Action]) -> str:
        if k in self.record.shown:
            outcomes = (self._outcome(k, run) for run in range(len(self.runs)))
            return f"showed {self._held(k)} and {', and '.join(outcomes)}"
        if not actions or actions[-1].move is not Move.FOLD:
            return f"collected ({self._amount(sum(award.amount for award in self.awards))})"
        if actions[-1].street is not Street.PREFLOP:
            return f"folded on the {actions[-1].street.name.capitalize()}"
        return "folded before Flop" + (" (didn't bet)" if len(actions) == 1 else "")

    def _outcome(self, k: int, run: int) -> str:
        won = [award.amount for award in self.awards if (award.player, award.run) == (k, run)]
        verdict = f"won ({self._amount(sum(won))})" if won else "lost"
        return f"{verdict} with {self.descriptions[k, run]}"

    def _has_no_low(self, run: int) -> bool:
        lows = (award for award in self.record.result.awards if award.low and award.run == run)
        return self.record.stakes.variant.is_hi_lo and not any(lows)

    def _pot_name(self, pot: int) -> str:
        if pot == 0:
            return "main pot" if self.pots > 1 else "pot"
        return f"side pot-{pot}" if self.pots > 2 else "side pot"

    def _seat(self, k: int) -> str:
        return f"Seat {self.record.players[k].seat + 1}: {self.names[k]}"

    def _held(self, k: int) -> str:
        return f"[{spell_cards(self.seen.hole_cards[k] or (), ' ')}]"

    def _amount(self, amount: int) -> str:
        return _brief(amount, self.record.unit)


def _placing(placing: Finish) -> str:
    name, paid = _one_line(placing.person.name), spell_amount(placing.paid, Unit.COINS)
    if placing.place == 1:
        return f"{name} wins the tournament and receives {paid} - congratulations!"
    finished = f"{name} finished the tournament in {ordinal(placing.place or 0)} place"
    return f"{finished} and received {paid}." if placing.paid else finished


def _after_rake(record: HandRecord) -> list[Award]:
    """This format has no rake by player, so each winner's comes off their pots in proportion."""
    awards = []
    for k, rake in enumerate(record.result.rake):
        if won := [award for award in record.result.awards if award.player == k and award.amount]:
            shares = split_in_proportion(rake, [award.amount for award in won])
            awards += [replace(a, amount=a.amount - s) for a, s in zip(won, shares, strict=True)]
    # The pot is empty when all fold to a big blind that was posted alone.
    return awards or list(record.result.awards)


def _tournament_id(record: HandRecord) -> str:
    """Each table counts its own Sit & Gos, and a tracker needs one number for the whole site."""
    unique = record.tournament_id or record.terms.client_seed
    return f"{int(unique[:6], 16) + 1}{record.tournament:06}"


def _buy_in(entry: int) -> str:
    """Trackers refuse a play-money buy-in that is not whole. None is better than a false one."""
    return "" if entry % COIN else f"{entry // COIN}+0 "


def _quoted(table_name: str) -> str:
    """A quote and a space would end the name early, and hide the table's size."""
    return "'{}'".format(_one_line(table_name).replace("' ", "\N{RIGHT SINGLE QUOTATION MARK} "))


def _brief(amount: int, unit: Unit) -> str:
    return spell_amount(amount, unit).removesuffix(".00")


def _one_line(name: str) -> str:
    """The format has no quoting, so a line break in a name would be read as the hand's own."""
    return " ".join(name.split())


def _holding(variant: Variant, cards: HoleCards, board: Sequence[Card]) -> str:
    high = describe(variant.best_five(cards, board))
    if not variant.is_hi_lo:
        return high
    low = variant.best_five(cards, board, LOW)
    return f"HI: {high}; LO: {','.join(low_ranks(low))}" if low else f"HI: {high}"


def describe(cards: Sequence[Card]) -> str:
    five = best_five(cards)
    kind, ranks = category(five), ranks_in_order(five)
    if kind is Category.STRAIGHT_FLUSH and ranks[0] == "A":
        return "a Royal Flush"
    top, second, bottom = (_RANKS[ranks[i]] for i in (0, 1, -1))
    return _HANDS[kind].format(top=top, bottom=bottom, tops=_plural(top), seconds=_plural(second))


def roman(level: int) -> str:
    return "X" * (level // 10) + _UNITS[level % 10]


def _plural(rank: str) -> str:
    return rank + ("es" if rank == "Six" else "s")
