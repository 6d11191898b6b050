"""The journal file: schema, migrations, undo, backups and one verb per user action."""
