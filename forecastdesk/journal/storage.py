"""Connections to the file, set up so that a commit is on the disk and a copy is whole."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, Engine, QueuePool, create_engine

WAIT_MS = 4000
BUSY = sqlite3.SQLITE_BUSY


def open_engine(path: Path) -> Engine:
    def connect() -> sqlite3.Connection:
        # mode=rw: a file that has vanished must not come back as an empty one.
        connection = sqlite3.connect(
            f"{path.as_uri()}?mode=rw", timeout=WAIT_MS / 1000, uri=True, check_same_thread=False
        )
        try:
            # The rollback journal stays: in WAL mode a copy of the file lacks the newest entries.
            # Without cache spill, readers are not locked out during a large import.
            for pragma in ("foreign_keys=ON", "synchronous=EXTRA", "cache_spill=OFF"):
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


@contextmanager
def transaction(connection: Connection, *, writing: bool) -> Iterator[Connection]:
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
