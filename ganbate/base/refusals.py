"""Saying no. Pure, so that the rules can refuse."""

from math import ceil

from ganbate.base.phrases import Phrase, Text, Value


class RefusalError(Exception):
    """Nothing was changed. `code` is for programs, `message` for people.

    With no message, it says the sentence that is defined for the code under "refused". Where one
    code has several, as "closed" and "closed.by_host", programs get the part before the dot.
    """

    status = 409

    def __init__(self, code: str, message: Text | None = None, /, **values: Value) -> None:
        self.code = code.partition(".")[0]
        self.said = Phrase(f"refused.{code}", values) if message is None else message
        super().__init__(self.said)

    @property
    def message(self) -> str:
        return str(self.said)

    def as_json(self) -> dict[str, str]:
        return {"error": self.code, "message": self.message}


class BadInputError(RefusalError):
    status = 400


class SignedOutError(RefusalError):
    status = 401

    def __init__(self) -> None:
        super().__init__("signed_out")


class ForbiddenError(RefusalError):
    status = 403


class AccountNeededError(ForbiddenError):
    def __init__(self) -> None:
        super().__init__("guest")


class NotFoundError(RefusalError):
    status = 404


class UnavailableError(RefusalError):
    status = 503

    def __init__(self) -> None:
        super().__init__("unavailable")


class TooLargeError(RefusalError):
    status = 413


class TooManyError(RefusalError):
    status = 429

    def __init__(self, seconds: float) -> None:
        self.retry_after = max(ceil(seconds), 1)
        minutes = ceil(seconds / 60)
        super().__init__("rate_limited", wait=minutes * 60 if minutes > 1 else self.retry_after)
