"""Saying no. Pure, so that the rules can refuse in the words that the player will read."""

from math import ceil


class RefusalError(Exception):
    """Nothing was changed. `code` is for programs, `message` for people."""

    status = 409

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message

    def as_json(self) -> dict[str, str]:
        return {"error": self.code, "message": self.message}


class BadInputError(RefusalError):
    status = 400


class SignedOutError(RefusalError):
    status = 401

    def __init__(self) -> None:
        super().__init__("signed_out", "Sign in first.")


class ForbiddenError(RefusalError):
    status = 403


class AccountNeededError(ForbiddenError):
    def __init__(self) -> None:
        super().__init__("guest", "That takes an account. Sign up, and you keep your games.")


class NotFoundError(RefusalError):
    status = 404


class UnavailableError(RefusalError):
    status = 503

    def __init__(self) -> None:
        super().__init__("unavailable", "The site is busy or restarting. Try again in a moment.")


class TooLargeError(RefusalError):
    status = 413


class TooManyError(RefusalError):
    status = 429

    def __init__(self, seconds: float) -> None:
        self.retry_after = max(ceil(seconds), 1)
        minutes = ceil(seconds / 60)
        wait = f"{minutes} minutes" if minutes > 1 else f"{self.retry_after} s"
        super().__init__("rate_limited", f"That is too many tries for now. Try again in {wait}.")
