"""A station's scores: baselines, rivals at equal lead, and the tables."""

import numpy as np
import pytest

from forecastdesk.estimators import persistence, usual_numbers
from forecastdesk.model.amounts import Amount
from forecastdesk.model.beliefs import Chances, Estimate
from forecastdesk.model.moments import DAY
from forecastdesk.model.records import Entry, Forecast, Origin, Reading
from forecastdesk.review import numbers, score_table, summary
from forecastdesk.review.figures import estimates
from forecastdesk.review.scorecard import Scorecard
from forecastdesk.review.selection import Selection
from forecastdesk.review.wishes import Wishes
from forecastdesk.scoring import evidence, intervals
from tests.stations import garden
from tests.support import TODAY, store, utc


def day_of(series, back, value, *said):
    """`said` are a name, a lead and a belief each."""
    day, entered = TODAY - back * DAY, utc("2026-01-01")
    forecasts = [
        Forecast(forecaster=who, lead=lead, belief=belief, entered_at=entered, origin=Origin.FILE)
        for who, lead, belief in said
    ]
    reading = Reading(day, day, Amount(value), Origin.FILE, element=series.tie.element)
    return Entry(series.question_on(day), tuple(forecasts), reading=reading)


def test_persistence_of_an_event_by_hand():
    days, wet = np.array([0, 1, 2, 3, 4, 6]), np.array([1.0, 1, 0, 1, 1, 1])
    wanted = np.array([5, 3, 6, 6])
    # After a wet day: wet, dry, wet. After a dry one: nothing yet. Day 5 is unknown. At two days.
    expected = [3 / 5, 1 / 2, 5 / 7, 2 / 4]
    assert persistence.chances(days, wet, wanted, np.array([4, 2, 5, 4])).tolist() == pytest.approx(
        expected
    )


@pytest.mark.parametrize("name", ["High", "Frost"])
def test_a_later_reading_changes_no_earlier_baseline(journal, name):
    series, rng = garden(journal)[name], np.random.default_rng(3)
    belief = Estimate(0) if name == "High" else Chances((0.5, 0.5))
    days = [
        day_of(series, back, round(rng.normal(), 1), ("Me", back % 3, belief))
        for back in range(400, 1, -1)
    ]

    def baseline_values(data):
        card = Scorecard(data, "Me")
        if name == "Frost":
            return [
                card.against(key).rival.probabilities[:, 0]
                for key in ("climatology", "persistence")
            ]
        return [
            each.rival.quantiles[:, 1]
            for each in numbers.baselines(card, numbers.estimates_of(card)).values()
        ]

    before = baseline_values(store(journal, series, days))
    flipped = [
        day_of(series, back, -9.0 if days[-back + 1].reading.amount.value >= 0 else 9.0)
        for back in range(21, 1, -1)
    ]
    for old, new in zip(before, baseline_values(store(journal, series, flipped)), strict=True):
        assert old[:-19].tolist() == new[:-19].tolist()
        assert old[-19:].tolist() != new[-19:].tolist()


def test_number_climatology_is_numpys_quantile():
    rng, days = np.random.default_rng(1), np.arange(1500)
    values, day = rng.normal(size=1500), 1400
    of_year = (
        days.astype("datetime64[D]") - days.astype("datetime64[D]").astype("datetime64[Y]")
    ).astype(int)
    near = values[(np.abs(of_year - of_year[day]) <= 15) & (days < day)]
    [found] = usual_numbers.by_time_of_year(days, values, np.array([day]), intervals.LEVELS)
    assert found.tolist() == pytest.approx(np.quantile(near, [0.1, 0.5, 0.9]).tolist())


@pytest.fixture
def rivals(journal):
    high = garden(journal, rivals=("Office", "App"))["High"]
    mine = [("Me", 1, Estimate(11, (10, 12))), ("Me", 3, Estimate(14))]
    days = [
        day_of(
            high,
            6,
            10,
            *mine,
            ("Office", 1, Estimate(12)),
            ("Office", 0, Estimate(10)),
            ("App", 3, Estimate(5)),
        ),
        day_of(high, 5, 13, *mine, ("Office", 3, Estimate(13))),
    ]
    return Wishes().scorecard(store(journal, high, days))


def test_the_table_compares_on_shared_days_at_equal_lead(rivals):
    rows = {row[0]: row[1:] for row in score_table.of_numbers(rivals).rows}
    assert rows["Me"][:4] == [2, 1.5, -0.5, 0.5]
    assert rows["Office"] == [2, 0, 0, None, 2, pytest.approx(1), pytest.approx(1), "level", "miss"]
    assert rows["App"][4:7] == [1, pytest.approx(5), pytest.approx(4)]
    at_three = Scorecard(rivals.data, "Me", Selection(choice=3))
    assert [row[5:8] for row in score_table.of_numbers(at_three).rows if row[0] == "App"] == [
        [1, pytest.approx(5), pytest.approx(4)]
    ]


def test_the_miss_by_lead_is_on_the_days_that_all_share_and_can_be_exported(rivals):
    rows = score_table.values_of(estimates.by_lead(rivals))
    assert [row[1:] for row in rows if row[0] in ("you", "Office")] == [
        [1, 1],
        [3, 1],
        [1, 2],
        [3, 0],
    ]


@pytest.mark.parametrize(("days", "is_shown"), [(29, False), (30, True)])
def test_no_skill_is_printed_under_a_month_of_history(journal, days, is_shown):
    frost = garden(journal)["Frost"]
    data = store(
        journal,
        frost,
        [day_of(frost, 2 + back, 5, ("Me", 1, Chances((0.9, 0.1)))) for back in range(days)],
    )
    assert ("Skill over climatology: −" in summary.as_text(data, Selection())) == is_shown
    assert (score_table.of_chances(Scorecard(data, "Me")).rows[0][3] is not None) == is_shown


def test_equal_pairs_looked_at_daily_seldom_get_a_verdict():
    rng, told = np.random.default_rng(11), 0
    bets, weights = evidence._BETS[:, None], np.exp(evidence._LOG_WEIGHTS)
    for pair in range(2000):
        reach, truth = np.array([-1, 0, 1]) * 2.5 * (pair % 2), rng.normal(0, 5, 365)
        own, rival = ((truth + rng.normal(0, 2, 365))[:, None] + reach for _ in range(2))
        gains = intervals.scaled_gains(own, rival, truth, np.full(365, pair % 2 == 0))
        daily = [weights @ np.cumprod(1 + bets * side * gains, axis=1) for side in (1, -1)]
        told += max(map(np.max, daily)) >= evidence.THRESHOLD
    assert np.log(daily[0][-1]) == pytest.approx(evidence.log_e_value(gains))
    assert told <= 100
