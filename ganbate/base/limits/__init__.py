"""How often, and how much, a visitor may send. docs/security.md lists the limits."""
