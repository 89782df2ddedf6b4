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


@checks.register(checks.Tags.security, deploy=True)
def the_proxy_names_its_clients(**_: Any) -> list[checks.CheckMessage]:
    if settings.GANBATE_ADDRESS_HEADER or not settings.SECURE_SSL_REDIRECT:
        return []
    message = "Every visitor will have the proxy's address, and they will share one rate limit."
    return [checks.Warning(message, hint="Set GANBATE_ADDRESS_HEADER.", id="ganbate.W001")]
