"""Kills each part of a busy full stack in turn. docs/performance.md has the method."""
