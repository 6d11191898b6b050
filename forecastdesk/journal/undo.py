"""Undo for any set of tables: temporary triggers log the SQL that reverses each change.

The technique is from sqlite.org/undoredo.html.
"""

from dataclasses import dataclass

from sqlalchemy import Connection, MetaData, Table

from forecastdesk.journal.storage import driver


@dataclass(frozen=True)
class Step:
    label: str
    first: int
    last: int


class UndoLog:
    def __init__(self, connection: Connection, metadata: MetaData) -> None:
        self._connection = connection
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

    def revert(self, step: Step) -> None:
        """Call inside a transaction. What it changes is logged in turn, which gives redo."""
        raw = driver(self._connection)
        raw.execute("PRAGMA defer_foreign_keys=ON")
        query = "SELECT sql FROM undo_log WHERE position BETWEEN ? AND ? ORDER BY position DESC"
        for (sql,) in raw.execute(query, (step.first, step.last)).fetchall():
            raw.execute(sql)

    def forget(self) -> None:
        self.undoable.clear()
        self.redoable.clear()


def _inverses(table: Table) -> dict[str, str]:
    """For each kind of change, an SQL expression whose value is the statement that undoes it."""
    names = [f'"{column.name}"' for column in table.columns]
    values = " || ',' || ".join(f"quote(old.{name})" for name in names)
    columns = ",".join(names)
    return {
        "INSERT": f"'DELETE FROM {table.name} WHERE rowid=' || new.rowid",
        "DELETE": f"'INSERT INTO {table.name} ({columns}) VALUES (' || {values} || ')'",
        "UPDATE": (
            f"'UPDATE {table.name} SET ({columns}) = (' || {values} "
            "|| ') WHERE rowid=' || new.rowid"
        ),
    }
