"""Measurements of speed and sturdiness. docs/performance.md has the figures."""
