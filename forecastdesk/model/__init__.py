"""Frozen records and the product's rules. No I/O: the clock is passed in."""
