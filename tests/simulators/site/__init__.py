"""The real commands and the real database, under a fake clock and seeded faults."""
