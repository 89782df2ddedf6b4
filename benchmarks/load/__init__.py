"""Real hands over real sockets on loopback. docs/performance.md has the method and results."""
