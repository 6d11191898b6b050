"""Pure functions on arrays that judge probabilities."""
