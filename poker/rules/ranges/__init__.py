"""The range model for Hold'em, which the review and the No-Limit bots share.

A range is a weight for each of the 1,326 holdings. Each action multiplies it by how likely each
holding is to act so. Nothing here knows a hidden card, or an earlier hand.
"""
