"""Private tables by link: making one, joining it, the host's controls and the ledger."""
