"""When a question has closed, and a forecast on it is late."""

from datetime import datetime, timedelta
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from forecastdesk.model.moments import from_micros, to_micros
from forecastdesk.model.records import Entry, Forecast, Question
from forecastdesk.model.results import OPEN, is_decided

_RESULT_WITHIN = timedelta(days=7)


def misses(moment: Any, deadline: Any) -> Any:
    """Its very moment is still in time. It serves moments, arrays and columns alike."""
    return moment > deadline


def _deadlines(cutoff: ArrayLike, known: ArrayLike) -> NDArray[np.float64]:
    return np.asarray(np.fmin(cutoff, known))


def deadline_of(entry: Entry) -> datetime:
    known = to_micros(entry.known_at) if entry.known_at else np.nan
    return from_micros(int(_deadlines(to_micros(entry.question.cutoff), known)))


def are_late(
    made: ArrayLike, cutoff: ArrayLike, known: ArrayLike, vouched: ArrayLike
) -> NDArray[np.bool_]:
    """Made after the cut-off, or after the outcome was known, and not vouched for."""
    return np.asarray(misses(np.asarray(made), _deadlines(cutoff, known)) & np.logical_not(vouched))


def would_be_late(entry: Entry, made_at: datetime | None, *, vouched: bool = False) -> bool:
    """For one forecast that is yet to be made or is at hand."""
    moments = made_at, entry.question.cutoff, entry.known_at
    made, cutoff, known = (to_micros(each) if each else np.nan for each in moments)
    return bool(are_late(made, cutoff, known, vouched))


def closed_by(cutoffs: ArrayLike, moment: datetime) -> NDArray[np.bool_]:
    return are_late(to_micros(moment), cutoffs, np.nan, False)


def are_shown(
    cutoff: ArrayLike, outcome: ArrayLike, known: ArrayLike, now: datetime
) -> NDArray[np.bool_]:
    """Whether a club may see the tips on these questions."""
    is_closed = closed_by(cutoff, now)
    # Long closed and still without a result, it is more likely the clock that is wrong.
    is_overdue = np.equal(outcome, OPEN) & np.less_equal(cutoff, to_micros(now - _RESULT_WITHIN))
    # One that was decided early, before there was a club, has nothing left to hide.
    is_known = is_decided(np.asarray(outcome)) & ~np.greater(known, to_micros(now))
    return np.asarray((is_closed & ~is_overdue) | is_known)


def has_closed(question: Question, moment: datetime) -> bool:
    """By its cut-off alone."""
    return bool(misses(moment, question.cutoff))


def is_late(entry: Entry, forecast: Forecast) -> bool:
    return would_be_late(entry, forecast.made_at, vouched=forecast.vouched)


def came_after(known: datetime, forecast: Forecast) -> bool:
    """Late by that outcome alone, whatever the cut-off."""
    made = to_micros(forecast.made_at) if forecast.made_at else np.nan
    return bool(are_late(made, np.nan, to_micros(known), forecast.vouched))


def was_known_by(entry: Entry, moment: datetime) -> bool:
    """Whether the journal had its result then, or had it void."""
    return entry.known_at is not None and bool(misses(moment, entry.known_at))
