from datetime import date

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from scipy.optimize import minimize
from scipy.special import log_softmax
from scipy.stats import skellam

from forecastdesk.estimators import climatology, corrected, defensive, fitting, scorelines
from forecastdesk.estimators.bayes import Beta, posterior
from forecastdesk.model import odds
from forecastdesk.model.answers import Pool
from forecastdesk.model.errors import InputError
from forecastdesk.model.kinds import Kind, new_series
from forecastdesk.model.moments import day_number, from_day_number
from forecastdesk.model.records import HOME_AWAY
from forecastdesk.text.beliefs import belief_over


def test_seasonal_chances_is_the_formula_written_out():
    rng = np.random.default_rng(3)
    days = np.sort(rng.choice(1500, 400, replace=False)) + day_number(date(2019, 1, 1))
    wet = (rng.random(400) < 0.3).astype(float)
    slot = np.array([from_day_number(day).timetuple().tm_yday for day in days])

    def by_hand(at):
        apart = np.abs(slot[:at] - slot[at])
        weight = np.exp(-0.5 * (np.minimum(apart, 365.25 - apart) / 20) ** 2)
        return (weight @ wet[:at] + 30 * (wet[:at].sum() + 1) / (at + 2)) / (weight.sum() + 30)

    assert climatology.rain_chance(days, wet, days) == pytest.approx(
        [by_hand(at) for at in range(400)]
    )


def test_succession_counts_earlier_days_only():
    chances = climatology.succession(np.array([1, 1, 2, 3]), np.array([0, 0, -1, 2]), 3)
    assert chances[:, 0] == pytest.approx([1 / 3, 1 / 3, 3 / 5, 3 / 5])


@pytest.mark.parametrize(
    ("prices", "chances"),
    [
        ((2.6, 2.4, 4.3), (0.372994, 0.404779, 0.222227)),
        ((1.2, 7, 15), (0.813950, 0.130493, 0.055558)),
    ],
)
def test_shin(prices, chances):
    assert odds.shin(prices) == pytest.approx(chances, abs=1e-6)


def test_odds_without_a_margin_are_only_normalised():
    assert odds.shin((2.1, 4.2, 4.2)) == pytest.approx((0.5, 0.25, 0.25))


MATCH = new_series(Kind.MATCH, "S", "UTC").question_on(date(2026, 1, 1), home="A", away="B")


def test_a_quarter_typed_for_a_favourite_is_odds():
    tennis = replace(MATCH, outcomes=HOME_AWAY)
    assert belief_over(tennis, ["1/4", "4/1"]).probabilities == pytest.approx((0.8, 0.2))
    with pytest.raises(InputError, match="is odds"):
        belief_over(tennis, ["1/4"])


def test_a_match_row_tells_odds_from_chances_and_from_slips():
    assert belief_over(MATCH, ["2.6", "2.4", "4.3"]).odds == (2.6, 2.4, 4.3)
    assert belief_over(MATCH, ["2", "3", "95"]).odds is None
    with pytest.raises(InputError, match="130%"):
        belief_over(MATCH, ["60", "40", "30"])


@pytest.mark.parametrize(("prior", "after"), [(0.15, 0.1853), (0.05, 0.0635), (0.75, 0.7945)])
def test_bayes(prior, after):
    assert posterior((prior, 1 - prior), (0.58, 0.45))[0] == pytest.approx(after, abs=5e-5)


def test_impossible_evidence_is_refused():
    with pytest.raises(InputError):
        posterior((1, 0), (0, 0.5))


@pytest.mark.parametrize(
    ("hits", "trials", "chance"),
    [(6, 10, 0.5833), (60, 100, 0.5980), (7, 11, 0.6154), (61, 101, 0.6019)],
)
def test_laplace(hits, trials, chance):
    assert Beta.from_count(hits, trials).mean == pytest.approx(chance, abs=5e-5)


def test_the_evidence_that_a_range_stands_for():
    belief = Beta.from_range(0.3, 0.43)
    assert (belief.a, belief.b) == pytest.approx((32.65, 56.96), abs=0.01)


@given(st.integers(1, 97), st.integers(1, 98))
def test_any_range_has_its_distribution(low, width):
    low, high = low / 100, min(low + width, 99) / 100
    assert Beta.from_range(low, high).likely_range() == pytest.approx((low, high), abs=1e-3)


