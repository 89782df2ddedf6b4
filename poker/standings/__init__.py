"""What the site remembers of its players: profiles, leaderboards and private notes."""
