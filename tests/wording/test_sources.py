import ast
import re

import pytest

from ganbate.base import wording
from tests.wording import unmarked
from tests.wording.unmarked import ROOT


def test_all_text_for_players_is_marked():
    assert list(unmarked.unmarked()) == []


@pytest.mark.parametrize(
    ("read", "source"),
    [
        (unmarked.in_python, '"""A docstring."""\nx = _("Sit down") + f"Stand up, {name}"'),
        (unmarked.in_script, '// A comment.\nx = gettext("Sit down") + `Stand up, ${name}`;'),
        (unmarked.in_template, '{# A comment. #}<b>{% translate "Sit down" %}</b> Stand up'),
        (unmarked.in_template, '<a title="Stand up">{% trans %}Sit down{% endtrans %}</a>'),
        (unmarked.in_template, '{{ _("Sit down") if x else "Stand up" }}'),
    ],
)
def test_unmarked_text_is_found(read, source):
    [(_, text)] = read(source)
    assert "Stand up" in text


def named_codes():
    """Those that are written out in a phrase or in a refusal without a message."""
    for folder in unmarked.SOURCES:
        for file in (ROOT / folder).rglob("*.py"):
            for node in ast.walk(ast.parse(file.read_text())):
                match node:
                    case ast.Call(ast.Name(name), [ast.Constant(str(code))], values):
                        given = {each.arg for each in values}
                        if name == "phrase":
                            yield code, given
                        elif REFUSALS.fullmatch(name):
                            yield f"refused.{code}", given


REFUSALS = re.compile(r"(Refusal|BadInput|Forbidden|NotFound|TooLarge)Error")


def blanks_in(code):
    sentence = wording.SENTENCES[code]
    # A plural gives up its text only for a number.
    text = str(sentence) or sentence % {"count": 2}
    return set(re.findall(r"\{(\w+)", text))


def test_each_code_has_a_sentence_whose_blanks_it_fills():
    """Tests check each phrase as it is made, and this finds those that no test reaches."""
    codes = list(named_codes())
    assert len(codes) > 100
    assert [code for code, _ in codes if code not in wording.SENTENCES] == []
    assert [code for code, given in codes if None not in given and blanks_in(code) - given] == []
