"""The rivals that are computed by rule. Each gives probabilities for every question of a series."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from forecastdesk.estimators import climatology, corrected, defensive
from forecastdesk.model.arrays import Floats, Ints, SeriesArrays
from forecastdesk.model.choice import Scored
from forecastdesk.model.kinds import Kind, RainRules
from forecastdesk.model.records import HOME_AWAY, HOME_DRAW_AWAY, RAIN_DRY, YES_NO
from forecastdesk.review import scoreline_model
from forecastdesk.review.memo import per_series
from forecastdesk.review.record import Record
from forecastdesk.scoring import scores
from forecastdesk.text import show

UNIFORM, CLIMATOLOGY, CORRECTED = "uniform", "climatology", "corrected"

# Questions with these outcomes are alike enough to learn from each other.
_RECURRING = (RAIN_DRY, YES_NO, HOME_AWAY, HOME_DRAW_AWAY)
_YEAR = 365


@per_series
def _alike(data: SeriesArrays) -> dict[tuple[str, ...], Ints]:
    rows = defaultdict(list)
    for row, outcomes in enumerate(data.questions.outcomes):
        rows[outcomes].append(row)
    return {outcomes: np.array(rows[outcomes]) for outcomes in _RECURRING if outcomes in rows}


def _groups(data: SeriesArrays) -> Iterator[tuple[Ints, int]]:
    return ((rows, len(outcomes)) for outcomes, rows in _alike(data).items())


def uniform(data: SeriesArrays) -> Floats:
    return scores.uniform(data.questions.size, data.forecasts.probabilities.shape[1])


@per_series
def running_average(data: SeriesArrays) -> Floats:
    chances, questions = uniform(data), data.questions
    for rows, size in _groups(data):
        chances[rows, :size] = climatology.succession(
            questions.day[rows], questions.outcome[rows], size
        )
    return chances


def rain_history(data: SeriesArrays) -> tuple[Ints, Floats]:
    known = data.questions.outcome >= 0
    return data.questions.day[known], (data.questions.outcome[known] == 0).astype(float)


def rain_climatology(data: SeriesArrays, days: Ints) -> Floats:
    if monthly := data.series.rain.monthly:
        return climatology.monthly_chance(monthly, days)
    return climatology.rain_chance(*rain_history(data), days)


@per_series
def climatology_chances(data: SeriesArrays) -> Floats:
    """Climatology: by the time of year for rain, and by how often so far for the rest."""
    if data.series.kind is not Kind.RAIN:
        return running_average(data)
    wet = rain_climatology(data, data.questions.day)
    return np.column_stack([wet, 1 - wet])


def climatology_basis(data: SeriesArrays) -> str:
    rules, known = data.series.rules, int((data.questions.outcome >= 0).sum())
    if isinstance(rules, RainRules) and rules.monthly:
        return "Climatology rests on the twelve monthly values that you typed."
    provisional = ", so it is provisional" if rules.kind is Kind.RAIN and known < _YEAR else ""
    return f"Climatology rests on {show.count(known, rules.noun)} of history{provisional}."


@per_series
def _defensive(data: SeriesArrays) -> Floats | None:
    groups = [rows for rows, size in _groups(data) if size == 2]
    if not groups or len(groups) < len(_alike(data)):
        return None
    chances, questions = uniform(data), data.questions
    for rows in groups:
        outcome = questions.outcome[rows]
        first = defensive.defensive(
            questions.day[rows], np.where(outcome < 0, np.nan, outcome == 0)
        )
        chances[rows, :2] = np.column_stack([first, 1 - first])
    return chances


@per_series
def _corrected(data: SeriesArrays, name: str, which: Scored | None) -> Floats:
    record, chances = Record.of(data, name, which), uniform(data)
    chances[record.rows] = record.probabilities
    for rows, size in _groups(data):
        own = record.where(np.isin(record.rows, rows))
        said = own.probabilities[:, :size]
        chances[own.rows, :size] = corrected.corrected(own.days, said, own.outcome)
    return chances


@per_series
def _model(data: SeriesArrays) -> Floats | None:
    return scoreline_model.forecasts(data, climatology_chances(data))


@dataclass(frozen=True)
class Baseline:
    name: str
    lesson: str
    # From the series, and the forecaster and choice that it is set against. None: does not apply.
    chances: Callable[[SeriesArrays, str, Scored | None], Floats | None]
    offered_for: frozenset[Kind] = frozenset(Kind)  # in the window; reports give all that apply


BASELINES = {
    UNIFORM: Baseline(
        "50-50", "The same chance for every outcome: no commitment.", lambda data, *_: uniform(data)
    ),
    CLIMATOLOGY: Baseline(
        "climatology",
        "What is usual, from earlier days only.",
        lambda data, *_: climatology_chances(data),
    ),
    "running_average": Baseline(
        "running average",
        "The running average says how often it has happened so far. It gets the total right and "
        "tells no day from another.",
        lambda data, *_: running_average(data),
        frozenset({Kind.RAIN}),  # elsewhere it is climatology
    ),
    "defensive": Baseline(
        "defensive forecaster",
        "The defensive forecaster knows nothing and only cancels its past errors, yet no run of "
        "outcomes can make it look miscalibrated. Calibration alone is cheap: the skill is "
        "determination that comes true.",
        lambda data, *_: _defensive(data),
        frozenset({Kind.RAIN, Kind.GENERAL}),
    ),
    CORRECTED: Baseline(
        "corrected forecasts",
        "The corrected forecasts are the same ones less the bias that they showed on earlier days.",
        _corrected,
    ),
    "scoreline_model": Baseline(
        "scoreline model",
        "The scoreline model knows only earlier results. Beating it takes news that they lack.",
        lambda data, *_: _model(data),
        frozenset({Kind.MATCH}),
    ),
}
OPTIONAL = tuple(key for key in BASELINES if key not in (UNIFORM, CLIMATOLOGY))
