"""All that differs between kinds of series when a series is reviewed."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from forecastdesk.model.arrays import Floats, Ints, SeriesArrays
from forecastdesk.model.choice import late
from forecastdesk.model.kinds import Kind, kind_of
from forecastdesk.model.series import Series
from forecastdesk.review import usual
from forecastdesk.review.record import scored_rows


def _days_forecast_in_time(data: SeriesArrays) -> Ints:
    rows = scored_rows(data, None)
    own = rows[data.forecasts.forecaster[rows] == data.index_of(data.owner)]
    return np.unique(data.questions.day[data.forecasts.question[own]])


def _days_forecast_on(data: SeriesArrays) -> Ints:
    own = (data.forecasts.forecaster == data.index_of(data.owner)) & ~late(data)
    made = data.days_made[own]
    return np.unique(made[~np.isnan(made)]).astype(np.int64)


@dataclass(frozen=True, kw_only=True)
class Subject:
    rivals: tuple[str, ...]  # the baselines that the window offers; reports give all that apply
    climatology: Callable[[SeriesArrays], Floats] = usual.running_average
    usual_name: str = "the base rate"
    full_history: int = 0  # with fewer outcomes, climatology is provisional
    forecast_days: Callable[[SeriesArrays], Ints] = _days_forecast_on
    has_seasons: bool = False
    # Where three outcomes always mean the same, in order: each as something that happens.
    ranked_outcomes: tuple[str, ...] = ()

    @property
    def has_scoreline_model(self) -> bool:
        return "scoreline_model" in self.rivals


_WEATHER = Subject(
    usual_name="climatology",
    rivals=("persistence", "running_average", "defensive", "corrected"),
    climatology=usual.by_time_of_year,
    full_history=365,
    forecast_days=_days_forecast_in_time,
    has_seasons=True,
)
_WEATHER_IN_NUMBERS = Subject(
    usual_name="climatology", rivals=(), forecast_days=_days_forecast_in_time
)
_SUBJECTS = {
    Kind.DAILY: Subject(
        rivals=("persistence", "defensive", "corrected"), forecast_days=_days_forecast_in_time
    ),
    Kind.NUMBER: Subject(rivals=(), forecast_days=_days_forecast_in_time, usual_name="the usual"),
    Kind.MATCH: Subject(
        rivals=("corrected", "scoreline_model"),
        ranked_outcomes=("the home side wins", "it ends in a draw", "the away side wins"),
    ),
    Kind.GENERAL: Subject(rivals=("defensive", "corrected")),
}


def subject_of(series: Series) -> Subject:
    if series.tie:
        return _WEATHER_IN_NUMBERS if series.asks_for_numbers else _WEATHER
    return _SUBJECTS[kind_of(series)]
