"""What a page says in one place agrees with what it says in another."""

import re
from datetime import date, timedelta

import numpy as np

from forecastdesk.estimators import scorelines
from forecastdesk.journal import forecasting
from forecastdesk.model.answers import Pool
from forecastdesk.model.kinds import Kind
from forecastdesk.review import baselines, number_sentences, sentences
from forecastdesk.review.club import round_result
from forecastdesk.review.figures import aids
from forecastdesk.review.record import overlap
from forecastdesk.review.scorecard import Scorecard
from forecastdesk.review.selection import Selection
from forecastdesk.review.sentences import nothing_yet
from forecastdesk.review.wishes import Offers
from forecastdesk.text import typed
from tests.support import TODAY, bring_in, general_series, match_series, rain_series, say, settle


def card_of(journal, series):
    return Scorecard(journal.arrays(series.id), "Me")


def test_a_mean_that_a_few_downpours_pull_down_is_not_called_beyond_chance(journal):
    rows = [f"{TODAY - timedelta(back)},1,{15 * (back % 6 == 0)}" for back in range(2, 82)]
    plan = bring_in(journal, "\n".join(["date,estimate,actual", *rows]), kind=Kind.NUMBER)
    lean = number_sentences.headlines(card_of(journal, plan.series))[1]
    assert "too low" in str(lean)
    assert "though most guesses run high" in str(lean)


def test_revisions_wait_for_their_due_date_like_the_verdict(journal, clock):
    series = general_series(journal)
    question = series.question_on(TODAY + timedelta(200), title="It arrives")
    forecasting.record_forecast(journal, series, question, typed.yes_no_belief("30-40"))
    clock.advance(days=1)
    say(journal, series, question, 0.9)
    settle(journal, series, question, 0)
    assert aids.ranges_held(card_of(journal, series)).startswith("Type a range")
    clock.advance(days=200)
    assert "inside 0 of 1 range" in aids.ranges_held(card_of(journal, series))


def test_members_who_are_level_are_both_the_best_of_the_round(journal):
    rows = ["A,B,Anna,40,20,40", "C,D,Anna,60,20,20", "A,B,Ben,50,10,40", "C,D,Ben,50,20,30"]
    lines = ["date,score,home,away,forecaster,1,X,2", *(f"2026-03-01,1:0,{row}" for row in rows)]
    series = bring_in(journal, "\n".join(lines)).series
    assert "Best this time: Anna and Ben" in round_result.as_text(journal.arrays(series.id))


def test_the_last_30_days_are_thirty_and_end_today(journal):
    periods = Offers.of(card_of(journal, rain_series(journal))).periods
    assert periods["Last 30 days"] == (date(2026, 2, 9), TODAY)


def test_a_tip_is_worth_half_the_tendency_of_a_level_score_where_someone_goes_through():
    grid = np.zeros((scorelines.SIZE, scorelines.SIZE))
    grid[1, 1] = 1
    assert scorelines.expected_points(grid, Pool(tendency=2))[1, 0] == 0
    assert scorelines.expected_points(grid, Pool(tendency=2), False)[1, 0] == 1


def test_named_outcomes_are_no_history_for_the_base_rate(journal):
    table = "date,question,outcomes,outcome\n2026-03-01,Who,A|B|C,A\n2026-03-01,Will it,,yes"
    assert baselines.history_length(journal.arrays(bring_in(journal, table).series.id)) == 1


def test_matches_do_not_overlap_at_any_lead(journal):
    data = journal.arrays(match_series(journal).id)
    assert overlap(data, np.arange(1), 3) == 0


def test_a_filter_that_leaves_no_estimate_is_named_as_the_reason(journal):
    plan = bring_in(journal, "date,estimate,actual\n2026-03-01,4,5", kind=Kind.NUMBER)
    card = Scorecard(journal.arrays(plan.series.id), "Me", Selection(since=TODAY))
    assert nothing_yet(card) == "Nothing is scored under these filters."


def test_the_calibrations_totals_are_of_one_sort_of_question(journal):
    rows = [
        "2026-03-01,A,,20|80,no",
        "2026-03-01,B,,30|70,yes",
        "2026-03-01,C,X|Y|Z,50|30|20,X",
        "2026-03-01,D,X|Y|Z,50|30|20,Y",
    ]
    series = bring_in(journal, "\n".join(["date,question,outcomes,chances,outcome", *rows])).series
    assert re.search(r"0\.5 .+ expected, 1 came", sentences.calibration(card_of(journal, series)))
