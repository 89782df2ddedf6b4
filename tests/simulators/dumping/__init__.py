"""A month of honest play with chip dumping planted in it."""
