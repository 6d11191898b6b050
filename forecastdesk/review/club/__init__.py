"""The club: its table, the race, and the market."""
