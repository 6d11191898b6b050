"""What is written means the same wherever it is written."""

from datetime import date

import pytest

from forecastdesk.exchange import cells
from forecastdesk.exchange.uses import Use
from forecastdesk.journal import forecasting
from forecastdesk.model.bets import Wager
from forecastdesk.model.errors import InputError
from forecastdesk.model.kinds import Kind
from forecastdesk.model.moments import from_day_number
from forecastdesk.model.records import (
    A_DATE,
    HOME_AWAY,
)
from forecastdesk.text import (
    beliefs,
    bets,
    chat_lines,
    describe,
    estimates,
    tips,
    typed_names,
    typed_scores,
    typed_times,
)
from forecastdesk.text.one_line import read_line
from forecastdesk.workflows import import_choices, import_summary
from tests.support import (
    TODAY,
    answer,
    bring_in,
    facts,
    general_series,
    match_series,
    preview,
    rain_series,
    utc,
)


def test_adding_a_day_again_keeps_its_note_and_its_tags(journal):
    series = rain_series(journal)
    for tag, note in (("Home", "Fog at dawn"), ("home", "Gauge frozen"), ("cold", "fog at dawn")):
        day = series.question_on(TODAY, tags=(tag,), note=note)
        forecasting.add_question(journal, series, day, None)
    held = journal.entry_on(series, TODAY).question
    assert (held.tags, held.note) == (("Home", "cold"), "Fog at dawn\nGauge frozen")


@pytest.mark.parametrize("score", ["2:1", "2-1", "2–1", "2—1", "2 : 1"])
def test_a_score_is_one_in_a_tip_a_cell_and_a_chat(journal, score):
    match = match_series(journal).question_on(TODAY, home="Northby", away="Eastwick")
    assert tips.read_tip(score, match, 0.55).exact_score == cells.goals(score) == (2, 1)
    assert chat_lines.is_bare(score)
    [listed] = chat_lines.bare_list([score], are_matches=True)
    assert typed_scores.goals(listed) == (2, 1)


@pytest.mark.parametrize("mangled", ["2-Jan", "02. Feb", "Jan-02", "2 März"])
def test_a_score_that_a_spreadsheet_took_for_a_date_is_named(mangled):
    with pytest.raises(InputError, match="into a date"):
        cells.goals(mangled)


def test_right_says_nothing_of_a_tip_without_a_favourite(journal):
    rows = "date,question,tip,correct\n2026-03-01,It snows,50,right\n"
    as_a_tip = {"map": ((Use.TIP, "tip"), (Use.OUTCOME, "correct"))}
    assert "does not say what happened" in str(preview(journal, rows, **as_a_tip).problem)
    bring_in(journal, rows.replace("50", "30"), **as_a_tip)
    assert facts(journal) == [("2026-03-01", "It snows", [("Me", 0.3)], "no")]


@pytest.mark.parametrize(
    ("word", "wager"), [("", Wager.BOTH_SCORE), ("Y", Wager.BOTH_SCORE), ("N", Wager.NOT_BOTH)]
)
def test_both_to_score_takes_any_yes_or_no(word, wager):
    assert bets.backed("BTTS", word).wager is wager
    assert bets.backed("BTTS", "1H") is None


@pytest.mark.parametrize(("word", "outcome"), [("ja", 0), ("Y", 0), ("wet", 0), ("no rain", 1)])
def test_a_word_names_the_same_outcome_as_a_tip_and_as_a_result(journal, word, outcome):
    day = rain_series(journal).question_on(TODAY)
    assert tips.read_tip(word, day, 0.6).favourite == cells.outcome(word, day) == outcome


def test_tips_of_only_one_and_nought_are_asked_about(journal):
    table = "date,question,tip,outcome\n2026-03-01,A,1,1\n2026-03-02,B,0,1\n"
    answer(journal, table, "Fractions")
    assert [said for _, _, said, _ in facts(journal)] == [[("Me", 1)], [("Me", 0)]]


def test_beside_a_confidence_they_are_picks_and_no_confidence_is_not_the_usual_one(journal):
    bring_in(journal, "date,question,pick,confidence\n2026-03-01,A,0,80%\n2026-03-02,B,1,0%\n")
    assert [said for _, _, said, _ in facts(journal)] == [[("Me", 0.2)], [("Me", 0)]]


@pytest.mark.parametrize(
    ("unit", "spelling"), [("km/h", "kph"), ("°C", "celsius"), ("°C", "°"), ("hours", "h")]
)
def test_an_estimate_takes_the_spellings_that_a_reading_does(journal, unit, spelling):
    question = general_series(journal).question_on(TODAY, outcomes=(unit,))
    assert estimates.read(f"20 {spelling}", question).middle == 20


def test_metres_are_not_millimetres(journal):
    with pytest.raises(InputError, match="without “m”"):
        estimates.read("2 m", general_series(journal).question_on(TODAY, outcomes=("mm",)))


