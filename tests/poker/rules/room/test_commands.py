import inspect
import re

from poker.rules.room import transitions
from poker.rules.room.commands import Command
from poker.rules.room.games import practice
from poker.rules.room.home import hosting


def leaves(kind):
    below = [each for each in kind.__subclasses__() if each.__module__.startswith("poker.rules")]
    return {leaf for each in below for leaf in leaves(each)} if below else {kind.__name__}


def test_every_command_has_a_case():
    """One that had none would be accepted, and do nothing."""
    source = "".join(map(inspect.getsource, (transitions, hosting, practice)))
    assert {"Act", "TakeOver"} < leaves(Command)
    assert leaves(Command) - set(re.findall(r"case commands\.(\w+)\(", source)) == set()
