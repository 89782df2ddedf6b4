"""A web process's event loop, its threads, and its broadcasts."""
