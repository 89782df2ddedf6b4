"""The operator's pages."""

from ganbate.venue.admin import announcements, appearance, invitations, staff_actions

__all__ = ["announcements", "appearance", "invitations", "staff_actions"]
