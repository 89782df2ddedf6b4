"""/healthz and /metrics. docs/monitoring.md says what they report."""
