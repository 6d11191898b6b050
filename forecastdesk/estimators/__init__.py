"""Pure functions that produce probabilities."""
