"""Reads a table, whose columns have their uses, into a batch: one reader per kind of series."""
