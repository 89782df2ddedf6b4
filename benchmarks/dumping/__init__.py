"""How much chip dumping the signals find. Run `python -m benchmarks.dumping --help`."""
