"""The cards on Today, in which the day's entries are made."""
