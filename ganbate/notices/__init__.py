"""What the site has done to or for a player, kept until they have been told."""