def test_the_worked_defensive_forecasts():
    outcomes = np.array([1.0, 0, 0, 1, 1, 0, 1, 1])
    assert defensive.defensive(np.arange(8), outcomes).tolist() == [1, 1, 0, 0, 0, 1, 0, 0.5]


@given(
    st.lists(st.sampled_from([0, 1, "hurt"]), min_size=1, max_size=120) | st.just(["hurt"] * 300)
)
def test_the_defensive_forecaster_keeps_its_two_bounds(moves):
    outcomes = []
    for move in moves:
        next_one = defensive.defensive(np.arange(len(outcomes) + 1), np.array([*outcomes, np.nan]))[
            -1
        ]
        outcomes.append(float(next_one < 0.5) if move == "hurt" else float(move))
    happened, count = np.array(outcomes), len(moves)
    said = defensive.defensive(np.arange(count), happened)
    assert (happened - said).sum() ** 2 + (said * (happened - said)).sum() ** 2 <= 2 * count + 1e-9
    assert ((happened - said) ** 2).sum() <= count * happened.var() + 4 * np.sqrt(count)


def test_the_correction_is_the_minimum_of_its_loss():
    rng = np.random.default_rng(2)
    said, outcome = rng.dirichlet([0.4, 0.4, 0.4], 300), rng.integers(3, size=300)

    def loss(bias):
        logs = log_softmax((1 + bias[0]) * np.log(np.maximum(said, 0.02)) + bias[1:], axis=1)
        return -logs[np.arange(300), outcome].sum() + 5 * bias @ bias

    assert corrected.fit(said, outcome) == pytest.approx(minimize(loss, np.zeros(4)).x, abs=1e-4)


def test_refits_come_after_twenty_or_five_percent():
    starts = [span.start for span in fitting.refit_spans(np.arange(470), np.ones(470, bool))]
    assert starts == [*range(20, 421, 20), 441, 464]


def test_scorelines_sum_to_the_skellam_distribution():
    [grid] = scorelines.grids(np.array([[1.6, 1.1]]))
    margin = skellam(1.6, 1.1)
    assert scorelines.home_draw_away(grid) == pytest.approx(
        [margin.sf(0), margin.pmf(0), margin.cdf(-1)], abs=1e-6
    )


def test_the_regression_finds_the_rates_that_made_the_goals():
    rng = np.random.default_rng(4)
    inputs = scorelines.features(rng.normal(0, 200, 20_000), rng.random(20_000) < 0.3)
    truth = np.array([[0.4, 0.1], [0.8, -0.7], [-0.1, 0.1]])
    assert scorelines.fit(
        inputs, rng.poisson(np.exp(inputs @ truth)).astype(float)
    ) == pytest.approx(truth, abs=0.04)


def test_pool_points():
    tips = np.array([[2, 1], [3, 2], [2, 0], [1, 1], [np.nan, np.nan]])
    assert scorelines.pool_points(tips, np.array([2.0, 1]), Pool(), 1).tolist() == [4, 3, 2, 0, 0]


def test_the_best_tip_need_not_be_the_likeliest_score():
    grid = np.zeros((scorelines.SIZE,) * 2)
    grid[1, 1], grid[1, 0], grid[2, 1] = 0.4, 0.35, 0.25
    assert scorelines.best_tip(grid, Pool()) == ((1, 0), pytest.approx(0.35 * 4 + 0.25 * 3))


def test_noise_is_shrunk_away_and_a_real_shift_is_kept():
    rng = np.random.default_rng(5)
    grids = scorelines.grids(np.tile([1.5, 1.2], (2000, 1)))
    fair, tight = (
        scorelines.Shifts.of(scorelines.surprises(grids, rng.poisson(rates, (2000, 2))))
        for rates in ([1.5, 1.2], [0.7, 0.5])
    )
    assert fair.usual_strength < 0.5 < 0.95 < tight.usual_strength
    assert tight.applied(grids[0], None)[0, 0] == pytest.approx(np.exp(-1.2), abs=0.03)


def test_a_right_difference_never_earns_less_than_a_right_winner():
    tip, score = np.array([2.0, 1]), np.array([3.0, 2])
    assert scorelines.pool_points(tip, score, Pool(3, 0, 1), 1) == 1
