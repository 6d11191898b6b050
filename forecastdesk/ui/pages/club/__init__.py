"""The Club page."""
