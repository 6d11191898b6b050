"""Pages and dialogs: they show and ask."""
