"""Reading a proof that has been through a clipboard. Only what cannot change a deal is forgiven."""

import json
import re
from collections.abc import Callable
from typing import TypeVar

from fairness.schemes import SCHEMES, Json, Scheme, Secret, Terms
from fairness.schemes.scheme import MAX_PLAYER_SEED, SEED_BYTES, Opening, Proof, is_player_seed
from fairness.schemes.shuffle import DEFAULT_DECK

T = TypeVar("T")

MIN_PLAYERS = 2
# Omaha and player seeds use up four cards a player, and the boards need ten.
MAX_PLAYERS = 10
# Room for a slip, which then gets a message of its own.
LONGEST_LIST = 100
MAX_NONCE = 2**64 - 1
QUOTES = "\"'`\u2018\u2019\u201c\u201d"
BLANKS = re.compile(r"[\s\u200b\ufeff]+")
UUID = re.compile(r"([0-9a-f]{8})-?([0-9a-f]{4})-?([0-9a-f]{4})-?([0-9a-f]{4})-?([0-9a-f]{12})")
TABLE_ID = re.compile(rf"(?<![^/?#{{}}])(?:0x)?{UUID.pattern}(?![^/?#{{}}])")


class MalformedError(Exception):
    """`cause` finishes a sentence that starts with the field's name."""

    def __init__(self, cause: str, field: str = "") -> None:
        super().__init__(f"{field or 'The proof'} {cause}.")
        self.cause, self.field = cause, field


def parse_json(text: str | bytes) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        cause = f"{error.msg.removesuffix(' at').lower()} at character {error.pos + 1}"
    except UnicodeDecodeError:
        cause = "it is not text in UTF-8"
    except (ValueError, RecursionError):
        cause = "it has too long a number, or is nested too deeply"
    raise MalformedError(f"is not JSON: {cause}")


def read_proof(value: object) -> Proof:
    """Takes a proof, or a hand or a table state that holds one."""
    if isinstance(value, dict) and "serverSeed" not in value:
        value = value.get("proof") or value.get("lastResult") or value
    if not isinstance(value, dict):
        raise MalformedError("must be a JSON object")
    scheme = _field(value, "scheme", read_scheme)
    seed, commitment = (_field(value, name, read_hash) for name in ("serverSeed", "serverSeedHash"))
    table, nonce = _field(value, "clientSeed", read_table_id), _field(value, "nonce", read_nonce)
    players = _field(value, "players", read_players)
    cards_each = 2
    if value.get("cardsEach") is not None:
        cards_each = _field(value, "cardsEach", lambda count: read_cards_each(count, scheme))
    seeds: tuple[str, ...] = ()
    if scheme.takes_player_seeds:
        seeds = _field(value, "playerSeeds", lambda listed: read_player_seeds(listed, players))
    sealed = scheme.hides_folded_cards
    return Proof(
        scheme,
        Secret(seed),
        commitment,
        Terms(table, nonce, players, seeds, cards_each),
        seals=_field(value, "seals", read_seals) if sealed else (),
        openings=_field(value, "openings", read_openings) if sealed else (),
    )


def read_scheme(value: object) -> Scheme:
    if (name := _tidy(value)) not in SCHEMES:
        raise MalformedError(f"must be one of {', '.join(SCHEMES)}")
    return SCHEMES[name]


def read_hash(value: object) -> str:
    digits = _tidy(value).removeprefix("0x")
    if stray := re.search("[^0-9a-f]", digits):
        place = f"{json.dumps(stray[0])} at character {stray.end()}"
        raise MalformedError(f"has {place}, and may have only 0 to 9 and a to f")
    if len(digits) != 2 * SEED_BYTES:
        raise MalformedError(f"must have {2 * SEED_BYTES} characters, and has {len(digits)}")
    return digits


def read_table_id(value: object) -> str:
    """The id alone, or an address that has it."""
    if found := TABLE_ID.search(_tidy(value)):
        return "-".join(found.groups())
    raise MalformedError("must be a UUID, as in the table's address after /poker/")


