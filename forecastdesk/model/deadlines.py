"""When a question has closed, and a forecast on it is late."""

from datetime import datetime

import numpy as np
from numpy.typing import ArrayLike, NDArray

from forecastdesk.model.moments import to_micros
from forecastdesk.model.records import Entry, Forecast, Question


def after_the_deadline(made: ArrayLike, cutoff: ArrayLike, known: ArrayLike) -> NDArray[np.bool_]:
    return np.asarray(np.greater(made, np.fmin(cutoff, known)))


def would_be_late(entry: Entry, made_at: datetime | None) -> bool:
    """For one forecast that is yet to be made or is at hand."""
    moments = made_at, entry.question.cutoff, entry.known_at
    return bool(after_the_deadline(*(to_micros(m) if m else np.nan for m in moments)))


def has_closed(question: Question, moment: datetime) -> bool:
    """By its cut-off alone."""
    return would_be_late(Entry(question), moment)


def is_late(entry: Entry, forecast: Forecast) -> bool:
    return not forecast.vouched and would_be_late(entry, forecast.made_at)
