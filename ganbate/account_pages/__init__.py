"""Signing up, in and out, and all that a player can do about their own account."""
