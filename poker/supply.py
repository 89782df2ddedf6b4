"""Opening a table when all of its kind are taken, and closing spare ones."""


def tend() -> None:
    pass
