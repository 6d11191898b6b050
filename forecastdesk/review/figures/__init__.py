"""Builds the figures of each page from a scorecard."""
