"""Connections to the file, set up so that a commit is on the disk and a copy is whole."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, Engine, NullPool, QueuePool, create_engine

from forecastdesk.model.paths import uri_of

WAIT_MS = 4000
_MARKS_KEPT = 1000
_PRAGMAS = (
    "foreign_keys=ON",
    # The rollback journal stays: in WAL mode a copy of the file lacks the newest entries.
    "synchronous=EXTRA",
    "fullfsync=ON",  # without it, macOS leaves a commit in the drive's cache
    "cache_spill=OFF",  # so that readers are not locked out during a large import
)


def open_engine(path: Path) -> Engine:
    # mode=rw: a file that has vanished must not come back as an empty one.
    uri = f"{uri_of(path.absolute())}?mode=rw"

    def connect() -> sqlite3.Connection:
        connection = sqlite3.connect(uri, timeout=WAIT_MS / 1000, uri=True, check_same_thread=False)
        try:
            for pragma in _PRAGMAS:
                connection.execute(f"PRAGMA {pragma}")

        except sqlite3.Error:
            connection.close()
            raise
        return connection

    # Transactions are begun by hand, since the driver would leave DDL and reads outside them.
    # Parameters are hidden so that no forecast reaches the error log.
    return create_engine(
        "sqlite://",
        creator=connect,
        poolclass=QueuePool,
        isolation_level="AUTOCOMMIT",
        hide_parameters=True,
    )


def driver(connection: Connection) -> sqlite3.Connection:
    raw = connection.connection.driver_connection
    assert isinstance(raw, sqlite3.Connection)
    return raw


def pragma(connection: Connection, name: str) -> int:
    return int(connection.exec_driver_sql(f"PRAGMA {name}").scalar_one())


def size(connection: Connection) -> int:
    return pragma(connection, "page_count") * pragma(connection, "page_size")


def forget_pages(connection: Connection) -> None:
    """SQLite trusts its cache while a counter in the file is unchanged, and two copies of a
    journal can have the same count. Pages of both, written into one, would damage it."""
    driver(connection).execute("PRAGMA shrink_memory")


def mark_of(connection: Connection) -> int:
    """A number that each write draws anew, so that it tells a journal's states apart."""
    return pragma(connection, "user_version")


def draw_mark(connection: Connection) -> int:
    mark = 1 + secrets.randbits(30)
    connection.exec_driver_sql(f"PRAGMA user_version={mark}")
    last = connection.exec_driver_sql("INSERT INTO marks (mark) VALUES (?)", (mark,)).lastrowid
    connection.exec_driver_sql("DELETE FROM marks WHERE id <= ?", (last - _MARKS_KEPT,))
    return mark


def grew_from(connection: Connection, mark: int | None) -> bool:
    """Whether the file has been in that state, whichever program has written it since."""
    found = connection.exec_driver_sql("SELECT 1 FROM marks WHERE mark = ?", (mark,))
    return found.first() is not None


def columns_by_table(connection: Connection, database: str = "main") -> dict[str, list[str]]:
    found = connection.exec_driver_sql(
        f"SELECT t.name, c.name FROM {database}.sqlite_master t, "
        f"pragma_table_info(t.name, '{database}') c WHERE t.type = 'table'"
    )
    tables: dict[str, list[str]] = {}
    for table, column in found:
        tables.setdefault(table, []).append(column)
    return tables


@contextmanager
def transaction(connection: Connection, *, writing: bool) -> Iterator[Connection]:
    forget_pages(connection)
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
    try:
        yield connection
        connection.exec_driver_sql("COMMIT")
    except BaseException:
        if not connection.invalidated:
            driver(connection).rollback()
        raise


@contextmanager
def connected(path: Path) -> Iterator[Connection]:
    """One short-lived connection."""
    engine = open_engine(path)
    try:
        with engine.connect() as connection:
            yield connection
    finally:
        engine.dispose()


@contextmanager
def in_memory(image: bytes) -> Iterator[Connection]:
    with create_engine(
        "sqlite://", poolclass=NullPool, isolation_level="AUTOCOMMIT"
    ).connect() as connection:
        driver(connection).deserialize(image)
        yield connection
