"""The parts that pages and dialogs are built from."""
