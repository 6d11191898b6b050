"""Metaculus' ZIP export: a table of questions and one of forecasts."""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from forecastdesk.exchange.formats.other_journal import ExportFile, OtherJournal
from forecastdesk.exchange.sheet import Row, Sheet
from forecastdesk.exchange.source import Source
from forecastdesk.model.beliefs import MAX_OUTCOMES
from forecastdesk.model.errors import InputError
from forecastdesk.model.records import YES_NO, Entry, Forecast, Question, Role, fold
from forecastdesk.model.results import VOID
from forecastdesk.text import typed

_ID, _TYPE, _WHO, _MADE = "Question ID", "Question Type", "Forecaster Username", "Start Time"
_CLOSE, _KNOWN = "Scheduled Close Time", "Resolution Known Time"
_CHANCES = "Probability Yes Per Category"
_COMMUNITY = "Metaculus community"


@dataclass(frozen=True, kw_only=True)
class _Metaculus(OtherJournal):
    def rows(self, source: Source, sheet: Sheet) -> Iterable[Row]:
        return [*sheet, *_forecast_sheet(source)]

    def people(self, source: Source, sheet: Sheet) -> Iterable[str]:
        return (row.text(_WHO) for row in _forecast_sheet(source) if row.text("Forecaster ID"))

    def question_key(self, row: Row) -> str:
        return row.text(_ID)

    def entries(self, rows: list[Row], export: ExportFile) -> Iterator[Entry]:
        about, *said = rows
        kind = about.text(_TYPE)
        options = about.read("MC Options (All)|MC Options", _listed) or []
        if kind != "binary" and not (kind == "multiple_choice" and len(options) <= MAX_OUTCOMES):
            reason = f"numeric and date questions, and those with over {MAX_OUTCOMES} options"
            export.batch.left_out[reason] += 1
            return
        closes = export.needed_moment(about, _CLOSE)
        question = export.question(
            closes,
            cutoff=closes,
            title=about.text("Question Title"),
            outcomes=tuple(map(str, options)) or YES_NO,
            tags=typed.tags(",".join(map(str, about.read("Categories", _listed) or ()))),
            link=f"metaculus:{about.text(_ID)}",
        )
        outcome = about.read("Resolution", lambda text: _outcome(text, question))
        forecasts = tuple(filter(None, (_forecast(row, question, export) for row in said)))
        yield Entry(question, forecasts, export.resolution(outcome, export.moment(about, _KNOWN)))


def _forecast_sheet(source: Source) -> Sheet:
    for grid in source.grids:
        if sheet := Sheet.with_headings(grid, _ID, _WHO, _MADE):
            return sheet
    raise InputError("This is only Metaculus' table of questions. Import the whole ZIP file.")


def _listed(text: str) -> list[Any]:
    try:
        values = ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        values = None
    if not isinstance(values, list):
        raise InputError("This is not a list.")
    return values


def _outcome(text: str, question: Question) -> int:
    names = list(map(fold, question.outcomes))
    if fold(text) in names:
        return names.index(fold(text))
    if fold(text) in ("annulled", "ambiguous"):
        return VOID
    raise InputError("This is none of the question's outcomes.")


def _forecast(row: Row, question: Question, export: ExportFile) -> Forecast | None:
    name = row.text(_WHO)
    if not row.text("Forecaster ID"):
        name = _COMMUNITY if name == "recency_weighted" else f"{_COMMUNITY} ({name})"
        export.batch.roles[name] = Role.SOURCE
    made = export.needed_moment(row, _MADE)
    if (chance := export.chance(row, "Probability Yes")) is not None:
        chances = list(typed.both_sides(chance))
    else:
        # None stands for an option that did not exist at the time.
        chances = [value or 0.0 for value in row.read(_CHANCES, _listed) or ()]
        if question.outcomes == YES_NO and row.text(_WHO) == "geometric_mean":
            chances.reverse()  # it alone lists no before yes
    if not chances:
        return None
    valid = all(isinstance(p, int | float) and 0 <= p <= 1 for p in chances)
    if not (valid and any(chances) and len(chances) == len(question.outcomes)):
        raise row.fault(_CHANCES, "There must be one chance for each option.")
    return export.forecast(name, chances, made)


FORMAT = _Metaculus(
    name="Metaculus", needs=(_ID, "Question Title", _TYPE), times=(_MADE, _CLOSE, _KNOWN)
)
