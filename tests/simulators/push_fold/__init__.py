"""Heads-up push or fold, solved from exact equities."""
