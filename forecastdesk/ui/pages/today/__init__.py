"""The Today page: the morning routine."""
