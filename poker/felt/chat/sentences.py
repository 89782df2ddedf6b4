"""The words for a silence, which a notice and the chat both tell of."""

from datetime import UTC, datetime

from django.utils.dateformat import format as format_date
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ganbate.base.wording import FORMATS, define

# Translators: a date and time, in the letters of Django's `date` filter.
FORMATS["utc"] = lambda at: format_date(datetime.fromtimestamp(at, UTC), gettext("j F Y, H:i"))

define(
    {
        "silenced": _("Staff have silenced you in chat until further notice."),
        "silenced.until": _("Staff have silenced you in chat until {until:utc} UTC."),
    },
    under="notice",
)
