"""What is usual in a series, from earlier days only."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from forecastdesk.estimators import climatology
from forecastdesk.model.arrays import Floats, Ints, SeriesArrays
from forecastdesk.model.records import HOME_AWAY, HOME_DRAW_AWAY, RAIN_DRY, YES_NO
from forecastdesk.review.memo import per_series
from forecastdesk.scoring import scores

# Questions with these outcomes are alike enough to learn from each other.
_RECURRING = (RAIN_DRY, YES_NO, HOME_AWAY, HOME_DRAW_AWAY)


@per_series
def alike(data: SeriesArrays) -> dict[tuple[str, ...], Ints]:
    rows = defaultdict(list)
    for row, outcomes in enumerate(data.questions.outcomes):
        rows[outcomes].append(row)
    return {outcomes: np.array(rows[outcomes]) for outcomes in _RECURRING if outcomes in rows}


def groups_alike(data: SeriesArrays) -> Iterator[tuple[Ints, int]]:
    return ((rows, len(outcomes)) for outcomes, rows in alike(data).items())


def uniform(data: SeriesArrays) -> Floats:
    return scores.uniform(data.questions.size, data.forecasts.probabilities.shape[1])


@per_series
def running_average(data: SeriesArrays) -> Floats:
    chances, questions = uniform(data), data.questions
    for rows, size in groups_alike(data):
        chances[rows, :size] = climatology.succession(
            questions.day[rows], questions.outcome[rows], size
        )
    return chances


def event_history(data: SeriesArrays) -> tuple[Ints, Floats]:
    known = data.questions.has_outcome
    return data.questions.day[known], (data.questions.outcome[known] == 0).astype(float)


def seasonal_chances(data: SeriesArrays, days: Ints, *, in_hindsight: bool = False) -> Floats:
    """Typed values come before history. In hindsight, it is the same curve for any year."""
    if monthly := data.series.typed_climatology:
        return climatology.monthly_chance(monthly, days)
    if in_hindsight:
        return climatology.rain_through_the_year(*event_history(data))[
            climatology.day_of_year(days)
        ]
    return climatology.rain_chance(*event_history(data), days)


@per_series
def by_time_of_year(data: SeriesArrays) -> Floats:
    wet = seasonal_chances(data, data.questions.day)
    return np.column_stack([wet, 1 - wet])
