"""Alembic's entry point. `migrate.upgrade` owns the connection and its transaction."""

from alembic import context

from forecastdesk.journal.schema import metadata

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    render_as_batch=True,
)
context.run_migrations()
