"""The people who play together, and all that their home games and tournaments share."""
