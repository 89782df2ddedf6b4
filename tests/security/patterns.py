"""Every regular expression in the source, with the way in which it is used."""

import ast
import re
from dataclasses import dataclass
from importlib import import_module
from itertools import product

from tests.support.site import ROOT

PACKAGES = ("fairness", "ganbate", "moderation", "poker", "wallet")
# These try one starting place. Every other use tries them all, as `findall` does.
ANCHORED = {"match", "fullmatch"}
USES = ANCHORED | {"search", "findall", "finditer", "split", "sub", "subn"}
TAKE_A_PATTERN = {"RegexValidator", "RegexField", "re_path"}


@dataclass(frozen=True)
class Use:
    place: str
    pattern: re.Pattern
    method: str

    def read(self, text):
        is_bytes = isinstance(self.pattern.pattern, bytes)
        run = getattr(self.pattern, self.method if self.method in ANCHORED else "findall")
        return run(text.encode() if is_bytes else text)

    def shapes(self):
        """Runs of what the pattern itself speaks of, after what it may need to see first."""
        source = self.pattern.pattern
        source = source.decode("latin-1") if isinstance(source, bytes) else source
        source = re.sub(r"\\u(\w{4})|\\x(\w\w)", lambda m: chr(int(m[1] or m[2], 16)), source)
        literal = re.sub(r"\(\?(P<\w+>|<?[=!]|:)|\{[\d,]+\}|\\[A-Za-z]", "(", source)
        signs = set(re.findall(r"\W", literal)) - set("()[]{}?*+|^$\\")
        signs |= set(re.findall(r"\\(\W)", source))
        signs |= set("".join(re.findall(r"(?<!\\)\[\^?((?:\\.|[^]\\])+)\]", literal))) - set("\\")
        words = set(re.findall(r"[\w:/=#]{2,}", literal.replace("?", "")))
        pieces = sorted(one_of_each_kind(signs) | set("aA1 \r\n!"))
        yield from ((start, run, "\0") for start, run in product(["", *pieces, *words], pieces))
        yield from (("", a + b, "\0") for a, b in product(pieces, pieces) if a < b)
        yield from (("", word, "\0") for word in sorted(words))


def one_of_each_kind(characters):
    """The letters and digits of a class are alike to it, so a few stand for the rest."""
    plain = sorted(each for each in characters if each.isascii() and each.isalnum())
    return (characters - set(plain)) | set(plain[::4])


def every_use():
    for path in sorted(path for name in PACKAGES for path in (ROOT / name).rglob("*.py")):
        source, place = path.read_text(), path.relative_to(ROOT)
        if re.search(rf"\b(re|regex|{'|'.join(TAKE_A_PATTERN)})\b", source):
            module = import_module(".".join(place.with_suffix("").parts))
            yield from uses_in(source, vars(module), place)


def uses_in(source, names, place):
    """`names` are the module's globals, from which a pattern may be put together."""
    nodes = list(ast.walk(ast.parse(source)))
    calls = [
        (node, *ast.unparse(node.func).rpartition(".")[::2]) for node in nodes if is_call(node)
    ]
    named = {name: found for name, value in names.items() if (found := patterns_in(value))}
    for name, patterns in named.items():
        methods = {method for _, owner, method in calls if owner.partition("[")[0] == name} & USES
        for pattern, method in product(patterns, methods or {"search"}):
            yield Use(f"{place}: {name}", pattern, method)

    assigned = {
        node
        for each in nodes[0].body
        if isinstance(each, ast.Assign | ast.AnnAssign)
        and ast.unparse(each).partition(" ")[0].rstrip(":") in named
        for node in ast.walk(each)
    }
    for call, owner, method in calls:
        is_re = owner == "re" and method in {*USES, "compile"}
        if (is_re or method in TAKE_A_PATTERN) and call not in assigned:
            for pattern in patterns_of(call, names, nodes):
                yield Use(f"{place}:{call.lineno}", pattern, method)


def is_call(node):
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Name | ast.Attribute)


def patterns_in(value):
    if isinstance(value, dict | list | tuple):
        inside = value.values() if isinstance(value, dict) else value
        return [each for each in inside if isinstance(each, re.Pattern)]
    return [value] if isinstance(value, re.Pattern) else []


def patterns_of(call, names, nodes):
    """A pattern that is passed in could be any text of its module, so each of those is tried."""
    first, *rest = [*call.args, *(keyword.value for keyword in call.keywords)]
    flags = re.NOFLAG
    for name in re.findall(r"\bre\.([A-Z]+)\b", " ".join(map(ast.unparse, rest))):
        flags |= getattr(re, name)
    try:
        yield re.compile(eval(ast.unparse(first), dict(names)), flags)
    except NameError:
        texts = {node.value for node in nodes if isinstance(node, ast.Constant)}
        for text in sorted(each for each in texts if isinstance(each, str) and "\\" in each):
            try:
                yield re.compile(text, flags)
            except re.error:
                continue
