"""Mail to players. No page waits for it, or its delay would tell who has an address."""

import logging
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string

logger = logging.getLogger(__name__)

outbox = ThreadPoolExecutor(1, thread_name_prefix="mail")


def is_configured() -> bool:
    return bool(settings.EMAIL_HOST)


def send(to: str, subject: str, template: str, path: str, **context: Any) -> None:
    """The link goes to the site's own address, whichever host the request named."""
    context |= {"link": settings.GANBATE_PUBLIC_URL + path, "site_name": settings.GANBATE_SITE_NAME}
    body = render_to_string(template, context)
    outbox.submit(_deliver, EmailMessage(subject, body, to=[to]))


def _deliver(message: EmailMessage) -> None:
    try:
        message.send()
    except (OSError, ValueError) as error:
        logger.error("A mail was not sent: %r", error)
