"""Writes a hand as PHH, which `poker.rules.history.phh` and PokerKit read."""

# English only: other programs read this format.

import re
from collections.abc import Iterable, Iterator

from poker.rules.engine import AnteBy, Limit, Move
from poker.rules.history.knockouts import knockouts_in
from poker.rules.history.notation import betting_rounds, runout, spell_amount, spell_cards
from poker.rules.history.phh import UNKNOWN_CARD
from poker.rules.history.seen import SeenHand
from wallet.amounts import Unit

_UNSAFE_IN_TOML = re.compile(r'["\\\x00-\x1f\x7f]')


def write_hand(seen: SeenHand) -> str:
    """A `.phh` file."""
    fields = _game(seen) | _particulars(seen) | _house_rules(seen)
    return "".join(f"{key} = {value}\n" for key, value in fields.items())


def write_section(seen: SeenHand) -> str:
    """One hand of a `.phhs` file."""
    return f"[{seen.serial}]\n{write_hand(seen)}\n"


def _game(seen: SeenHand) -> dict[str, object]:
    record, stakes, count = seen.record, seen.record.stakes, len(seen.record.players)
    small = [] if stakes.dead_small_blind else [stakes.small_blind]
    straddle = 2 * stakes.big_blind if stakes.straddle else 0
    blinds = [*small, stakes.big_blind, straddle, *[0] * count][:count]
    bets = {"min_bet": stakes.big_blind}
    if stakes.limit is Limit.FIXED_LIMIT:
        bets = {"small_bet": stakes.big_blind, "big_bet": 2 * stakes.big_blind}
    return {
        "variant": _text(stakes.game.code),
        **_antes(seen),
        "blinds_or_straddles": _amounts(seen, [0] * count if stakes.bomb_pot else blinds),
        **{key: spell_amount(bet, record.unit) for key, bet in bets.items()},
        "starting_stacks": _amounts(seen, (player.starting_stack for player in record.players)),
        "actions": _array(map(_text, _actions(seen))),
    }


def _antes(seen: SeenHand) -> dict[str, object]:
    record, stakes, count = seen.record, seen.record.stakes, len(seen.record.players)
    if not stakes.ante:
        return {"antes": _array([0] * count)}
    if stakes.ante_by is not AnteBy.BIG_BLIND:
        return {"ante_trimming_status": "true", "antes": _amounts(seen, [stakes.ante] * count)}
    # What was paid, since PokerKit would take a short stack's whole ante before its blind.
    paid = {action.player: action.amount for action in record.actions if action.move is Move.ANTE}
    antes = [paid.get(k, 0) for k in range(count)]
    # Heads-up they are reversed, as the blinds are.
    written = _amounts(seen, antes[::-1] if count == 2 else antes)
    return {"ante_trimming_status": "false", "antes": written}


def _particulars(seen: SeenHand) -> dict[str, object]:
    record, result, at = seen.record, seen.record.result, seen.record.started_at
    fields = {
        "venue": _text("Ganbate"),
        "table": _text(seen.table.name),
        "hand": record.number,
        "year": at.year,
        "month": at.month,
        "day": at.day,
        "time": f"{at:%H:%M:%S}",
        "time_zone": _text("UTC"),
        "seat_count": seen.table.seat_count,
        "seats": _array(player.seat + 1 for player in record.players),
        "players": _array(map(_text, seen.names)),
        "finishing_stacks": _amounts(seen, result.stacks),
        "winnings": _amounts(seen, (w - r for w, r in zip(result.won, result.rake, strict=True))),
    }
    if record.tournament is None:
        return fields
    event = _text(f"{seen.table.name} #{record.tournament}")
    return fields | {"event": event, "level": record.level}


def _house_rules(seen: SeenHand) -> dict[str, object]:
    """Our own fields, which PHH wants to begin with an underscore."""
    record = seen.record
    fields: dict[str, object] = {
        "_table_id": _text(record.terms.client_seed),
        "_chip": spell_amount(1, record.unit),
    }
    if record.rake.basis_points:
        fields["_rake_bp"] = record.rake.basis_points
        fields["_rake_cap"] = spell_amount(record.rake.cap, record.unit)
    if len(record.boards) > 1:
        fields["_boards" if record.stakes.boards > 1 else "_runs"] = len(record.boards)
    if record.stakes.bomb_pot:
        fields["_bomb_pot"] = "true"
    if record.stakes.seven_deuce:
        fields["_seven_deuce"] = spell_amount(record.stakes.seven_deuce, record.unit)
    if record.heads:
        won = [0] * len(record.heads)
        for each in knockouts_in(record):
            won[each.winner] += each.paid
        fields["_bounties"], fields["_bounties_won"] = map(_in_hundredths, (record.heads, won))
    return fields


def _in_hundredths(amounts: Iterable[int]) -> str:
    return f"[{', '.join(spell_amount(each, Unit.COINS) for each in amounts)}]"


def _actions(seen: SeenHand) -> Iterator[str]:
    record = seen.record
    unknown = UNKNOWN_CARD * record.stakes.variant.cards_each
    held = [spell_cards(cards) if cards else unknown for cards in seen.hole_cards]
    for k, cards in enumerate(held):
        yield f"d dh p{k + 1} {cards}"
    for betting in betting_rounds(record):
        if betting.cards:
            yield f"d db {spell_cards(betting.cards)}"
        for action in betting.actions:
            match action.move:
                case Move.FOLD:
                    yield f"p{action.player + 1} f"
                case Move.CHECK | Move.CALL:
                    yield f"p{action.player + 1} cc"
                case Move.RAISE:
                    yield f"p{action.player + 1} cbr {spell_amount(action.amount, record.unit)}"
    for k in record.shown:
        yield f"p{k + 1} sm {held[k]}"
    for street in runout(record):
        yield f"d db {spell_cards(street.cards)}"


def _text(text: str) -> str:
    return '"' + _UNSAFE_IN_TOML.sub(lambda found: f"\\u{ord(found[0]):04X}", text) + '"'


def _amounts(seen: SeenHand, amounts: Iterable[int]) -> str:
    return _array(spell_amount(amount, seen.record.unit) for amount in amounts)


def _array(values: Iterable[object]) -> str:
    return f"[{', '.join(map(str, values))}]"
