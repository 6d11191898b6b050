"""Looks into a journal file without changing it: what it holds, and whether it is sound."""

from pathlib import Path

from sqlalchemy import func, select
from sqlalchemy.exc import OperationalError

from forecastdesk.journal import faults, migrate, schema, storage
from forecastdesk.journal.damage import damage_in
from forecastdesk.model.moments import from_micros
from forecastdesk.model.paths import uri_of
from forecastdesk.text import show


def in_words(path: Path) -> str:
    """What the file holds, or why that cannot be said."""
    try:
        with faults.explained(path), storage.connected(path.resolve()) as connection:
            if migrate.revision_of(connection, path) is None:
                raise faults.Damaged(path)
            listed = select(schema.series.c.name).order_by(schema.series.c.position)
            names = list(connection.scalars(listed))
            entered = schema.forecasts.c.entered_at
            forecasts, last = connection.execute(select(func.count(), func.max(entered))).one()
            held = storage.columns_by_table(connection)  # a backup may have an older schema
            results = sum(
                connection.scalar(select(func.count()).select_from(table)) or 0
                for table in (schema.resolutions, schema.readings)
                if table.name in held
            )
    except faults.JournalError as error:
        return str(error)
    counts = f"{show.count(forecasts, 'forecast')} and {show.count(results, 'result')}"
    day = last and show.day(from_micros(last).astimezone().date())
    newest = f", the last forecast entered on {day}" if day else ""
    return f"{counts} in {show.listed(names) or 'no series'}{newest}"


def problems(path: Path, *, by_the_rules: bool = True) -> list[str]:
    """Empty for a sound journal. Unless `by_the_rules`, for any that can be read whole."""
    if not path.is_file():
        raise faults.Missing(path)
    try:
        with faults.explained(path), storage.connected(path.resolve()) as connection:
            revision = migrate.revision_of(connection, path)
            if revision is None:
                return ["the file is empty"]
            if connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar() != "ok":
                raise faults.Damaged(path)
            if revision != migrate.REVISIONS[-1]:
                return []
            found = damage_in(connection, by_the_rules=by_the_rules)
            return [f"{rule}: {show.number(count)}" for rule, count in found.items()]
    except faults.Damaged:
        return ["parts of the file cannot be read"]
    except OperationalError:
        return ["tables or columns are missing"]


def is_sound(path: Path) -> bool:
    try:
        return not problems(path, by_the_rules=False)
    except (faults.Missing, faults.NotAJournal, faults.TooNew):
        return False


def holds_more(backup: Path, journal: Path) -> bool:
    """Whether the backup has an entry that the journal lacks, or has otherwise."""
    if not is_sound(backup):
        return False
    with faults.explained(journal), storage.connected(journal) as connection:
        connection.exec_driver_sql("ATTACH ? AS backup", (f"{uri_of(backup)}?immutable=1",))
        ours, theirs = (storage.columns_by_table(connection, name) for name in ("main", "backup"))
        if ours != theirs:
            return False  # from before an upgrade
        for table in schema.ENTRIES:
            lost = f"SELECT * FROM backup.{table} EXCEPT SELECT * FROM main.{table} LIMIT 1"
            if connection.exec_driver_sql(lost).first():
                return True
    return False
