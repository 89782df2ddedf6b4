"""Who waits: for a seat at a full table, or in an empty room for someone to play with."""
