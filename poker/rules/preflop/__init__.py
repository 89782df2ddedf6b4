"""Starting hands and their charts, for the trainer, the review and the bots."""
