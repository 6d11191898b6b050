"""Findings, progress and hindsight say only what the record bears."""

from datetime import date, timedelta

import numpy as np
import pytest

from forecastdesk.model.beliefs import Chances
from forecastdesk.model.moments import DAY
from forecastdesk.review import findings, hindsight, sentences
from forecastdesk.review.figures import expert, progress, seasons
from forecastdesk.review.listing import Query, wanted
from forecastdesk.review.scorecard import Scorecard
from forecastdesk.scoring import change
from tests.support import TODAY, bring_in, general_series, say, settle


def card_of(journal):
    return Scorecard(journal.arrays(journal.series_named("S").id), "Me")


def predictions(journal, rows, first=date(2024, 1, 1)):
    lines = [f"Q{n},{first + n * DAY},{row}" for n, row in enumerate(rows)]
    bring_in(journal, "\n".join(["Question,Due,Probability,Outcome,Tags,Reasoning", *lines]))
    return card_of(journal)


def test_one_three_way_question_changes_no_finding(journal):
    before = predictions(journal, ["80,yes", "80,no"] * 100)
    bring_in(journal, "Question,Due,Outcomes,Chances,Outcome\nWho,2025-01-01,A|B|C,50|30|20,A")
    [finding] = findings.findings(card_of(journal))
    assert finding == findings.findings(before)[0]
    assert "less often than you say: 160 yeses expected, 100 came" in finding.sentence
    assert len(finding.ids) == 200


def test_early_yeses_wait_for_their_date(journal, clock):
    card = predictions(journal, ["30,yes"] * 40, date(2026, 6, 1))
    assert (len(card.record), card.uniform.verdict, findings.findings(card)) == (
        40,
        "undecided",
        [],
    )
    assert "in no verdict until then: 40 questions" in sentences.verdict(card)
    clock.set("2026-08-01")
    assert card_of(journal).uniform.verdict == "worse"


def test_95_percent_is_not_counted_as_certain(journal):
    [bars] = expert.sharpness(predictions(journal, ["95,yes", "99,yes", "100,yes", "1,no"])).layers
    assert dict(zip(bars.x[bars.y > 0].round(2), bars.y[bars.y > 0], strict=True)) == {
        0.05: 1,
        0.95: 2,
        1: 1,
    }


@pytest.mark.parametrize("search", ["Anna’s", "anna's"])
def test_search_takes_either_apostrophe(journal, search):
    bring_in(journal, "Question,Due\nAnna’s cake rises,2026-01-01\nAnna's bus is late,2026-01-02")
    assert wanted(card_of(journal).data, Query(search)).tolist() == [True, True]


def test_few_who_do_not_change_are_told_that_they_did():
    pick = np.random.default_rng(1)
    said = pick.beta(1, 1.5, (2000, 4, 365))
    points = 0.25 - (said - (pick.random(said.shape) < said)) ** 2
    told = [any(change.direction(*years[at : at + 2]) for at in range(3)) for years in points]
    assert 0 < np.mean(told) <= 0.05


def test_the_interval_of_skill_holds_nine_times_in_ten():
    pick = np.random.default_rng(2)
    said = pick.random((1000, 200))
    own = (said - (pick.random(said.shape) < said)) ** 2
    limits = np.array([change.skill_interval(each, np.full(200, 0.25)) for each in own])
    truth = 1 - (1 / 6) / 0.25
    assert np.mean((limits[:, 0] < truth) & (truth < limits[:, 1])) == pytest.approx(0.9, abs=0.03)


def test_a_better_year_is_named_once_it_is_complete(journal, clock):
    card = predictions(journal, ["60,yes", "60,no"] * 183 + ["90,yes", "10,no"] * 100)
    assert "In 2025, your points per question were better than in 2024." in (
        progress.over_time(card).sentence
    )
    clock.set("2025-12-01")
    assert "better" not in progress.over_time(card_of(journal)).sentence


def test_the_worst_miss_stands_beside_its_reasoning(journal):
    card = predictions(journal, ["70,no", "95,no,,it always has", "80,yes"])
    assert [miss.story for miss in hindsight.worst_misses(journal, card)] == [
        "Said 95%. No. “it always has”",
        "Said 70%. No.",
    ]


def test_what_came_of_such_a_chance_before(journal):
    card = predictions(journal, ["70,no,home", "75,yes,home", "65,yes", "70,yes", "90,no,home"])
    assert hindsight.track_record(card, Chances((0.7, 0.3)), ("home",)) == (
        "When you have said 65 to 75%, it happened on 3 of 4 questions. "
        "Under #home: 1 of 2 questions."
    )


def test_a_forecast_that_kept_level_is_no_miss(journal):
    series = general_series(journal)
    question = series.question_on(TODAY, title="Who", outcomes=("a", "b", "c"))
    say(journal, series, question, 0.33, 0.33, 0.33)
    settle(journal, series, question, 0)
    card = Scorecard(journal.arrays(series.id), "Me")
    assert "kept level" in sentences.earned(card, question.id)
    assert hindsight.worst_misses(journal, card) == []


def test_a_score_by_outcome_does_not_pass_for_the_headlines(journal):
    rows = "2026-03-01,A,B,50,30,20,1:0\n2026-03-02,C,D,50,30,20,0:1"
    series = bring_in(journal, f"Date,Home,Away,1,X,2,Score\n{rows}").series
    figure = expert.brier_parts(Scorecard(journal.arrays(series.id), "Me"))
    assert "leaves 0.227 for each outcome" in figure.sentence  # 2/3 of 0.340


def test_skill_by_month_rests_on_what_skill_by_quarter_does(journal):
    due = ["2026-01-15"] * 35 + ["2025-11-15"] + ["2026-06-15"] * 12  # June's came early
    rows = (f"{day},Thing {at},70%,{'no' if at < 9 else 'yes'}" for at, day in enumerate(due))
    series = bring_in(journal, "\n".join(["Date,Question,Chance,Outcome", *rows])).series
    [bars] = seasons.by_month(Scorecard(journal.arrays(series.id), "Me")).layers
    assert bars.x.tolist() == [0]


def test_skill_is_not_shown_for_one_day_at_a_lead(journal):
    days = [TODAY - timedelta(2 + back) for back in range(40)]
    rows = [f"{day},{'30,0' if at else '90,1'},{at % 2}" for at, day in enumerate(days)]
    series = bring_in(journal, "\n".join(["Date,PoP,Lead,Rain (mm)", *rows])).series
    figure = seasons.by_lead(Scorecard(journal.arrays(series.id), "Me"))
    assert figure.sentence == "Each needs 10 days with an outcome."


def test_two_kinds_of_question_are_not_one_history(journal):
    kinds = ["home|away,70 30"] * 15 + ["home|draw|away,50 30 20"] * 15
    rows = (f"2026-01-15,A{at},B{at},{kind},1:0" for at, kind in enumerate(kinds))
    series = bring_in(journal, "\n".join(["Date,Home,Away,Outcomes,Tip,Score", *rows])).series
    assert not Scorecard(journal.arrays(series.id), "Me").has_a_month
