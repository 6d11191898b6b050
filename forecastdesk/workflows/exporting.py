"""Takes entries, or the whole journal, out."""

from collections.abc import Collection, Iterable, Sequence
from datetime import date, datetime
from pathlib import Path

from forecastdesk.exchange import bet_export, export, reminders, spreadsheet
from forecastdesk.journal.journal import Journal
from forecastdesk.model.errors import InputError
from forecastdesk.model.ledger import Ledger
from forecastdesk.model.progress import Progress, silent
from forecastdesk.model.records import Question
from forecastdesk.model.series import Series
from forecastdesk.workflows import machine

_WRITERS = {".csv": spreadsheet.csv_bytes, ".xlsx": spreadsheet.xlsx_bytes}
TABLES = dict(zip(_WRITERS, ("CSV table", "Excel workbook"), strict=True))


def write_table(path: Path, rows: Iterable[Sequence[spreadsheet.Cell]]) -> None:
    if path.suffix.lower() not in _WRITERS:
        raise InputError(f"“{path.name}” must end in {' or '.join(_WRITERS)}.")
    machine.write_file(path, _WRITERS[path.suffix.lower()](rows))


def export_questions(
    journal: Journal, series: Series, ids: Collection[int], path: Path, progress: Progress = silent
) -> None:
    progress("Reading the journal", 0)
    roles = {forecaster.name: forecaster.role for forecaster in journal.forecasters()}
    entries = journal.entries_with_ids(series, ids)
    write_table(path, export.as_table(series, entries, roles, progress))


def export_reminders(
    open_days: Sequence[tuple[Series, date]],
    awaited: Sequence[tuple[Series, Question, datetime]],
    now: datetime,
    path: Path,
) -> None:
    machine.write_file(path, reminders.calendar_file(open_days, awaited, now))


def export_bets(series: Series, ledger: Ledger, path: Path) -> None:
    write_table(path, bet_export.as_table(series, ledger))
