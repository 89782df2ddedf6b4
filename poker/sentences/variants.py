"""What each variant is called, by its name."""

from django.utils.translation import gettext_lazy as _

from ganbate.base.wording import define

VARIANT_TITLES = {"holdem": _("No-Limit Hold'em"), "omaha": _("Pot-Limit Omaha")}

define(VARIANT_TITLES, under="variant")
