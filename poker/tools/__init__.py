"""Free tools that touch no table and no Coins."""
