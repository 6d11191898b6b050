"""A word names the same outcome in a table, a chat and a command."""

from datetime import date

import pytest

from forecastdesk.exchange.portable import GeneralRules
from forecastdesk.journal import actions
from forecastdesk.model.kinds import Kind
from forecastdesk.model.records import A_DATE
from forecastdesk.review.club import round_result
from forecastdesk.review.club.table import ClubTable
from forecastdesk.review.scorecard import Scorecard
from forecastdesk.text import estimates
from tests import chats
from tests.support import add_series, bring_in, facts, preview

SATURDAY = date(2026, 3, 14)


@pytest.mark.parametrize(("yes", "no"), [("Y", "N"), ("TRUE", "FALSE"), ("ja", "nein")])
def test_the_correct_answer_is_what_happened_however_it_is_spelt(journal, yes, no):
    rows = f"2026-03-01,One,no,70%,{yes}\n2026-03-02,Two,no,80%,{no}"
    bring_in(journal, f"Date,Question,My pick,Confidence,Correct answer\n{rows}")
    assert [outcome for *_, outcome in facts(journal)] == ["yes", "no"]


def test_wet_and_dry_never_judge_a_tip(journal):
    bring_in(journal, "Date,Tip,Correct\n2026-03-01,dry,wet\n2026-03-02,dry,dry", kind=Kind.RAIN)
    assert [outcome for *_, outcome in facts(journal)] == ["rain", "dry"]


@pytest.mark.parametrize(
    ("title", "outcomes", "line"),
    [
        ("The wedding", ("dry", "rain"), "The wedding (dry / rain) rain 70%"),
        ("The wedding", ("dry", "rain"), "wedding rain 70%"),
        ("The bridge opens", ("no", "yes"), "The bridge opens (no / yes) 70% yes"),
        ("The final", ("Smith", "Jones"), "final Jones 70-80%"),
        ("Will the rain hold off?", ("yes", "no"), "Will the rain hold off? 70% rain"),
        ("It stays dry", ("yes", "no"), "It stays dry 70% rain"),
    ],
)
def test_a_chance_for_the_second_outcome_is_not_given_to_the_first(journal, title, outcomes, line):
    series = add_series(journal, GeneralRules(), "League")
    question = series.question_on(SATURDAY, title=title, outcomes=outcomes)
    actions.save_questions(journal, series, [question])
    found = chats.read(journal, chats.telegram(("03-09 10:00", "Anna", line)))
    assert not [r for r in found.rows if r.tip.belief and r.tip.belief.favourite == 0]


def test_yes_is_true_where_that_comes_second(journal, cli):
    cli("add", "30", "--series", "S", "--kind", "general", "--question", "It opens",
        "--date", "2026-03-12", "--outcomes", "false,true")  # fmt: skip
    cli("resolve", "yes", "--series", "S", "--question", "opens")
    assert facts(journal)[0][3] == "true"


def test_days_are_no_date():
    assert not estimates.are_alike(("d",), A_DATE)


def test_a_rounds_result_lists_no_number(journal):
    table = "Date,Question,Forecaster,Probability,Outcome\n2026-03-02,Parcel,Me,70%,yes"
    series = bring_in(journal, f"{table}\n2026-03-02,Parcel,Ann,40%,yes").series
    bring_in(journal, "Date,Question,Estimate,Actual\n2026-03-01,Report,6-10 hours,12")
    text = round_result.as_text(journal.arrays(series.id))
    assert ("Parcel: yes" in text, "Report" in text) == (True, False)


@pytest.mark.parametrize("heading", ["Correct answer", "Correct answer?"])
def test_ticks_beside_picks_in_words_judge_the_picks(journal, heading):
    rows = "2026-03-01,One,no,70%,✓\n2026-03-02,Two,no,80%,✗"
    bring_in(journal, f"Date,Question,My pick,Confidence,{heading}\n{rows}")
    assert [outcome for *_, outcome in facts(journal)] == ["no", "yes"]


def test_rain_beside_a_chance_of_wet_changes_nothing(journal):
    title, outcomes = "The wedding", ("wet", "dry")
    series = add_series(journal, GeneralRules(), "League")
    question = series.question_on(SATURDAY, title=title, outcomes=outcomes)
    actions.save_questions(journal, series, [question])
    [row] = chats.read(journal, chats.telegram(("03-09 10:00", "Anna", f"{title} 70% rain"))).rows
    assert row.tip.belief.probabilities == pytest.approx((0.7, 0.3))


def test_a_member_is_beaten_by_the_same_margin_on_scores_as_in_the_club(journal):
    said = {"Me": 70, "Ann": 40, "Ben": 50, "Cy": 50, "Di": 50, "Ed": 50}
    rows = [f"2026-02-{day:02},Q{day},{who},{p}%,yes" for day in (1, 2) for who, p in said.items()]
    table = "\n".join(["Date,Question,Forecaster,Probability,Outcome", *rows])
    data = journal.arrays(bring_in(journal, table).series.id)
    shared = Scorecard(data, "Me").beside("Ann"), ClubTable(data).comparison("Me", "Ann")
    assert [each.threshold for each in shared] == [20 * 6 * 5] * 2


@pytest.mark.parametrize(("heading", "cell"), [("Correct answer", "1"), ("Correct answer?", "yes")])
def test_a_column_that_may_answer_or_judge_is_not_guessed_at(journal, heading, cell):
    table = f"Date,Question,My pick,Confidence,{heading}\n2026-03-01,One,no,70%,{cell}"
    assert "or whether the pick was right" in str(preview(journal, table).problem)


@pytest.mark.parametrize(
    ("table", "reason"),
    [
        ("P10,P50,P90,Actual\n2026-03-01,It comes,yes|no,60,70,80,1", "needs a unit here"),
        ("Probability,Outcome\n2026-03-01,It comes,yes/no,30%,no", "Put | between outcomes"),
    ],
)
def test_a_row_is_never_half_a_number_and_half_a_chance(journal, table, reason):
    general = add_series(journal, GeneralRules(), "S")
    assert reason in str(preview(journal, f"Date,Question,Options,{table}").problem)
    assert journal.entries(general) == []
