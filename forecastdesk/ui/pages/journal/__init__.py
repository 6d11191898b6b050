"""The Journal page: every question, with its history."""
