"""Which forecast is scored: the one rule behind every page and report."""

from datetime import datetime

import numpy as np
from numpy.typing import ArrayLike

from forecastdesk.model.arrays import Bools, Ints, SeriesArrays, local_days
from forecastdesk.model.moments import to_micros
from forecastdesk.model.records import Entry, Forecast, Origin
from forecastdesk.model.series import Series, Which

CORRECTION_MICROS = 3600 * 10**6

# The last forecast, the opening one, or the one made exactly so many days ahead.
Scored = Which | int


def late(data: SeriesArrays) -> Bools:
    """Forecasts made after the cut-off, or after the outcome was known, and not vouched for."""
    forecasts, questions = data.forecasts, data.questions
    cutoff, known = questions.cutoff[forecasts.question], questions.known[forecasts.question]
    return _after_the_deadline(forecasts.made, cutoff, known) & ~forecasts.vouched


def _after_the_deadline(made: ArrayLike, cutoff: ArrayLike, known: ArrayLike) -> Bools:
    return np.asarray(np.greater(made, np.fmin(cutoff, known)))


def would_be_late(entry: Entry, made_at: datetime | None) -> bool:
    """The same rule, for one forecast that is yet to be made or is at hand."""
    moments = made_at, entry.question.cutoff, entry.known_at
    return bool(_after_the_deadline(*(to_micros(m) if m else np.nan for m in moments)))


def is_late(entry: Entry, forecast: Forecast) -> bool:
    return not forecast.vouched and would_be_late(entry, forecast.made_at)


def can_vouch(series: Series, entry: Entry, now: datetime) -> bool:
    """For a new forecast. Where the opening one is scored, a typo can need mending at any time."""
    may_mend = bool(entry.forecasts) and series.which is Which.OPENING
    return (would_be_late(entry, now) or may_mend) and not series.is_refereed(entry.question)


def in_order(data: SeriesArrays, rows: Ints) -> Ints:
    """Forecast rows by forecaster and question, and within those from first made to last."""
    forecasts = data.forecasts.take(rows)
    lead = data.leads[rows]
    # With neither time nor lead, all that is known is that it existed when it was entered.
    unknown = np.isnan(lead)
    entered_on = local_days(forecasts.entered[unknown], data.series)
    lead[unknown] = np.maximum(data.questions.day[forecasts.question[unknown]] - entered_on, 0)
    made = np.nan_to_num(forecasts.made, nan=-np.inf)
    return rows[np.lexsort((rows, made, -lead, forecasts.question, forecasts.forecaster))]


def scored(data: SeriesArrays, choice: Scored | None = None) -> Ints:
    """The row of each forecaster's scored forecast on each question they forecast in time."""
    choice = data.series.which if choice is None else choice
    eligible = ~late(data)
    if isinstance(choice, int):
        eligible &= data.leads == choice
    rows = in_order(data, np.flatnonzero(eligible))
    if choice is Which.OPENING:
        rows = rows[_in_opening(data, rows)]
    return rows[last_of_each(data, rows)]


def first_of_each(data: SeriesArrays, rows: Ints) -> Bools:
    """Where, in ordered rows, a new pair of forecaster and question begins."""
    pair = data.forecasts.forecaster[rows] * len(data.questions) + data.forecasts.question[rows]
    return np.asarray(np.diff(pair, prepend=-1) != 0)


def last_of_each(data: SeriesArrays, rows: Ints) -> Bools:
    return np.roll(first_of_each(data, rows), -1)


def _in_opening(data: SeriesArrays, rows: Ints) -> Bools:
    """The first forecast, and what corrects it: revisions in its first hour, or vouched for."""
    starts = first_of_each(data, rows)
    first = rows[np.flatnonzero(starts)[np.cumsum(starts) - 1]]
    forecasts = data.forecasts
    in_first_hour = forecasts.made[rows] - forecasts.made[first] <= CORRECTION_MICROS
    lead = np.nan_to_num(forecasts.stated_lead, nan=-1)
    mends_untimed = (
        forecasts.vouched[rows] & np.isnan(forecasts.made[rows]) & (lead[rows] == lead[first])
    )
    return np.asarray(starts | in_first_hour | mends_untimed)


class ForecastStatus:
    """Which forecasts of a series count, and which are late."""

    def __init__(self, data: SeriesArrays) -> None:
        self._scored = np.sort(data.forecasts.id[scored(data)])
        self._late = np.sort(data.forecasts.id[late(data)])

    @staticmethod
    def _holds(ids: Ints, forecast: Forecast) -> bool:
        at = np.searchsorted(ids, forecast.id)
        return bool(at < len(ids) and ids[at] == forecast.id)

    def counts(self, forecast: Forecast) -> bool:
        return self._holds(self._scored, forecast)

    def is_late(self, forecast: Forecast) -> bool:
        return self._holds(self._late, forecast)

    def mark(self, forecast: Forecast) -> str:
        if self.is_late(forecast):
            return "late"
        if forecast.vouched:
            return "accepted late" if forecast.origin is Origin.CLUB else "backdated"
        return "imported" if forecast.origin is Origin.FILE else ""
