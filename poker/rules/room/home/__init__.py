"""What only a home game has: its host's orders, its terms, and showing cards after a hand."""
