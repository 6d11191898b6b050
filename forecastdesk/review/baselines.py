"""The rivals that are computed by rule. Each gives probabilities for every question of a series."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date

import numpy as np

from forecastdesk.estimators import corrected, defensive, persistence
from forecastdesk.model.arrays import Floats, Ints, SeriesArrays, last_known_day
from forecastdesk.model.choice import Scored
from forecastdesk.model.moments import day_number
from forecastdesk.model.results import is_decided, is_two_way
from forecastdesk.review import scoreline_model, usual
from forecastdesk.review.memo import per_series
from forecastdesk.review.record import Record
from forecastdesk.review.subjects import subject_of
from forecastdesk.review.words import capital
from forecastdesk.text import show

UNIFORM, CLIMATOLOGY, CORRECTED = "uniform", "climatology", "corrected"


def uniform_name(sizes: Ints) -> str:
    return "50-50" if is_two_way(sizes).all() else "equal chances"


def climatology_chances(data: SeriesArrays) -> Floats:
    return subject_of(data.series).climatology(data)


def history_length(data: SeriesArrays, scored: Ints | None = None) -> int:
    """Only questions of a kind teach a base rate. This is the longest, of the kinds `scored`."""
    kinds = list(usual.alike(data).values())
    if scored is not None and len(scored):
        kinds = [rows for rows in kinds if np.isin(scored, rows).any()]
    return max((int(data.questions.has_outcome[rows].sum()) for rows in kinds), default=0)


def climatology_basis(data: SeriesArrays) -> str:
    if data.series.typed_climatology:
        return "Climatology rests on the twelve monthly values that you typed."
    known = history_length(data)
    name = capital(subject_of(data.series).usual_name)
    history = f"{name} rests on {show.count(known, data.series.noun)} of history"
    is_provisional = known < subject_of(data.series).full_history
    return f"{history}, so it is provisional." if is_provisional else f"{history}."


def usual_in_words(data: SeriesArrays, day: date) -> str:
    """For a subject that has seasons."""
    [chance] = usual.seasonal_chances(data, np.array([day_number(day)]))
    return f"Usual for {show.day_of_year(day)}: {show.percent(chance)}. {climatology_basis(data)}"


@per_series
def _defensive(data: SeriesArrays) -> Floats | None:
    groups = [rows for rows, size in usual.groups_alike(data) if is_two_way(size)]
    if not groups or len(groups) < len(usual.alike(data)):
        return None
    chances, questions = usual.uniform(data), data.questions
    for rows in groups:
        outcome = questions.outcome[rows]
        first = defensive.defensive(
            questions.day[rows], np.where(is_decided(outcome), outcome == 0, np.nan)
        )
        chances[rows, :2] = np.column_stack([first, 1 - first])
    return chances


def corrected_together(record: Record) -> Iterator[tuple[Record, int]]:
    """The forecasts that teach one bias, with their number of outcomes."""
    for rows, size in usual.groups_alike(record.data):
        yield record.where(np.isin(record.rows, rows)), size


@per_series
def _corrected(data: SeriesArrays, name: str, which: Scored | None) -> Floats:
    record, chances = Record.of(data, name, which), usual.uniform(data)
    chances[record.rows] = record.probabilities
    for own, size in corrected_together(record):
        said = own.probabilities[:, :size]
        chances[own.rows, :size] = corrected.corrected(own.days, said, own.outcome)
    return chances


@per_series
def _persistence(data: SeriesArrays, name: str, which: Scored | None) -> Floats | None:
    if not data.series.schedule.leads_overlap:
        return None
    record, questions = Record.of(data, name, which), data.questions
    leads = np.zeros(len(questions))
    leads[record.rows] = record.leads
    last = last_known_day(data.series, questions.day, leads)
    chance = persistence.chances(*usual.event_history(data), questions.day, last)
    return np.column_stack([chance, 1 - chance])


@per_series
def _model(data: SeriesArrays) -> Floats | None:
    return scoreline_model.forecasts(data, climatology_chances(data))


@dataclass(frozen=True)
class Baseline:
    name: str
    lesson: str
    # From the series, and the forecaster and choice that it is set against. None: does not apply.
    chances: Callable[[SeriesArrays, str, Scored | None], Floats | None]


BASELINES = {
    UNIFORM: Baseline(
        "50-50",
        "The same chance for every outcome: no commitment.",
        lambda data, *_: usual.uniform(data),
    ),
    CLIMATOLOGY: Baseline(
        "climatology",
        "What is usual, from earlier days only.",
        lambda data, *_: climatology_chances(data),
    ),
    "persistence": Baseline(
        "persistence",
        "Persistence knows only the day before the forecast, and what has followed such a day.",
        _persistence,
    ),
    "running_average": Baseline(
        "running average",
        "The running average says how often it has happened so far. It gets the total right and "
        "tells no day from another.",
        lambda data, *_: usual.running_average(data),
    ),
    "defensive": Baseline(
        "defensive forecaster",
        "The defensive forecaster knows nothing and only cancels its past errors, yet no run of "
        "outcomes can make it look miscalibrated. Calibration alone is cheap: the skill is "
        "determination that comes true.",
        lambda data, *_: _defensive(data),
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
    ),
}
OPTIONAL = tuple(key for key in BASELINES if key not in (UNIFORM, CLIMATOLOGY))
