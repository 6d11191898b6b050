"""Undo for any set of tables: temporary triggers log the SQL that reverses each change.

The technique is from sqlite.org/undoredo.html. Here, writes that are not to be undone may come in
between, so a reversal leaves alone what they have changed or have built on.
"""

from dataclasses import dataclass

from sqlalchemy import Connection, MetaData, Table

from forecastdesk.journal.schema import key_of
from forecastdesk.journal.storage import driver


@dataclass(frozen=True)
class Step:
    label: str
    first: int
    last: int


class UndoLog:
    def __init__(self, connection: Connection, metadata: MetaData) -> None:
        self._connection, self._metadata = connection, metadata
        self.undoable: list[Step] = []
        self.redoable: list[Step] = []
        connection.exec_driver_sql(
            "CREATE TEMP TABLE undo_log (position INTEGER PRIMARY KEY, sql TEXT NOT NULL)"
        )
        for table in metadata.tables.values():
            for event, inverse in _inverses(table).items():
                connection.exec_driver_sql(
                    f"CREATE TEMP TRIGGER undo_{table.name}_{event} AFTER {event} ON {table.name} "
                    f"BEGIN INSERT INTO undo_log (sql) VALUES ({inverse}); END"
                )

    def position(self) -> int:
        query = "SELECT coalesce(max(position), 0) FROM undo_log"
        return int(self._connection.exec_driver_sql(query).scalar_one())

    def step_since(self, position: int, label: str) -> Step | None:
        last = self.position()
        return Step(label, position + 1, last) if last > position else None

    def updated_since(self, position: int, table: Table) -> set[int]:
        query = "SELECT sql FROM undo_log WHERE position > ? AND sql LIKE ?"
        found = self._connection.exec_driver_sql(query, (position, f"UPDATE {table.name} %"))
        return {int(sql.rpartition("rowid=")[2]) for sql in found.scalars()}

    def discard_since(self, position: int) -> None:
        self._connection.exec_driver_sql("DELETE FROM undo_log WHERE position > ?", (position,))

    def revert(self, step: Step) -> bool:
        """Call inside a transaction. What it changes is logged in turn, which gives redo.

        Says whether it removed every row that it was to remove.
        """
        is_whole = True
        raw = driver(self._connection)
        raw.execute("PRAGMA defer_foreign_keys=ON")
        # By the time a row's turn comes, the step's own dependants on it are gone.
        removals = {name: _removal(table) for name, table in self._metadata.tables.items()}
        query = "SELECT sql FROM undo_log WHERE position BETWEEN ? AND ? ORDER BY position DESC"
        for (sql,) in raw.execute(query, (step.first, step.last)).fetchall():
            table, _, rowid = sql.partition(" ")
            if table in removals:
                is_whole &= raw.execute(removals[table], {"id": int(rowid)}).rowcount > 0
            else:
                raw.execute(sql)
        return is_whole

    def forget(self) -> None:
        self.undoable.clear()
        self.redoable.clear()


def _removal(table: Table) -> str:
    """Deletes a row, unless another depends on it."""
    guards = "".join(
        f" AND NOT EXISTS (SELECT 1 FROM {other.name} WHERE {reference.parent.name} = :id)"
        for other in table.metadata.tables.values()
        for reference in other.foreign_keys
        if reference.references(table)
    )
    return f"DELETE FROM {table.name} WHERE rowid = :id{guards}"


def _inverses(table: Table) -> dict[str, str]:
    """For each kind of change, an SQL expression whose value says how to undo it."""
    names = [f'"{column.name}"' for column in table.columns]
    values = " || ',' || ".join(f"quote(old.{name})" for name in names)
    taking_over = ",".join(f"{name}=excluded.{name}" for name in names)
    # Only the columns that changed go back, and only if they have not changed again.
    resets = " || ".join(
        f"CASE WHEN old.{name} IS new.{name} THEN '' ELSE ',{name}=CASE WHEN {name} IS ' "
        f"|| quote(new.{name}) || ' THEN ' || quote(old.{name}) || ' ELSE {name} END' END"
        for name in names
    )
    return {
        "INSERT": f"'{table.name} ' || new.rowid",
        "DELETE": (
            f"'INSERT INTO {table.name} ({','.join(names)}) VALUES (' || {values} || "
            f"') ON CONFLICT ({','.join(key_of(table))}) DO UPDATE SET {taking_over}'"
        ),
        "UPDATE": (
            f"'UPDATE {table.name} SET {names[0]}={names[0]}' || {resets} "
            "|| ' WHERE rowid=' || new.rowid"
        ),
    }
