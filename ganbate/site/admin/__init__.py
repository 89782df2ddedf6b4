"""The operator's pages."""

from ganbate.site.admin import announcements, appearance, invitations, staff_actions

__all__ = ["announcements", "appearance", "invitations", "staff_actions"]
