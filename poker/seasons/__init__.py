"""What a group's nights add up to: seasons, who pays whom, and nights played elsewhere."""
