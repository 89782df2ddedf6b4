"""Why a table could not be read."""

from collections.abc import Mapping


class TableError(ValueError):
    def __init__(self, cause: str, row: int | None = None) -> None:
        super().__init__(f"Row {row}: {cause}" if row else cause)


class QuestionError(TableError):
    """The table can be read in more than one way. `choices` holds the answers and their labels."""

    def __init__(
        self, cause: str, row: int | None, option: str, choices: Mapping[str, str]
    ) -> None:
        super().__init__(cause, row)
        self.option = option
        self.choices = choices
