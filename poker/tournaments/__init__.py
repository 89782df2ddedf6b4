"""Multi-table tournaments: their pages, and their saving.

A table's lock comes first, then its tournament's, then those of ledger accounts.
"""
