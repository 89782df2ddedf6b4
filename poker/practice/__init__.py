"""A private table at which one person plays the bots, with hints and no clock."""
