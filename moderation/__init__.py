"""Finding chip dumping, and putting it before staff."""
