"""A multi-table tournament: who sits where, when tables may deal, and who is paid what.

It knows nothing of a hand in play. Each table reports to it between hands, in `reports`.
"""
