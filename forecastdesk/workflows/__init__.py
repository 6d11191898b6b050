"""Jobs that join the journal to the outside."""
