"""The scoreline model of a match series: as a baseline, and for a match to come."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import permutations

import numpy as np

from forecastdesk.estimators import ratings, scorelines
from forecastdesk.model.arrays import Floats, Ints, SeriesArrays
from forecastdesk.model.moments import from_day_number, from_micros
from forecastdesk.model.names import fold
from forecastdesk.model.records import Question
from forecastdesk.reconcile.pairing import are_variants
from forecastdesk.review.memo import per_series


@dataclass(frozen=True)
class Model:
    ratings: ratings.Ratings
    goals: Floats
    expected: Floats  # goals, as foreseen from earlier days
    weights: Floats  # fitted on everything, for matches to come

    def grids(self, gaps: Floats, neutral: bool) -> Floats:
        inputs = scorelines.features(gaps, np.full(len(gaps), neutral))
        return scorelines.grids(np.exp(inputs @ self.weights))


@per_series
def _goals_once(data: SeriesArrays) -> Floats:
    """A match that is held with a draw and without was played once."""
    matches, goals = data.questions, data.questions.goals.copy()
    scored = ~np.isnan(goals[:, 0])

    def match(row: int) -> Question:
        texts = {name: getattr(matches, name)[row] for name in ("home", "away", "competition")}
        when = from_day_number(int(matches.day[row])), from_micros(int(matches.cutoff[row]))
        outcomes, timed = matches.outcomes[row], bool(matches.timed[row])
        return Question(day=when[0], cutoff=when[1], outcomes=outcomes, timed=timed, **texts)

    candidates = defaultdict(list)
    days = matches.day[scored & matches.is_two_way]
    for row in np.flatnonzero(scored & np.isin(matches.day, days)).tolist():
        candidates[matches.day[row], fold(matches.home[row])].append(row)
    for rows in candidates.values():
        for row, other in permutations(rows, 2):
            if match(row).is_two_way and are_variants(data.series, match(other), match(row)):
                goals[row] = np.nan
    return goals


def scores_known(data: SeriesArrays) -> int:
    return int((~np.isnan(_goals_once(data)[:, 0])).sum())


@per_series
def fitted(data: SeriesArrays) -> Model | None:
    """None with too little history."""
    if scores_known(data) < scorelines.ENOUGH_HISTORY:
        return None
    matches, goals = data.questions, _goals_once(data)
    rated = ratings.rate(matches, goals)
    inputs = scorelines.features(rated.gaps, matches.neutral)
    known = ~np.isnan(goals[:, 0])
    expected = scorelines.expected_goals(matches.day, inputs, goals)
    return Model(rated, goals, expected, scorelines.fit(inputs[known], goals[known]))


@dataclass(frozen=True)
class Target:
    """The tagged matches that the model forecast, each before and after calibration."""

    rows: Ints
    before: Floats
    after: Floats


def target(data: SeriesArrays, model: Model, tag: str, strength: float | None) -> Target:
    rows = np.flatnonzero(data.questions.tagged(tag) & ~np.isnan(model.expected[:, 0]))
    before = scorelines.grids(model.expected[rows])
    after = scorelines.calibrated(data.questions.day[rows], before, model.goals[rows], strength)
    return Target(rows, before, after)


def forecasts(data: SeriesArrays, fallback: Floats) -> Floats | None:
    """1-X-2 for every match. The first ones, before the model has a history, get `fallback`."""
    model = fitted(data)
    if model is None:
        return None
    sides = scorelines.home_draw_away(scorelines.grids(model.expected))
    aids = data.series.aids
    if aids.target_tag:
        group = target(data, model, aids.target_tag, aids.target_strength)
        sides[group.rows] = scorelines.home_draw_away(group.after)
    advancing = np.column_stack([scorelines.going_through(sides), np.zeros(len(sides))])
    sides = np.where(data.questions.is_two_way[:, None], advancing, sides)[:, : fallback.shape[1]]
    return np.where(np.isnan(sides[:, :1]), fallback, sides)
