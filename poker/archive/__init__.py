"""Settled hands: their pages, exports and statistics."""
