"""Metaculus' ZIP export: a table of questions and one of forecasts."""

import ast
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from forecastdesk.exchange import cells
from forecastdesk.exchange.formats.other_journal import ExportFile, OtherJournal
from forecastdesk.exchange.sheet import Row, Sheet
from forecastdesk.exchange.source import Source
from forecastdesk.exchange.words import is_not_known
from forecastdesk.model.beliefs import MAX_OUTCOMES, Estimate, checked_chance
from forecastdesk.model.errors import InputError
from forecastdesk.model.names import fold
from forecastdesk.model.records import (
    A_DATE,
    PLAIN_NUMBER,
    YES_NO,
    Entry,
    Forecast,
    Origin,
    Question,
    Resolution,
    Role,
)
from forecastdesk.model.results import VOID
from forecastdesk.scoring.intervals import LEVELS
from forecastdesk.text import typed, typed_names
from forecastdesk.text.estimates import as_it_came
from forecastdesk.text.outcome_words import is_void

_ID, _TYPE, _WHO, _MADE = "Question ID", "Question Type", "Forecaster Username", "Start Time"
_CLOSE, _KNOWN = "Scheduled Close Time", "Resolution Known Time"
_CHANCES = "Probability Yes Per Category"
_COMMUNITY = "Metaculus community"
_CURVE, _PLACES = "Continuous CDF", "Continuous Range"
_OUTCOMES: dict[str, tuple[str, ...]] = dict.fromkeys(("binary", "multiple_choice"), YES_NO)
_OUTCOMES |= dict.fromkeys(("numeric", "discrete"), PLAIN_NUMBER) | {"date": A_DATE}


@dataclass(frozen=True, kw_only=True)
class _Metaculus(OtherJournal):
    def rows(self, source: Source, sheet: Sheet) -> Iterable[Row]:
        return [*sheet, *_forecast_sheet(source)]

    def people(self, source: Source, sheet: Sheet) -> Iterable[str]:
        return (row.text(_WHO) for row in _forecast_sheet(source) if row.text("Forecaster ID"))

    def question_key(self, row: Row) -> str:
        return _id(row)

    def entries(self, rows: list[Row], export: ExportFile) -> Iterator[Entry]:
        about, *said = rows
        kind = about.text(_TYPE)
        if about.sheet.find(_TYPE) is None:
            raise about.fault(_ID, "The table of questions has no such question.")
        options = about.read("MC Options (All)|MC Options", _listed) or []
        if kind not in _OUTCOMES or len(options) > MAX_OUTCOMES:
            reason = f"questions of another type, or with over {MAX_OUTCOMES} options"
            export.batch.left_out[reason] += 1
            return
        closes = export.cutoff(about, _CLOSE)
        question = export.question(
            export.context.series.day_of(closes),  # a moment even at midnight, and never a bare day
            cutoff=closes,
            title=about.text("Question Title"),
            outcomes=tuple(map(str, options)) or _OUTCOMES[kind],
            tags=typed_names.tags(",".join(map(str, about.read("Categories", _listed) or ()))),
            link=f"metaculus:{_id(about)}",
        )
        if question.is_number:
            yield _estimated(question, about, said, export)
            return
        outcome = about.read("Resolution", lambda text: cells.outcome(text, question))
        forecasts = tuple(filter(None, (_forecast(row, question, export) for row in said)))
        yield Entry(question, forecasts, export.resolution(outcome, export.moment(about, _KNOWN)))


def _id(row: Row) -> str:
    return re.sub(r"[.,]0+$", "", row.text(_ID))  # as a spreadsheet may have saved it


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


def _figure(question: Question, export: ExportFile, given: object) -> float:
    if (value := cells.figure(str(given), question, export.stamp_in)) is None:
        raise InputError("This is not a number.")
    return value


def _estimated(question: Question, about: Row, said: list[Row], export: ExportFile) -> Entry:
    """A forecast is a cumulative curve, over evenly spaced steps of the question's range."""
    places = (
        about.read(_PLACES, lambda text: [_figure(question, export, x) for x in _listed(text)])
        or []
    )
    forecasts = []
    for row in said:
        curve = row.need(_CURVE, lambda text: [cells.number(str(p)) or 0.0 for p in _listed(text)])
        if min(len(curve), len(places)) < 2 or curve != sorted(curve):
            raise row.fault(_CURVE, "This is no rising curve.")
        if not (curve[0] <= LEVELS[0] and curve[-1] >= LEVELS[-1]):
            export.batch.left_out["forecasts whose range runs past their question's bounds"] += 1
            continue
        steps = np.interp(LEVELS, curve, np.linspace(0, 1, len(curve)))
        figures = np.interp(steps, np.linspace(0, 1, len(places)), places)
        estimate = Estimate.of(*figures.round(0 if question.is_a_date else 9).tolist())
        made = export.stamp(row, _MADE)
        forecasts.append(export.said(question, _name(row, export), estimate, made))
    known, text = export.moment(about, _KNOWN), fold(about.text("Resolution"))
    if text.endswith("_bound"):
        export.batch.left_out["results beyond a question's bounds, which stays open"] += 1
    if is_void(text) or text.endswith("_bound") or is_not_known(text):
        resolution = export.resolution(VOID if is_void(text) else None, known)
    else:
        value = about.need("Resolution", partial(_figure, question, export))
        today = export.context.series.day_of(export.context.now)
        resolution = Resolution(as_it_came(value, question, today), Origin.FILE, known)
    return Entry(question, tuple(forecasts), resolution)


def _name(row: Row, export: ExportFile) -> str:
    name = row.text(_WHO)
    if not row.text("Forecaster ID"):
        name = _COMMUNITY if name == "recency_weighted" else f"{_COMMUNITY} ({name})"
        export.batch.roles[name] = Role.SOURCE
    return name


def _chances_in(text: str) -> list[float]:
    """None stands for an option that did not exist at the time."""
    return [checked_chance(cells.number(str(value or 0)) or 0) for value in _listed(text) or ()]


def _forecast(row: Row, question: Question, export: ExportFile) -> Forecast | None:
    made = export.stamp(row, _MADE)
    if (chance := export.chance(row, "Probability Yes")) is not None:
        chances = list(typed.both_sides(chance))
    else:
        chances = row.read(_CHANCES, _chances_in) or []
        if question.is_yes_no and row.text(_WHO) == "geometric_mean":
            chances.reverse()  # it alone lists no before yes
    if not chances:
        return None
    if not (any(chances) and question.fits(chances)):
        raise row.fault(_CHANCES, "There must be one chance for each option.")
    return export.forecast(question, _name(row, export), chances, made)


FORMAT = _Metaculus(
    name="Metaculus", needs=(_ID, "Question Title", _TYPE), times=(_MADE, _CLOSE, _KNOWN)
)
