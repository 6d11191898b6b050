"""A series as the Journal page lists it: sorted and searched on arrays, worded row by row."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from forecastdesk.model import choice
from forecastdesk.model.arrays import Bools, Floats, Ints, SeriesArrays
from forecastdesk.model.choice import ForecastStatus, as_made
from forecastdesk.model.names import fold, has_words, single_spaced
from forecastdesk.model.records import REMARKS, Entry, Forecast, Question
from forecastdesk.model.results import OPEN, VOID
from forecastdesk.model.setup import Which
from forecastdesk.review.memo import per_series
from forecastdesk.review.record import Record, scored_rows
from forecastdesk.text import describe, show
from forecastdesk.text.tones import Tone, Toned, as_gain

COLUMNS = ("Date", "Question", "Forecast", "Result", "Points", "Tags", "Note")
DATE, QUESTION, FORECAST, RESULT, POINTS, TAGS, NOTE = range(len(COLUMNS))


@dataclass(frozen=True)
class Query:
    search: str = ""
    sort_by: int = DATE
    descending: bool = True
    unforecast: bool = False  # also list days and matches that only have a result
    only: frozenset[int] | None = None

    @property
    def words(self) -> list[str]:
        return fold(self.search).split()


@per_series
def _haystack(data: SeriesArrays) -> list[str]:
    q = data.questions
    days = q.day.astype("datetime64[D]").astype(str).tolist()
    came = map(describe.outcome_word, q.outcome.tolist(), q.outcomes)
    columns = q.title, q.home, q.away, q.competition, q.season, q.note
    return [
        fold(" ".join([*texts, " #".join(("", *tags))]))
        for tags, *texts in zip(q.tags, days, came, *columns, strict=True)
    ]


@per_series
def _result_only(data: SeriesArrays) -> Bools:
    questions = data.questions
    unforecast = np.bincount(data.forecasts.question, minlength=len(questions)) == 0
    remarked = np.any([getattr(questions, name).astype(bool) for name in REMARKS], axis=0)
    return np.asarray(unforecast & ~remarked & (questions.outcome != OPEN))


@per_series
def _standing(data: SeriesArrays, name: str) -> Ints:
    return choice.standing(data, name, scored_rows(data, None))


def wanted(data: SeriesArrays, query: Query) -> Bools:
    if query.only is not None:
        found = np.isin(data.questions.id, np.fromiter(query.only, np.int64))
    else:
        found = ~_result_only(data) | query.unforecast
    if words := query.words:
        found &= np.fromiter((has_words(text, words) for text in _haystack(data)), bool, len(found))
    return found


class Listing:
    def __init__(self, data: SeriesArrays, query: Query, now: datetime) -> None:
        self.data, self._query, self._now = data, query, now
        self.name = data.usual_name
        self.status = ForecastStatus(data)
        record = Record.of(data, self.name)
        self._points = np.full(len(data.questions), np.nan)
        self._points[record.rows] = record.points
        self._standing = _standing(data, self.name)
        rows = np.flatnonzero(wanted(data, query))
        key = self._sort_key(query.sort_by, rows)
        # Negating keeps empty cells last in either direction.
        self.rows: Ints = rows[np.lexsort((-rows, -key) if query.descending else (rows, key))]
        self.ids: Ints = data.questions.id[self.rows]
        self.hidden = 0 if query.unforecast else int(_result_only(data).sum())

    def __len__(self) -> int:
        return len(self.rows)

    def to_export(self, selected: Sequence[int]) -> Ints:
        """Several selected rows, or else all that the search finds, with the series' history."""
        if len(selected) > 1:
            return self.ids[list(selected)]
        is_filtered = self._query.words or self._query.only is not None
        return self.ids if is_filtered else self.data.questions.id

    def _sort_key(self, column: int, rows: Ints) -> Floats:
        questions, forecasts = self.data.questions, self.data.forecasts
        if column == DATE:
            return rows.astype(float)
        if column == POINTS:
            return self._points[rows]
        if column == RESULT:
            amounts = [each.amount.value if each else 0 for each in questions.reading[rows]]
            values = questions.results["value"][rows, 0]
            return np.where(np.isnan(values), questions.outcome[rows] * -1e4 + amounts, values)
        if column == FORECAST:
            picked = self._standing[self._standing >= 0]
            said = np.full(len(questions), np.nan)
            said[forecasts.question[picked]] = np.fmin(
                forecasts.probabilities[picked, 0], forecasts.beliefs["middle"][picked, 0]
            )
            # Their order would give hidden tips away.
            shown = questions.shown_by(self._now)
            said[self.data.series.kept_from(self.data.owner, self.name, shown)] = np.nan
            return said[rows]
        if column == QUESTION:
            texts = [questions.label(row).casefold() for row in rows]
        else:
            texts = [
                str(v or "").casefold()
                for v in (questions.tags if column == TAGS else questions.note)[rows]
            ]
        ranks = {text: float(at) for at, text in enumerate(sorted(set(texts)))} | {"": np.nan}
        return np.array([ranks[text] for text in texts])

    def hides(self, entry: Entry, forecaster: str) -> bool:
        return self.data.series.keeps_from(self.data.owner, forecaster, entry, self._now)

    def forecasts_on(self, entry: Entry) -> list[Forecast]:
        """Those on show: one's own first, and each forecaster's from the last made."""
        shown = [each for each in entry.forecasts if not self.hides(entry, each.forecaster)]
        last_first = as_made(self.data.series, entry.question, shown)[::-1]
        return sorted(last_first, key=lambda each: (each.forecaster != self.name, each.forecaster))

    def _marked(self, forecast: Forecast, question: Question) -> str:
        said, mark = describe.belief(forecast.belief, question), self.status.mark(forecast)
        return f"{said} ({mark})" if mark and mark != "imported" else said

    def _tone(self, entry: Entry) -> Tone | None:
        outcome = self.data.series.outcome_of(entry)
        if outcome in (OPEN, VOID):
            return Tone.UNDECIDED
        return Tone.HAPPENED if outcome == 0 and entry.question.takes_one_chance else None

    def texts(self, position: int, entry: Entry) -> tuple[str, ...]:
        question = entry.question
        own = as_made(self.data.series, question, entry.by(self.name))
        row = self._standing[self.rows[position]]
        standing = (each for each in own if row >= 0 and each.id == self.data.forecasts.id[row])
        shown = next(standing, own[-1] if own else None)  # the entry may be newer than the arrays
        said = ""
        if shown and self.hides(entry, self.name):
            said = "✓"
        elif shown:
            said = self._marked(shown, question)
            if own[-1] is not shown and self.data.series.which is Which.OPENING:
                said += f" → {self._marked(own[-1], question)}"
        points = self._points[self.rows[position]]
        return (
            show.day(question.day),
            describe.title(question) or show.weekday(question.day),
            said,
            Toned(describe.result(self.data.series, entry), self._tone(entry)),
            "" if np.isnan(points) else as_gain(show.number(points, 2, signed=True)),
            ", ".join(question.tags),
            single_spaced(question.note[:300]),
        )
