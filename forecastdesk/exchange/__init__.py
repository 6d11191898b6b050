"""Files and web replies to batches of records, and back. Never opens the journal."""
