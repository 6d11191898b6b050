"""Reading what is typed, and putting values into words. No Qt."""
