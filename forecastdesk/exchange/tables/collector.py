"""Joins the rows that speak of one question, whatever their order."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial

from msgspec.structs import replace

from forecastdesk.exchange.options import BadCell, Conflict
from forecastdesk.exchange.sheet import Row
from forecastdesk.model.choice import same_occasion
from forecastdesk.model.names import fold
from forecastdesk.model.records import Entry, Forecast, Question, Reading, Resolution
from forecastdesk.model.results import adds_nothing
from forecastdesk.model.series import Series
from forecastdesk.reconcile.pairing import (
    asks_the_same,
    fits_two_meetings,
    in_outcomes_of,
    likeness,
    variant,
)

_EITHER_MEETING = "These sides meet twice that day, so each of their rows needs its kick-off."


@dataclass(slots=True)
class _Collected:
    question: Question
    line: int
    forecasts: list[Forecast] = field(default_factory=list)
    by_name: dict[str, list[Forecast]] = field(default_factory=dict)
    resolution: Resolution | None = None
    reading: Reading | None = None
    # Of its sides on its day: one row's match for each kick-off, and one without.
    meetings: dict[datetime | None, Question] = field(default_factory=dict)


def _fuller(one: Resolution | None, other: Resolution | None, count: int) -> Resolution | None:
    """The one that says all that the other does. None if they disagree."""
    if not (one and other):
        return one or other
    for kept, rest in ((one, other), (other, one)):
        if adds_nothing(rest.result, kept.result, kept.result.outcome_among(count), count):
            return kept
    return None


class QuestionCollector:
    def __init__(self, series: Series, date_column: int | None, lists_revisions: bool) -> None:
        """An export lists revisions that nothing but their order tells apart."""
        self._series, self._schedule, self._date_column = series, series.schedule, date_column
        self._lists_revisions = lists_revisions
        self._found: dict[Hashable, _Collected] = {}
        self._numbers: dict[Hashable, list[Question]] = {}

    def entries(self) -> list[Entry]:
        return [
            Entry(f.question, tuple(f.forecasts), f.resolution, f.reading)
            for f in self._found.values()
        ]

    def add(self, entry: Entry, row: Row) -> None:
        """A row that contradicts an earlier one raises BadCell, and adds nothing."""
        question, noun = self._in_its_first_unit(entry.question), self._schedule.noun
        key: Hashable = question.link or (
            question.day,
            self._schedule.identity(self._series.with_known_sides(question)),
            variant(question),
        )
        first = self._found.get(key)

        def twice(sentence: str) -> BadCell:
            return row.fault(self._date_column, Conflict(sentence))

        meetings = {question.cutoff if question.timed else None: question} if question.home else {}
        if first and meetings:
            meetings = meetings | first.meetings
            that_day = meetings.values()
            if any(fits_two_meetings(each, that_day, is_typed=False) for each in that_day):
                raise twice(_EITHER_MEETING)
            if first.question.is_another_meeting(question, is_typed=False):
                key = key, question.cutoff
        found = self._found.get(key) or _Collected(question, row.line)
        if set(map(fold, found.question.outcomes)) != set(map(fold, question.outcomes)):
            raise twice(f"Line {found.line} gives this {noun} other outcomes.")
        entry = in_outcomes_of(found.question, entry)
        if question.starts_apart_from(found.question):
            raise twice(f"Line {found.line} has this {noun} on the same day at another time.")
        resolution = _fuller(found.resolution, entry.resolution, len(question.outcomes))
        is_other = (
            found.reading and entry.reading and not found.reading.says_the_same(entry.reading)
        )
        if is_other or (found.resolution and not resolution):
            raise twice(f"Line {found.line} gives this {noun} another result.")
        said: list[Forecast] = []
        for forecast in entry.forecasts:
            before = (
                () if self._lists_revisions else found.by_name.get(fold(forecast.forecaster), ())
            )
            earlier = next(
                (f for f in (*before, *said) if self._are_one(question, f, forecast)), None
            )
            if earlier and not earlier.belief.says_the_same(forecast.belief):
                raise twice(f"Line {found.line} has another forecast for this {noun}.")
            said += [] if earlier else [forecast]
        found.forecasts += said
        for forecast in said:
            found.by_name.setdefault(fold(forecast.forecaster), []).append(forecast)
        found.resolution = resolution
        (first or found).meetings = meetings
        found.reading = found.reading or entry.reading
        if found.question is not question:
            timed = {"cutoff": question.cutoff, "timed": True} if question.timed else {}
            found.question = replace(found.question.filled_from(question), **timed)
        self._found[key] = found

    def _in_its_first_unit(self, question: Question) -> Question:
        """One that is spelt "hours" in one row may be "h" in the next."""
        if not (question.title and question.is_number):
            return question
        alike = self._numbers.setdefault((question.day, likeness(self._series, question)), [])
        alike.append(question)
        first = next(each for each in alike if asks_the_same(self._series, each, question))
        return replace(question, outcomes=first.outcomes)

    def _are_one(self, question: Question, one: Forecast, other: Forecast) -> bool:
        """In either order of the rows."""
        is_same = partial(same_occasion, self._series, question)
        return is_same(one, other) or is_same(other, one)
