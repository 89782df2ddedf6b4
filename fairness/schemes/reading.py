"""Reading a proof that has been through a clipboard. Only what cannot change a deal is forgiven."""

import json
import re
from collections.abc import Callable
from functools import partial
from typing import TypeAlias, TypeVar

from fairness.schemes import SCHEMES, Json, Scheme, Secret, Terms
from fairness.schemes.scheme import MAX_PLAYER_SEED, SEED_BYTES, Opening, Proof, is_player_seed
from fairness.schemes.shuffle import DEFAULT_DECK
from ganbate.base.phrases import Text, Value, phrase

T = TypeVar("T")
Reader: TypeAlias = Callable[[object, Text], T]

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
    """Each reader here takes the `field` that it reads, so that this can name it."""

    def __init__(self, code: str, **values: Value) -> None:
        self.said = phrase(f"malformed_proof.{code}", **values)
        super().__init__(self.said)


def parse_json(text: str | bytes) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        fault = error.msg.removesuffix(" at").lower()
        raise MalformedError("json", fault=fault, at=error.pos + 1) from None
    except UnicodeDecodeError:
        raise MalformedError("json_text") from None
    except (ValueError, RecursionError):
        raise MalformedError("json_size") from None


def read_proof(value: object) -> Proof:
    """Takes a proof, or a hand or a table state that holds one."""
    if isinstance(value, dict) and "serverSeed" not in value:
        value = value.get("proof") or value.get("lastResult") or value
    if not isinstance(value, dict):
        raise MalformedError("object")
    scheme = _field(value, "scheme", read_scheme)
    seed, commitment = (_field(value, name, read_hash) for name in ("serverSeed", "serverSeedHash"))
    table, nonce = _field(value, "clientSeed", read_table_id), _field(value, "nonce", read_nonce)
    players = _field(value, "players", read_players)
    cards_each = 2
    if value.get("cardsEach") is not None:
        cards_each = _field(value, "cardsEach", partial(read_cards_each, scheme=scheme))
    seeds: tuple[str, ...] = ()
    if scheme.takes_player_seeds:
        seeds = _field(value, "playerSeeds", partial(read_player_seeds, players=players))
    sealed = scheme.hides_folded_cards
    return Proof(
        scheme,
        Secret(seed),
        commitment,
        Terms(table, nonce, players, seeds, cards_each),
        seals=_field(value, "seals", read_seals) if sealed else (),
        openings=_field(value, "openings", read_openings) if sealed else (),
    )


def read_scheme(value: object, field: Text) -> Scheme:
    if (name := _tidy(value, field)) not in SCHEMES:
        raise MalformedError("scheme", field=field, schemes=", ".join(SCHEMES))
    return SCHEMES[name]


def read_hash(value: object, field: Text) -> str:
    digits = _tidy(value, field).removeprefix("0x")
    if stray := re.search("[^0-9a-f]", digits):
        raise MalformedError("digit", field=field, stray=json.dumps(stray[0]), at=stray.end())
    if len(digits) != 2 * SEED_BYTES:
        raise MalformedError("hash_length", field=field, wanted=2 * SEED_BYTES, found=len(digits))
    return digits


def read_table_id(value: object, field: Text) -> str:
    """The id alone, or an address that has it."""
    if found := TABLE_ID.search(_tidy(value, field)):
        return "-".join(found.groups())
    raise MalformedError("table_id", field=field)


def read_nonce(value: object, field: Text) -> int:
    return _whole_number(value, field, 1, MAX_NONCE)


def read_players(value: object, field: Text) -> int:
    return _whole_number(value, field, MIN_PLAYERS, MAX_PLAYERS)


def read_cards_each(value: object, field: Text, scheme: Scheme) -> int:
    written = _tidy(value, field) if isinstance(value, str) else value
    count = next((count for count in Scheme.deals if written in (count, str(count))), None)
    if count is None:
        raise MalformedError("cards_each", field=field)
    if count not in scheme.deals:
        raise MalformedError("holdem_only", field=field, cards=count, scheme=scheme.name)
    return count


def read_player_seeds(value: object, field: Text, players: int) -> tuple[str, ...]:
    seeds = _each(value, field, "seed", _player_seed)
    if len(seeds) != players:
        raise MalformedError("seed_count", field=field, players=players, found=len(seeds))
    return seeds


def read_seals(value: object, field: Text) -> tuple[str, ...]:
    seals = _each(value, field, "seal", read_hash)
    if len(seals) != len(DEFAULT_DECK):
        raise MalformedError("seal_count", field=field, wanted=len(DEFAULT_DECK), found=len(seals))
    return seals


def read_openings(value: object, field: Text) -> tuple[Opening, ...]:
    return _each(value, field, "opening", _opening)


def _opening(value: object, field: Text) -> Opening:
    if not isinstance(value, dict):
        raise MalformedError("opening", field=field)

    def part(key: str, read: Reader[T]) -> T:
        name = phrase("part_of_proof.key_of_opening", opening=field, key=key)
        return _field(value, key, read, name)

    position = part("position", partial(_whole_number, least=0, most=len(DEFAULT_DECK) - 1))
    return Opening(position, part("card", read_card), part("salt", read_hash))


def read_card(value: object, field: Text) -> str:
    if (card := _tidy(value, field).upper().replace("10", "T")) not in DEFAULT_DECK:
        raise MalformedError("card", field=field)
    return card


def _player_seed(value: object, field: Text) -> str:
    # Never tidied: a space or a capital makes it another seed.
    if not isinstance(value, str) or not is_player_seed(value):
        raise MalformedError("player_seed", field=field, most=MAX_PLAYER_SEED)
    return value


def _whole_number(value: object, field: Text, least: int, most: int) -> int:
    if isinstance(value, str):
        digits = _tidy(value, field).removeprefix("#")
        if re.fullmatch("[0-9]{1,20}|[0-9]{1,3}(,[0-9]{3}){1,6}", digits):
            value = int(digits.replace(",", ""))
    elif isinstance(value, float) and value.is_integer() and value < 2**53:
        value = int(value)
    if type(value) is not int or not least <= value <= most:
        limit = "2^64 - 1" if most == MAX_NONCE else str(most)
        raise MalformedError("number", field=field, least=least, most=limit)
    return value


def _tidy(value: object, field: Text) -> str:
    if not isinstance(value, str):
        raise MalformedError("text", field=field)
    return BLANKS.sub("", value).rstrip(",").strip(QUOTES).lower()


def _field(fields: Json, key: str, read: Reader[T], name: Text = "") -> T:
    if fields.get(key) is None:
        raise MalformedError("missing", field=name or key)
    return read(fields[key], name or key)


def _each(value: object, field: Text, part: str, read: Reader[T]) -> tuple[T, ...]:
    if not isinstance(value, list):
        raise MalformedError("list", field=field)
    if len(value) > LONGEST_LIST:
        raise MalformedError("list_length", field=field, most=LONGEST_LIST, found=len(value))
    code = f"part_of_proof.{part}"
    try:
        return tuple(read(item, phrase(code, number=n)) for n, item in enumerate(value, 1))
    except MalformedError as error:
        raise MalformedError("item", field=field, fault=error.said) from None
