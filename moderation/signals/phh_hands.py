"""PHH hands that name their players, as the signals want them."""

from dataclasses import replace
from datetime import UTC, datetime
from math import inf
from unicodedata import normalize

from msgspec import structs

from moderation.signals.hands import Participant, SettledHand, is_usual_play
from poker.rules.history import phh
from poker.rules.history.phh import MalformedError
from poker.rules.history.phh_replay import replay
from wallet.amounts import COIN

# Few files are dated, so all hands count as played at one moment, in the order given.
_UNDATED = datetime(2000, 1, 1, tzinfo=UTC)
_BOT_SUFFIX = "-bot"
# PHH gives an anonymous player an empty name. Like a bot, they are in no pair.
_NOBODY = -1
# Normalising a name can cost the square of its length.
_LONGEST_NAME = 200


class PhhHands:
    """A player's account is the place of their name in `names`."""

    def __init__(self) -> None:
        self._accounts: dict[str, int] = {}
        self._hands: dict[object, SettledHand] = {}

    @property
    def names(self) -> list[str]:
        return list(self._accounts)

    @property
    def hands(self) -> list[SettledHand]:
        return list(self._hands.values())

    def add(self, fields: object, key: str) -> None:
        """Raises MalformedError or IllegalError. A hand that two players exported counts once."""
        hand = self._read(fields, key)
        assert isinstance(fields, dict)
        is_ours = "_table_id" in fields and "hand" in fields
        identity = (_label(fields["_table_id"]), _label(fields["hand"])) if is_ours else object()
        earlier = self._hands.get(identity)
        self._hands[identity] = _merged(earlier, hand) if earlier else hand

    def _read(self, fields: object, key: str) -> SettledHand:
        written = phh.read_hand(fields)
        assert isinstance(fields, dict)
        names = _names(fields.get("players"), len(written.stacks))
        scale, finer = divmod(written.chip * COIN, 1) if written.chip < 10**9 else (0, 1)
        if finer:
            raise MalformedError("_chip must be a multiple of 0.01, below a billion")
        played, scale = replay(written), int(scale)
        board = played.hand.boards[0]
        seats = tuple(
            Participant(
                self._accounts.setdefault(name, len(self._accounts)) if name else _NOBODY,
                inf if stack == phh.UNKNOWN_STACK else stack * scale,
                # Without the board, they say nothing of how good a hand was.
                None if phh.UNKNOWN_CARD in board else played.hole_cards[k],
                (played.result.stacks[k] - stack) * scale,
                is_bot=not name or name.endswith(_BOT_SUFFIX),
            )
            for k, (name, stack) in enumerate(zip(names, written.stacks, strict=True))
        )
        actions = tuple(
            structs.replace(each, amount=each.amount * scale) for each in played.hand.actions
        )
        big_blind = written.stakes.big_blind * scale
        return SettledHand(
            key,
            _UNDATED,
            big_blind,
            seats,
            actions,
            board,
            is_cash="level" not in fields,
            variant=written.stakes.variant,
            is_usual=is_usual_play(written.stakes),
        )


def _names(players: object, count: int) -> list[str]:
    if players is None:
        raise MalformedError("players is missing: a scan needs to know who played")
    if not isinstance(players, list) or not all(isinstance(name, str) for name in players):
        raise MalformedError("players must be a list of names")
    if any(len(name) > _LONGEST_NAME for name in players):
        raise MalformedError(f"a player's name may have at most {_LONGEST_NAME} characters")
    names = [normalize("NFC", name.strip()) for name in players]
    if len(names) != count or any(name.isspace() for name in players):
        raise MalformedError(f"players needs a name for each of the {count} stacks")
    if not any(names):
        raise MalformedError("every player is anonymous: a scan needs to know who played")
    if len(set(names) - {""}) < count - names.count(""):
        raise MalformedError("players names somebody twice")
    return names


def _label(value: object) -> str:
    if isinstance(value, str) or (isinstance(value, int) and value.bit_length() <= 64):
        return str(value)
    raise MalformedError("_table_id and hand must each be a text or a whole number of 64 bits")


def _merged(first: SettledHand, second: SettledHand) -> SettledHand:
    """Each copy may show cards that the other hides."""
    if first.actions != second.actions:
        raise MalformedError(f"it has the table and number of {first.key}, but other actions")
    accounts = [[seat.account for seat in hand.seats] for hand in (first, second)]
    if first.board != second.board or accounts[0] != accounts[1]:
        raise MalformedError(f"it has the table and number of {first.key}, but is another hand")
    seats = tuple(
        replace(seat, hole_cards=seat.hole_cards or other.hole_cards)
        for seat, other in zip(first.seats, second.seats, strict=True)
    )
    return replace(first, seats=seats)
