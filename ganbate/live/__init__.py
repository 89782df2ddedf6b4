"""A page's one socket, and the feeds that it follows. Nothing here knows poker."""
