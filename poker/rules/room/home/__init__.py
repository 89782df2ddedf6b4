"""What only a home game has: a host, requests for chips, and showing cards after a hand."""
