"""What `check --deploy` asks of a public site, besides Django's own checks."""

from typing import Any

from django.conf import settings
from django.core import checks


@checks.register(checks.Tags.security, deploy=True)
def rate_limits_are_on(**_: Any) -> list[checks.CheckMessage]:
    if settings.GANBATE_RATE_LIMITS:
        return []
    message = "GANBATE_RATE_LIMITS is off, which is for load tests."
    return [checks.Error(message, hint="Unset it.", id="ganbate.E001")]
