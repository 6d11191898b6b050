"""A chance for each scoreline from the rating gap, and the tips that follow.

A grid holds one chance per scoreline, home goals first; the last row and column take the rest.
"""

from dataclasses import dataclass

import numpy as np

from forecastdesk.estimators.fitting import newton, refit_spans
from forecastdesk.model.answers import Pool
from forecastdesk.model.arrays import Bools, Floats, Ints
from forecastdesk.model.beliefs import Goals

SIZE = 9
ENOUGH_HISTORY = 100
ENOUGH_TARGETS = 30
SAMPLES, SAMPLE_SIZE = 1000, 100

_GOALS = np.arange(SIZE)
_FACTORIALS = np.cumprod(np.maximum(_GOALS, 1))
_THROUGH = np.array([0.5, 0.5])  # the chances of each side after a level score
_MARGINS = _GOALS[:, None] - _GOALS
_PENALTY = np.diag([0.01, 1.0, 5.0])
_MOST_EXPECTED_GOALS = 30.0


def features(gaps: Floats, neutral: Bools) -> Floats:
    return np.column_stack([np.ones(len(gaps)), gaps / 400, neutral])


def fit(inputs: Floats, goals: Floats, start: Floats | None = None) -> Floats:
    """Two Poisson regressions: a column of weights for the home side's goals, and one for away."""

    def regress(scored: Floats, first: Floats) -> Floats:
        def slopes(weights: Floats) -> tuple[Floats, Floats]:
            expected = np.exp(inputs @ weights)
            gradient = inputs.T @ (expected - scored) + _PENALTY @ weights
            return gradient, (inputs.T * expected) @ inputs + _PENALTY

        return newton(slopes, first)

    start = np.zeros((3, 2)) if start is None else start
    return np.column_stack([regress(goals[:, side], start[:, side]) for side in (0, 1)])


def expected_goals(days: Ints, inputs: Floats, goals: Floats) -> Floats:
    """For each match, from fits on earlier days; NaN until there is enough history."""
    known = ~np.isnan(goals[:, 0])
    expected, weights = np.full(goals.shape, np.nan), None
    for span in refit_spans(days, known, ENOUGH_HISTORY):
        earlier = np.flatnonzero(known[: span.start])
        weights = fit(inputs[earlier], goals[earlier], weights)
        expected[span] = np.exp(inputs[span] @ weights)
    return expected


def grids(expected: Floats) -> Floats:
    rates = np.minimum(expected, _MOST_EXPECTED_GOALS)[:, :, None]
    chances = np.exp(-rates) * rates**_GOALS / _FACTORIALS
    chances[:, :, -1] = np.maximum(1 - chances[:, :, :-1].sum(axis=2), 0)
    return np.asarray(chances[:, 0, :, None] * chances[:, 1, None, :])


def home_draw_away(grid: Floats) -> Floats:
    sides = np.stack([_MARGINS > 0, _MARGINS == 0, _MARGINS < 0]).astype(float)
    return np.asarray(np.tensordot(grid, sides, ((-2, -1), (1, 2))))


def surprises(grid: Floats, goals: Floats) -> Floats:
    """Seen less predicted, for each match and scoreline."""
    seen = np.zeros(grid.shape)
    home, away = np.minimum(goals, SIZE - 1).astype(int).T
    seen[np.arange(len(goals)), home, away] = 1
    return seen - grid


@dataclass(frozen=True)
class Shifts:
    by_scoreline: Floats
    usual_strength: float

    @classmethod
    def of(cls, surprise: Floats) -> "Shifts":
        """The mean surprise, and how much of it is not noise: max(0, 1 − Σ se² / Σ shift²)."""
        shifts = surprise.mean(axis=0)
        noise = surprise.var(axis=0, ddof=1).sum() / len(surprise)
        signal = float((shifts**2).sum())
        return cls(shifts, max(0.0, 1 - noise / signal) if signal else 0.0)

    def strength(self, chosen: float | None) -> float:
        return self.usual_strength if chosen is None else chosen

    def applied(self, grid: Floats, strength: float | None) -> Floats:
        moved = np.maximum(grid + self.strength(strength) * self.by_scoreline, 0)
        return np.asarray(moved / moved.sum(axis=(-2, -1), keepdims=True))


def sampled_shifts(surprise: Floats) -> Floats:
    """One scoreline's shift in each of 1,000 seeded samples of 100 matches."""
    picks = np.random.default_rng(0).integers(len(surprise), size=(SAMPLES, SAMPLE_SIZE))
    return np.asarray(surprise[picks].mean(axis=1))


def calibrated(days: Ints, grid: Floats, goals: Floats, strength: float | None) -> Floats:
    """A target group's grids, each shifted by what the group showed on earlier days."""
    known = ~np.isnan(goals[:, 0])
    surprise, result = surprises(grid[known], goals[known]), grid.copy()
    for span in refit_spans(days, known, ENOUGH_TARGETS):
        result[span] = Shifts.of(surprise[: known[: span.start].sum()]).applied(
            grid[span], strength
        )
    return result


def is_exact(tips: Floats, goals: Floats) -> Bools:
    return np.asarray((tips == goals).all(axis=-1))


def pool_points(
    tips: Floats,
    goals: Floats,
    pool: Pool,
    winner: Floats,
    *,
    picked_right: Bools | bool = False,
) -> Floats:
    """The largest award that applies. Both end in an axis of home and away goals.

    `winner` is 1, 0 or −1 for home, draw or away, which the goals may not say.
    A tip without a score has the tendency if it `picked_right`.
    """
    tipped, actual = tips[..., 0] - tips[..., 1], goals[..., 0] - goals[..., 1]
    has_the_tendency = np.where(np.isnan(tipped), picked_right, np.sign(tipped) == winner)
    hits = [is_exact(tips, goals), tipped == actual, has_the_tendency]
    awards = pool.exact, pool.difference, pool.tendency
    earned = [award * hit for award, hit in zip(awards, hits, strict=True)]
    return np.asarray(np.max(earned, axis=0), float)


def expected_points(grid: Floats, pool: Pool, has_draws: Bools | bool = True) -> Floats:
    """What each scoreline, as a tip, earns on average."""
    scores = np.indices((SIZE, SIZE)).reshape(2, -1).T.astype(float)
    flat, margins = grid.reshape(-1, SIZE * SIZE), np.sign(scores[:, [0]] - scores[:, [1]])

    def worth(after_a_level_score: int) -> Floats:
        winner = np.where(margins == 0, after_a_level_score, margins)
        return (flat @ pool_points(scores, scores[:, None], pool, winner)).reshape(grid.shape)

    either_way = _THROUGH[0] * worth(1) + _THROUGH[1] * worth(-1)
    return np.asarray(np.where(np.asarray(has_draws)[..., None, None], worth(0), either_way))


def best_tip(grid: Floats, pool: Pool, *, has_draws: bool = True) -> tuple[Goals, float]:
    home, away = best_tips(grid[None], pool, np.array([has_draws]))[0].tolist()
    return (home, away), float(expected_points(grid, pool, has_draws)[home, away])


def best_tips(grids: Floats, pool: Pool, have_draws: Bools) -> Ints:
    worth = expected_points(grids, pool, have_draws)
    return np.column_stack(np.divmod(worth.reshape(len(grids), -1).argmax(axis=1), SIZE))


def going_through(sides: Floats) -> Floats:
    """From home, draw and away. Where someone must go through, a draw goes either way."""
    return np.asarray(sides[..., [0, 2]] + sides[..., [1]] * _THROUGH)
