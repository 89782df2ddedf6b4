"""Ranges, charts, grading and the choice of the next hand. Pure: dice are arguments."""
