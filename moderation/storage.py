"""Tallies and trails as JSON text."""

import logging
from typing import TypeVar

import msgspec

from moderation.models import Career, Case, Pair, PairLink
from moderation.signals import AccountTally, Link, PairTally, Totals
from moderation.trail import Trail

logger = logging.getLogger(__name__)

T = TypeVar("T")


def dump(value: PairTally | AccountTally | Totals | Trail | Link) -> str:
    return msgspec.json.encode(value).decode()


def tally_of(pair: Pair) -> PairTally:
    return _load(pair.tally, PairTally, pair) or PairTally()


def trail_of(pair: Pair) -> Trail:
    return _load(pair.trail, list[tuple[int, int]], pair) or []


def career_of(career: Career) -> AccountTally:
    return _load(career.tally, AccountTally, career) or AccountTally()


def link_of(row: PairLink) -> Link | None:
    return _load(row.link, Link, row)


def decided_totals_of(case: Case) -> Totals | None:
    return _load(case.decided_totals, Totals, case) if case.decided_totals else None


def _load(text: str, kind: type[T], row: Pair | PairLink | Career | Case) -> T | None:
    try:
        return msgspec.json.decode(text, type=kind)
    except msgspec.MsgspecError as error:
        # To give up here would stop the scan for everyone, for good.
        logger.error("The totals of %s are damaged, and start again: %s", row, error)
        return None
