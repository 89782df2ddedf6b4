"""A multi-table tournament: who sits where, when tables may deal, and who is paid what.

It knows nothing of a hand in play. Between hands a table reports to it, in `reports`, or only
leaves a chip count, in `counts`.
"""
