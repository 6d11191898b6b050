"""When a question has closed, and a forecast on it is late."""

from datetime import datetime

import numpy as np
from numpy.typing import ArrayLike, NDArray

from forecastdesk.model.moments import to_micros
from forecastdesk.model.records import Entry, Forecast, Question


def are_late(
    made: ArrayLike, cutoff: ArrayLike, known: ArrayLike, vouched: ArrayLike
) -> NDArray[np.bool_]:
    """Made after the cut-off, or after the outcome was known, and not vouched for."""
    return np.asarray(np.greater(made, np.fmin(cutoff, known)) & np.logical_not(vouched))


def would_be_late(entry: Entry, made_at: datetime | None, *, vouched: bool = False) -> bool:
    """For one forecast that is yet to be made or is at hand."""
    moments = made_at, entry.question.cutoff, entry.known_at
    made, cutoff, known = (to_micros(each) if each else np.nan for each in moments)
    return bool(are_late(made, cutoff, known, vouched))


def closed_by(cutoffs: ArrayLike, moment: datetime) -> NDArray[np.bool_]:
    return are_late(to_micros(moment), cutoffs, np.nan, False)


def has_closed(question: Question, moment: datetime) -> bool:
    """By its cut-off alone."""
    return would_be_late(Entry(question), moment)


def is_late(entry: Entry, forecast: Forecast) -> bool:
    return would_be_late(entry, forecast.made_at, vouched=forecast.vouched)


def came_after(known: datetime, forecast: Forecast) -> bool:
    """Late by that outcome alone, whatever the cut-off."""
    made = to_micros(forecast.made_at) if forecast.made_at else np.nan
    return bool(are_late(made, np.nan, to_micros(known), forecast.vouched))
