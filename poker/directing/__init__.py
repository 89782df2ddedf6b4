"""Locking and saving a tournament. A table's lock comes first, then this, then ledger accounts."""
