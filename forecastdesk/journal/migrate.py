"""Recognises a journal, and brings it to the current schema in one transaction."""

from collections import Counter
from pathlib import Path

from sqlalchemy import Connection

from forecastdesk.journal import faults, schema
from forecastdesk.journal.storage import columns_by_table, draw_mark, pragma, transaction

SCRIPTS = Path(__file__).parent / "migrations"
# Oldest first. Listed here so that opening a current journal need not import Alembic.
REVISIONS = ("0001", "0002")


def revision_of(connection: Connection, path: Path) -> str | None:
    """The file's schema revision, or None for an empty file."""
    if pragma(connection, "page_count") == 0:
        return None
    if pragma(connection, "application_id") != schema.APPLICATION_ID:
        raise faults.NotAJournal(path)
    if "alembic_version" not in columns_by_table(connection):
        raise faults.Damaged(path)
    revision = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if revision not in REVISIONS:
        raise faults.TooNew(path)
    return str(revision)


def upgrade(connection: Connection, path: Path) -> None:
    from alembic import command
    from alembic.config import Config

    moved: Counter[str] = Counter()  # a script counts here the rows that it moves out of a table
    config = Config(attributes={"connection": connection, "moved": moved})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    # Rebuilding a table with foreign keys on would delete its dependants by cascade.
    connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
    try:
        with faults.explained(path), transaction(connection, writing=True):
            before = _row_counts(connection)
            command.upgrade(config, "head")
            draw_mark(connection)
            after = _row_counts(connection)
            lost_rows = any(
                after.get(table, 0) + moved[table] < count for table, count in before.items()
            )
            if lost_rows or connection.exec_driver_sql("PRAGMA foreign_key_check").all():
                raise faults.MigrationFailed(path)
    except faults.JournalError:
        raise
    except Exception as error:
        raise faults.MigrationFailed(path) from error
    finally:
        connection.exec_driver_sql("PRAGMA foreign_keys=ON")


def _row_counts(connection: Connection) -> dict[str, int]:
    return {
        table: connection.exec_driver_sql(f'SELECT count(*) FROM "{table}"').scalar_one()
        for table in columns_by_table(connection)
    }
