"""Draws figures: as live panels, images and reports."""
