"""How well the bots play, and how fast. Run `python -m benchmarks.bots --help`."""
