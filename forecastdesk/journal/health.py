"""Looks into a journal file without changing it: what it holds, and whether it is sound."""

from pathlib import Path

from sqlalchemy import Connection, func, select
from sqlalchemy.exc import OperationalError

from forecastdesk.journal import faults, migrate, schema, storage
from forecastdesk.journal.series_reader import read_series
from forecastdesk.model.beliefs import MAX_OUTCOMES
from forecastdesk.model.bets import NO_GAIN, NO_STAKE
from forecastdesk.model.elements import Element
from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import from_micros
from forecastdesk.model.paths import uri_of
from forecastdesk.model.results import VOID
from forecastdesk.text import show

_SIGNED = ", ".join(f"'{each}'" for each in Element if each.can_be_negative)
_RULES = {
    "questions without a valid day or outcomes": f"""
        SELECT count(*) FROM questions
        WHERE date(day) IS NOT day OR NOT json_valid(tags) OR NOT json_valid(outcomes)
           OR json_array_length(outcomes) NOT BETWEEN 1 AND {MAX_OUTCOMES}""",
    "forecasts whose chances do not fit their question": """
        SELECT count(*) FROM forecasts JOIN questions ON questions.id = question_id
        WHERE NOT json_valid(belief) OR NOT json_valid(outcomes)
           OR coalesce(json_array_length(belief, '$.probabilities'),
                  json_extract(belief, '$.middle') NOT NULL)
              IS NOT json_array_length(outcomes)
           OR (SELECT abs(sum(value) - 1) > 1e-6 OR min(value) < 0
               FROM json_each(belief, '$.probabilities'))""",
    "results that their question does not allow": f"""
        SELECT count(*) FROM resolutions JOIN questions ON questions.id = question_id
        WHERE NOT json_valid(result) OR NOT json_valid(outcomes)
           OR json_extract(result, '$.outcome')
              NOT BETWEEN {VOID} AND json_array_length(outcomes) - 1
           OR json_array_length(result, '$.goals') != 2""",
    "bets without valid odds or a stake": f"""
        SELECT count(*) FROM bets WHERE NOT json_valid(bet)
           OR (json_extract(bet, '$.odds') > {NO_GAIN}
               AND json_extract(bet, '$.stake') > {NO_STAKE}) IS NOT 1""",
    "readings without valid days or a valid amount": f"""
        SELECT count(*) FROM readings
        WHERE date(first_day) IS NOT first_day OR date(last_day) IS NOT last_day
           OR first_day > last_day OR (element NOT IN ({_SIGNED}) AND value < 0)""",
}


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
    newest = f", the last forecast entered on {show.day(from_micros(last).date())}" if last else ""
    return f"{counts} in {show.listed(names) or 'no series'}{newest}"


def problems(path: Path) -> list[str]:
    """Empty for a sound journal."""
    if not path.is_file():
        raise faults.Missing(path)
    try:
        with faults.explained(path), storage.connected(path.resolve()) as connection:
            revision = migrate.revision_of(connection, path)
            if revision is None:
                return ["the file is empty"]
            if connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar() != "ok":
                raise faults.Damaged(path)
            return _broken_rules(connection) if revision == migrate.REVISIONS[-1] else []
    except faults.Damaged:
        return ["parts of the file cannot be read"]
    except OperationalError:
        return ["tables or columns are missing"]


def is_sound(path: Path) -> bool:
    try:
        return not problems(path)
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


def _broken_rules(connection: Connection) -> list[str]:
    counts = {
        rule: connection.exec_driver_sql(query).scalar_one() for rule, query in _RULES.items()
    }
    orphans = connection.exec_driver_sql("PRAGMA foreign_key_check").all()
    counts["rows that belong to nothing"] = len(orphans)
    found = [f"{rule}: {show.number(count)}" for rule, count in counts.items() if count]
    try:
        for series in read_series(connection):
            series.checked()
    except (ValueError, InputError):
        found.append("the settings of a series cannot be read")
    return found
