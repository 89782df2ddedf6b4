"""A table between and around its hands: seating, the button, clocks, cash and Sit & Go rules.

Pure: the time and every random value come in as arguments. `transitions.apply` is the way in,
and `view` is the only way out to players.
"""
