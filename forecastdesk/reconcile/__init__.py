"""What a batch would change in a series. Pure: nothing here opens the journal."""
