"""The Coin ledger."""