def read_nonce(value: object) -> int:
    return _whole_number(value, 1, MAX_NONCE)


def read_players(value: object) -> int:
    return _whole_number(value, MIN_PLAYERS, MAX_PLAYERS)


def read_cards_each(value: object, scheme: Scheme) -> int:
    written = _tidy(value) if isinstance(value, str) else value
    count = next((count for count in Scheme.deals if written in (count, str(count))), None)
    if count is None:
        raise MalformedError("must be 2 for Hold'em, or 4 for Omaha")
    if count not in scheme.deals:
        raise MalformedError(f"cannot be {count}: {scheme.name} deals Hold'em only, not Omaha")
    return count


def read_player_seeds(value: object, players: int) -> tuple[str, ...]:
    seeds = _each(value, "seed", _player_seed)
    if len(seeds) != players:
        raise MalformedError(f"must be one for each of {players} players, not {len(seeds)}")
    return seeds


def read_seals(value: object) -> tuple[str, ...]:
    seals = _each(value, "seal", read_hash)
    if len(seals) != len(DEFAULT_DECK):
        raise MalformedError(f"must number {len(DEFAULT_DECK)}, not {len(seals)}")
    return seals


def read_openings(value: object) -> tuple[Opening, ...]:
    return _each(value, "opening", _opening)


def _opening(value: object) -> Opening:
    if not isinstance(value, dict):
        raise MalformedError("must have a position, a card and a salt")
    try:
        position = _field(value, "position", lambda p: _whole_number(p, 0, len(DEFAULT_DECK) - 1))
        return Opening(position, _field(value, "card", read_card), _field(value, "salt", read_hash))
    except MalformedError as error:
        raise MalformedError(f"has a {error.field} that {error.cause}") from None


def read_card(value: object) -> str:
    if (card := _tidy(value).upper().replace("10", "T")) not in DEFAULT_DECK:
        raise MalformedError("must be a rank and a suit, like AS or TD")
    return card


def _player_seed(value: object) -> str:
    # Never tidied: a space or a capital makes it another seed.
    if not isinstance(value, str) or not is_player_seed(value):
        raise MalformedError(f"must be 1 to {MAX_PLAYER_SEED} characters, none a control character")
    return value


def _whole_number(value: object, least: int, most: int) -> int:
    if isinstance(value, str):
        digits = _tidy(value).removeprefix("#")
        if re.fullmatch("[0-9]{1,20}|[0-9]{1,3}(,[0-9]{3}){1,6}", digits):
            value = int(digits.replace(",", ""))
    elif isinstance(value, float) and value.is_integer() and value < 2**53:
        value = int(value)
    if type(value) is not int or not least <= value <= most:
        limit = "2^64 - 1" if most == MAX_NONCE else most
        raise MalformedError(f"must be a whole number from {least} to {limit}")
    return value


def _tidy(value: object) -> str:
    if not isinstance(value, str):
        raise MalformedError("must be text")
    return BLANKS.sub("", value).rstrip(",").strip(QUOTES).lower()


def _field(fields: Json, name: str, read: Callable[[object], T]) -> T:
    if fields.get(name) is None:
        raise MalformedError("is missing", name)
    try:
        return read(fields[name])
    except MalformedError as error:
        raise MalformedError(error.cause, name) from None


def _each(value: object, noun: str, read: Callable[[object], T]) -> tuple[T, ...]:
    if not isinstance(value, list):
        raise MalformedError("must be a list")
    if len(value) > LONGEST_LIST:
        raise MalformedError(f"must be a list of at most {LONGEST_LIST}, not {len(value)}")
    items = []
    for number, item in enumerate(value, 1):
        try:
            items.append(read(item))
        except MalformedError as error:
            raise MalformedError(f"cannot be read: {noun} {number} {error.cause}") from None
    return tuple(items)
