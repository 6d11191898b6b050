import numpy as np
import pytest

from forecastdesk.journal import setting_up
from forecastdesk.model.moments import DAY
from forecastdesk.model.records import Entry, Resolution
from forecastdesk.model.results import FinalScore
from forecastdesk.review.baselines import BASELINES
from forecastdesk.review.scorecard import Scorecard
from forecastdesk.review.selection import Selection
from tests.support import (
    TODAY,
    bring_in,
    imported,
    match_series,
    rain_entries,
    rain_series,
    settle,
    store,
)


def rain_year(journal):
    series, rng = rain_series(journal), np.random.default_rng(1)
    store(journal, series, rain_entries(series, rng.random(400), rng.random(400) < 0.3))
    return series


def league(journal):
    series, rng = (
        match_series(journal).with_aids(target_tag="cup", target_strength=1.0),
        np.random.default_rng(1),
    )
    matches = [
        Entry(
            series.question_on(
                TODAY - (n // 4 + 1) * DAY,
                home=f"H{n % 7}",
                away=f"A{n % 5}",
                tags=("cup",) * (n % 2),
            ),
            (imported("Me", rng.dirichlet([3, 2, 2]).tolist()),),
            Resolution(FinalScore(tuple(rng.poisson([1.6, 1.1]).tolist()))),
        )
        for n in range(400)
    ]
    store(journal, series, matches)
    return series


@pytest.mark.parametrize(
    ("make", "key"),
    [(rain_year, key) for key in ("climatology", "running_average", "defensive", "corrected")]
    + [(league, key) for key in ("climatology", "corrected", "scoreline_model")],
)
def test_a_changed_result_changes_no_forecast_up_to_its_own_day(journal, make, key):
    series = make(journal)
    before = journal.arrays(series.id)
    entry = journal.entries(series)[301]
    flipped = {"goals": (0, 7)} if make is league else {"outcome": 1 - entry.result.outcome}
    assert series.outcome_of(
        settle(journal, series, entry.question, **flipped)
    ) != series.outcome_of(entry)
    old, new = (
        BASELINES[key].chances(data, "Me", None) for data in (before, journal.arrays(series.id))
    )
    until_then = before.questions.day <= before.questions.day[301]
    assert np.array_equal(old[until_then], new[until_then])
    assert not np.array_equal(old, new)
    assert new.sum(axis=1) == pytest.approx(1)


def test_filters_narrow_what_is_scored_and_not_the_history(journal):
    data = journal.arrays(rain_year(journal).id)
    whole, recent = Scorecard(data, "Me"), Scorecard(data, "Me", Selection(since=TODAY - 11 * DAY))
    assert (
        recent.climatology.rival.probabilities.tolist()
        == whole.climatology.rival.probabilities[-10:].tolist()
    )


def test_typed_monthly_values_replace_the_history(journal):
    series = rain_year(journal)
    setting_up.save_series(
        journal, series.with_answer(monthly=tuple(month / 20 for month in range(1, 13)))
    )
    card = Scorecard(journal.arrays(series.id), "Me", Selection(since=TODAY - 10 * DAY))
    assert card.climatology.rival.probabilities[:2, 0].tolist() == [
        0.1,
        0.15,
    ]  # 28 February, 1 March


def test_the_model_needs_a_history(journal):
    plan = bring_in(journal, "date,home,away,1,X,2,score\n2026-01-17,A,B,50,30,20,1:0")
    assert Scorecard(journal.arrays(plan.series.id), "Me").against("scoreline_model") is None


def test_correcting_leaves_a_bookmaker_where_it_is(journal, shared):
    plan = bring_in(journal, (shared / "football/D1_2324.csv").read_bytes())
    corrected = Scorecard(journal.arrays(plan.series.id), "Bet365").against("corrected")
    assert corrected.rival.brier.mean() == pytest.approx(0.2796, abs=1e-3)
