"""Finding a seat: the list of tables, Play now, and spare tables."""
