"""The real settings, with Django's clock put back by UPGRADE_SECONDS_BACK.

Sessions, chat and breaks run out, so a sample is opened soon after the moment at which it was made.
"""

import os
from datetime import UTC, datetime, timedelta

from django.utils import timezone

from tests.site_settings import *  # noqa: F403

# A sample's passwords are hashed as a real site's are.
del PASSWORD_HASHERS  # noqa: F821

_back = timedelta(seconds=float(os.environ["UPGRADE_SECONDS_BACK"]))
timezone.now = lambda: datetime.now(UTC) - _back
