"""The Club page and its dialogs."""
