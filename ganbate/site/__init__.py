"""What makes a site its operator's own: its look, its announcements and who may join."""
