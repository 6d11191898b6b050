import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.isotonic import IsotonicRegression
from sklearn.metrics import brier_score_loss, confusion_matrix, roc_auc_score

from forecastdesk.scoring import calibration, discrimination, evidence, scores
from forecastdesk.scoring.evidence import Verdict
from tests.support import tampere_table

forecasts_and_outcomes = st.lists(
    st.tuples(st.integers(0, 20), st.booleans()), min_size=2, max_size=60
)


def as_arrays(pairs):
    return np.array([p / 20 for p, _ in pairs]), np.array([float(y) for _, y in pairs])


@pytest.mark.parametrize(
    ("forecast", "value"),
    [
        ((0.25, 0.75), 0.625),
        ((0.8, 0.15, 0.05), 0.665),
        ((0.7, 0.2, 0.1), 0.54),
        ((1 / 6,) * 6, 1 / 6),
    ],
)
def test_expected_determination(forecast, value):
    assert scores.expected_determination(np.array([forecast])) == pytest.approx([value])


def test_25_hits_in_100_realise_what_25_percent_expects():
    realised = scores.realised_determination(
        np.tile([0.25, 0.75], (100, 1)), np.repeat([0, 1], [25, 75])
    )
    assert realised.mean() == pytest.approx(0.625)


def test_the_variance_of_the_gap():
    assert scores.determination_variance(
        np.array([[0.25, 0.75, 0], [0.8, 0.15, 0.05]])
    ) == pytest.approx([0.046875, 0.073275])


def test_scores_of_a_drawn_match_beside_a_padded_yes_no_question():
    said, outcome, sizes = (
        np.array([[0.5, 0.3, 0.2], [0.7, 0.3, 0]]),
        np.array([1, 0]),
        np.array([3, 2]),
    )
    assert scores.brier(said, outcome) == pytest.approx([0.39, 0.09])
    assert scores.rps(said, outcome, sizes) == pytest.approx([0.145, 0.09])
    assert scores.points(said, outcome, sizes) == pytest.approx([1 / 3 - 0.39, 0.16])


def test_a_failed_certainty_is_infinite_and_not_clipped():
    assert scores.log_score(np.array([[0.0, 1.0], [0.5, 0.5]]), np.array([0, 0])).tolist() == [
        np.inf,
        np.log(2),
    ]


@given(
    st.lists(st.floats(0.01, 1), min_size=3, max_size=3),
    st.lists(st.floats(0.01, 1), min_size=3, max_size=3),
)
def test_on_average_neither_bluffing_nor_skipping_beats_honesty(belief, bluff):
    belief, bluff = (np.array(values) / sum(values) for values in (belief, bluff))
    honest, dishonest = (
        belief @ scores.points(np.tile(said, (3, 1)), np.arange(3), np.full(3, 3))
        for said in (belief, bluff)
    )
    assert honest >= max(dishonest, 0) - 1e-12


def test_tampere_gives_the_published_figures():
    fit = calibration.calibrate(*tampere_table())
    assert (fit.mcb, fit.dsc, fit.unc) == pytest.approx((0.025, 0.060, 0.179), abs=5e-4)
    assert scores.skill(fit.unc - fit.dsc + fit.mcb, fit.unc) == pytest.approx(0.194, abs=5e-4)
    assert discrimination.roc(fit.counts, fit.hits)[2] == pytest.approx(0.85672, abs=1e-5)


@given(forecasts_and_outcomes)
def test_corp_agrees_with_scikit_learn(pairs):
    chance, hit = as_arrays(pairs)
    fit = calibration.calibrate(chance, hit)
    assert fit.fitted == pytest.approx(IsotonicRegression().fit(chance, hit).predict(fit.said))
    assert fit.unc - fit.dsc + fit.mcb == pytest.approx(
        brier_score_loss(hit, chance, labels=[0, 1])
    )
    if 0 < hit.mean() < 1:
        assert discrimination.roc(fit.counts, fit.hits)[2] == pytest.approx(
            roc_auc_score(hit, chance)
        )


@given(forecasts_and_outcomes)
def test_the_contingency_table_agrees_with_scikit_learn(pairs):
    chance, hit = as_arrays(pairs)
    table = discrimination.Contingency.at(0.35, chance, hit)
    counts = confusion_matrix(hit, [p >= 7 for p, _ in pairs], labels=[0, 1]).ravel().tolist()
    assert counts == [table.correct_negatives, table.false_alarms, table.misses, table.hits]


def test_the_area_under_the_murphy_diagram_is_the_brier_score():
    pooled = calibration.pooled(*tampere_table())
    assert discrimination.murphy(
        *pooled, np.linspace(0.0005, 0.9995, 1000)
    ).mean() == pytest.approx(0.14448, abs=1e-5)
    tie = discrimination.murphy(np.array([0.3]), np.array([2]), np.array([1.0]), np.array([0.3]))
    assert tie == pytest.approx([2 * 0.3 * 0.7])


def test_the_band_of_one_value_is_the_binomial_range():
    _, low, high = calibration.consistency_band(np.array([0.5]), np.array([100]))
    assert (low[0], high[0]) == pytest.approx((0.42, 0.58), abs=0.011)


def test_the_band_pools_many_values_and_is_seeded():
    said, counts = np.linspace(0, 1, 2001), np.ones(2001, int)
    grid, low, high = calibration.consistency_band(said, counts)
    assert len(grid) == 201
    assert ((low <= grid) & (grid <= high))[10:-10].all()
    assert calibration.consistency_band(said, counts)[1].tolist() == low.tolist()


def test_the_worked_e_value():
    assert np.exp(
        evidence.log_e_value(np.array([0.21, -0.11, 0.16, 0.24, -0.39]))
    ) == pytest.approx(0.985969089)


def test_at_a_lead_the_e_value_is_the_mean_over_interleaved_days():
    gains = np.random.default_rng(1).uniform(-0.2, 0.3, 40)
    halves = [np.exp(evidence.log_e_value(gains[start::2])) for start in (0, 1)]
    assert np.exp(evidence.log_e_value(gains, np.arange(40), 1)) == pytest.approx(np.mean(halves))


def test_verdicts_go_both_ways_and_do_not_overflow():
    steady = np.full(100_000, 0.2)
    assert [evidence.verdict(gains) for gains in (steady, -steady, steady[:5], steady[:0])] == [
        *(Verdict.BETTER, Verdict.WORSE, Verdict.UNDECIDED, Verdict.UNDECIDED)
    ]


def test_the_chance_bound_for_thirty_groups_in_tampere():
    chance, hit = tampere_table()
    assert (chance - hit).sum() == pytest.approx(46.3)
    assert evidence.chance_bound((chance * (1 - chance)).sum(), 0.05 / 30) == pytest.approx(
        29.3, abs=0.05
    )


def test_a_club_needs_more_evidence():
    assert [evidence.club_threshold(members) for members in (2, 6)] == [40, 600]


def test_one_good_set_of_days_makes_nobody_better_who_is_behind():
    # 90% a day ahead for what happens every other day, against 50-50.
    gains, days = np.tile([0.25 - 0.01, 0.25 - 0.81], 60), np.arange(120)
    assert evidence.verdict(gains, days, lead=1) is evidence.Verdict.WORSE
    low, high = evidence.mean_interval(gains, days, lead=1)
    assert low < gains.mean() < high
