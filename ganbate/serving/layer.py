import time

from channels.layers import InMemoryChannelLayer


class InMemoryLayer(InMemoryChannelLayer):
    """Looks for expired messages once a second, where Channels scans every socket per message."""

    _cleaned_at = 0.0

    def __init__(self) -> None:
        # Whoever joins a group leaves it again, so a table may be listened to for years.
        super().__init__(group_expiry=10**9)

    def _clean_expired(self) -> None:
        if time.monotonic() - self._cleaned_at > 1:
            self._cleaned_at = time.monotonic()
            super()._clean_expired()  # type: ignore[misc]