@pytest.mark.parametrize(
    ("kind", "use"),
    [(Kind.DAILY, Use.PROBABILITY), (Kind.NUMBER, Use.ESTIMATE), (Kind.DAILY, Use.TIP)],
)
def test_columns_that_name_nobody_go_by_their_headings(journal, kind, use):
    roles = ((use, "Forecast"), (use, "Prediction"))
    plan = bring_in(journal, "date,Forecast,Prediction\n2026-03-01,40,60\n", kind=kind, map=roles)
    assert sorted(journal.names_in(plan.series)) == ["Forecast", "Prediction"]


@pytest.mark.parametrize("stake", ["10 kr", "10 SEK", "10 ₹", "10u", "€10", "10 eur"])
def test_a_bets_line_takes_any_stake_that_its_form_does(stake):
    line = bets.read_line(f"Northby @ 2.5 {stake} at Bookmaker A")
    assert (line.stake, line.currency, line.bookmaker) == (*bets.stake(stake), "Bookmaker A")
    assert line.stake == 1000


def test_bets_on_one_event_are_one_event_however_its_dash_is_written(journal):
    rows = "2026-03-01,Aston - Burn,Aston,2,1\n2026-03-01,aston – Burn,Over 2.5,2,1"
    series = bring_in(journal, f"Date,Match,Selection,Odds,Stake\n{rows}").series
    assert list(journal.ledger(series.id, journal.now()).event) == [0, 0]


def test_dry_does_not_say_whether_it_stayed_dry(journal):
    question = general_series(journal).question_on(TODAY, title="The barbecue stays dry")
    with pytest.raises(InputError, match="must be yes, no or void"):
        cells.outcome("dry", question)


def test_a_preview_offers_whose_tips_they_are(journal):
    found = preview(journal, "Date,Home,Away,Tip\n2026-03-14,A,B,2:1")
    assert import_choices.options_for(found) >= {"forecaster"}


def test_the_summary_says_when_a_score_will_overrule_a_profit(journal):
    bring_in(journal, "date,home,away,score\n2026-03-01,Aston,Burn,0:1")
    found = preview(
        journal, "Date,Match,Selection,Odds,Stake,Profit\n2026-03-01,Aston - Burn,Aston,2.5,10,15"
    )
    assert "Left to their matches' scores: 1 bet." in import_summary.counts(found.plan)


def test_a_pick_reaches_the_grid_as_a_pick(journal):
    series = general_series(journal)
    for outcomes_, sides, text in (
        (("Red", "Green", "Blue"), {}, "Green"),
        (HOME_AWAY, {"home": "A", "away": "B"}, "2"),
    ):
        question = series.question_on(TODAY, outcomes=outcomes_, **sides)
        assert describe.as_tip(tips.read_tip(text, question, 0.55), question) == text


def test_a_row_of_forecasts_is_parted_between_them():
    cells_ = ["1 in 4", "3 out of 10", "8 mm", "about 8", "8 ± 2", "7 (6 to 10)", "-3", "40 %", "5"]
    assert beliefs.each_in(" ".join(cells_)) == cells_


@pytest.mark.parametrize(
    "text", ["1 April to 30 November", "1 April to 20 May", "1 March to 20 May"]
)
def test_a_date_without_a_year_is_the_same_on_the_line_and_in_its_field(journal, text):
    question = general_series(journal).question_on(date(2026, 11, 30), outcomes=A_DATE)
    said = estimates.read(text, question, TODAY)
    assert said == read_line(f"The roof is done {text}", utc("2026-03-10")).belief
    assert {from_day_number(each).year for each in said.limits} == {2026}


def test_a_date_that_has_not_come_is_no_result_in_a_file(journal):
    found = preview(journal, "due,question,estimate,actual\n2026-03-01,Done,2026-02-01,2030-01-01")
    assert "has not come yet" in str(found.problem)


def test_a_time_under_utc_is_on_the_series_day_in_any_table(journal):
    bring_in(
        journal, "Date (UTC),outcome\n2026-03-01 23:30,yes", kind=Kind.DAILY, zone="Europe/Berlin"
    )
    assert facts(journal)[0][0] == "2026-03-02"


def test_two_meetings_in_a_day_are_not_taken_for_one(journal):
    found = preview(journal, "date,time,home,away\n2026-03-01,13:00,A,B\n2026-03-01,19:00,A,B")
    assert "on the same day at another time" in str(found.problem)


def test_a_range_of_dates_that_has_just_passed_is_questioned():
    with pytest.raises(InputError, match="has just passed"):
        read_line("Parcel arrives 3 to 5 March", utc("2026-03-10"))


def test_only_a_tag_that_can_be_typed_is_completed():
    assert typed_names.tag_completion("I run #h", ["2026goals", "home"]) == ("I run #", "home")
    assert typed_names.tag_completion("I run #2", ["2026goals"])[1] == ""


def test_a_kickoff_at_the_days_end_is_not_taken_for_its_start():
    with pytest.raises(InputError, match="next day"):
        typed_times.kickoff("24:00")


def test_a_revised_date_that_has_just_passed_is_questioned(journal):
    question = general_series(journal).question_on(date(2026, 3, 20), outcomes=A_DATE)
    with pytest.raises(InputError, match="has just passed"):
        estimates.read("3 to 5 March", question, TODAY)
