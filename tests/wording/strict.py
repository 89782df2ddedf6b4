"""A plugin: in tests, a phrase that could not be put into words fails where it is made."""

from ganbate.base.phrases import Phrase


def pytest_configure():
    from ganbate.base import wording

    make, checked = Phrase.__init__, set()

    def make_and_check(self, *arguments, **named):
        make(self, *arguments, **named)
        if (shape := (self.code, *self.values)) not in checked:
            assert self.code in wording.SENTENCES, f"No sentence is defined for {self.code}."
            hash(self)
            str(self)
            checked.add(shape)

    Phrase.__init__ = make_and_check
