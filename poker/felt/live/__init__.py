"""Live updates: snapshots of the felt, and the sockets that carry them."""
