"""What a group stored holds its members' names of the time. Whoever reads it gets today's."""

import re
from collections.abc import Sequence
from typing import TypeVar

import msgspec
from django.apps import apps

T = TypeVar("T")

# A `Person`, or a `Person.mention`, as JSON. No text can pass for one, as its quotes are escaped.
_MEMBER = re.compile(
    r'"name": ?"(?:[^"\\]|\\.)*",(?: ?"is_bot": ?false, ?"is_guest": ?(\w+),)? ?"member": ?(\d+)'
)


def with_todays_names(stored: Sequence[str]) -> list[str]:
    """For states and hand records as JSON. It takes one query, or none if no member is named.

    Ids stay as they were, since they decide who may see which cards.
    """
    ids = {int(member) for text in stored for _, member in _MEMBER.findall(text)}
    # By its name, since the games that call this stand below it.
    members = apps.get_model("poker", "Member").objects.filter(pk__in=ids)
    today = {row[0]: row[1:] for row in members.values_list("pk", "name", "is_guest")}

    def renamed(found: re.Match[str]) -> str:
        if (member := int(found[2])) not in today:
            return found[0]
        name, is_guest = today[member]
        marks = {"is_bot": False, "is_guest": is_guest} if found[1] else {}
        return msgspec.json.encode({"name": name, **marks, "member": member}).decode()[1:-1]

    return [_MEMBER.sub(renamed, text) for text in stored]


def named_today(value: T, kind: type[T]) -> T:
    """For what has been loaded already, such as a ledger's lines."""
    [text] = with_todays_names([msgspec.json.encode(value).decode()])
    return msgspec.json.decode(text, type=kind)
