"""Keys and filters do what they say, also when the day or the journal has moved on."""

from datetime import date, timedelta
from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from forecastdesk.journal import actions, forecasting
from forecastdesk.model.beliefs import Estimate
from forecastdesk.model.moments import NO_DATE, day_number
from forecastdesk.model.records import A_DATE
from forecastdesk.model.results import OPEN, VOID, FinalScore, Stated
from forecastdesk.review.twins import open_like
from forecastdesk.ui.dialogs.question import MatchDialog
from forecastdesk.ui.pages.cards.due import DueRow
from forecastdesk.ui.widgets.controls import Hint
from forecastdesk.workflows.club import secretary
from tests.stations import garden
from tests.support import (
    LINE,
    TODAY,
    bring_in,
    general_series,
    match_series,
    rain_entries,
    rain_series,
    say,
    settle,
    store,
)
from tests.ui.user import LEFT


def with_a_due_number(launch, journal, unit):
    series = general_series(journal)
    question = series.question_on(TODAY + timedelta(1), title="The job", outcomes=unit)
    said = Estimate(day_number(question.day) if unit == A_DATE else 7)
    forecasting.record_forecast(journal, series, question, said)
    user = launch()
    user.later(days=4)
    user.visible(DueRow)[0].setFocus()
    return user, series


@pytest.mark.parametrize(
    ("unit", "key", "outcome"),
    [(("hours",), "v", VOID), (("hours",), "l", OPEN), (A_DATE, "v", VOID), (A_DATE, "\n", OPEN)],
)
def test_a_due_number_takes_the_keys_that_its_menu_shows(launch, journal, unit, key, outcome):
    user, series = with_a_due_number(launch, journal, unit)
    user.type(key)
    assert (user.visible(DueRow), user.named(LINE).text()) == ([], "")
    assert series.outcome_of(journal.entries(series)[0]) == outcome


def test_a_word_that_began_as_a_key_leaves_the_due_number_open(launch, journal):
    user, series = with_a_due_number(launch, journal, ("hours",))
    user.type("vote")
    assert user.named(LINE).text() == "vote"
    assert series.outcome_of(journal.entries(series)[0]) == OPEN


def test_a_date_can_have_come_last_wednesday(launch, journal):
    user, series = with_a_due_number(launch, journal, A_DATE)
    user.type("last wednesday\n")
    assert series.value_of(journal.entries(series)[0]) == day_number(TODAY + timedelta(1))


def test_the_last_thirty_days_move_on_with_the_day(launch, journal):
    series = rain_series(journal)
    store(journal, series, rain_entries(series, [0.3, 0.7] * 50, [0, 1] * 50))
    user = launch()
    user.page("Scores")
    user.choose("Dates", "Last 30")
    assert "After 28 days" in user.text
    user.later(days=1)
    assert user.named("Dates").currentText() == "Last 30 days"
    assert "After 27 days" in user.text


@pytest.mark.parametrize("is_ticked", [True, False])
def test_a_filter_goes_with_the_last_match_that_it_covered(launch, journal, clock, is_ticked):
    series = match_series(journal)
    cup, league = (
        series.question_on(TODAY + timedelta(1), home=home, away="Z", competition=home, round="1")
        for home in ("Cup", "Liga")
    )
    for match in (cup, league):
        for name in ("Me", "Anna"):
            say(journal, series, match, 0.5, 0.3, 0.2, forecaster=name)
    clock.advance(days=3)
    for match in (cup, league):
        settle(journal, series, match, 0)
    user = launch()
    user.page("Club")
    if is_ticked:
        user.menu("Cup", user.button("Competitions"))
    else:
        user.choose("Period", "Round 1 Cup")
    actions.delete_questions(user.journal, series, [cup.id])
    user.later(seconds=1)
    assert any("Anna" in row for row in user.rows())


def test_the_line_says_when_a_revision_is_not_scored(launch, journal, clock):
    series = general_series(journal)
    say(journal, series, series.question_on(TODAY + timedelta(9), title="Parcel comes"), 0.6)
    clock.advance(hours=3)
    user = launch()
    user.fill(LINE, "Parcel comes 90%\n")
    assert "opening forecast stays scored" in user.window.statusBar().currentMessage()


def test_a_new_question_is_announced_with_the_day_that_was_saved(launch, journal):
    general_series(journal)
    user = launch()
    user.menu("Add a question")
    for name, text in (("Title", "Roof"), ("Outcomes", "date"), ("Estimate", "1 May - 20 May")):
        user.fill(name, text)
    user.click("Add")
    assert "20 May" in user.window.statusBar().currentMessage()


def test_an_undated_match_is_edited_as_one(launch, journal):
    series = match_series(journal)
    actions.save_questions(journal, series, [series.question_on(NO_DATE, home="A", away="B")])
    user = launch()
    MatchDialog(user.window.desk, user.window, series, journal.entries(series)[0]).open()
    user.wait()
    assert user.front.day.text() == "no date yet"
    user.front.day.setFocus()
    user.press("Up")
    assert user.front.day.day == TODAY + timedelta(1)
    user.click("Cancel")
    MatchDialog(user.window.desk, user.window, series, journal.entries(series)[0]).open()
    user.wait()
    user.fill("Tags", "cup")
    user.click("OK")
    [entry] = journal.entries(series)
    assert (entry.question.day, entry.question.tags) == (NO_DATE, ("cup",))


def test_outcomes_that_begin_alike_are_told_apart(launch, journal):
    series, start = general_series(journal), "The council approves the new cycle bridge in"
    named = f"{start} full", f"{start} part", "Rejected"
    say(journal, series, series.question_on(TODAY, title="Bridge", outcomes=named), 0.5, 0.3, 0.2)
    user = launch()
    user.later(days=4)
    user.menu("…full", user.button("Outcome"))
    assert series.outcome_of(journal.entries(series)[0]) == 0


def test_enter_reaches_a_clubs_question_with_several_outcomes(launch, journal):
    rain_series(journal)
    secretary.start_club(journal, general_series(journal), "Pub", "Sam")
    club = journal.series_named("Personal")
    asked = club.question_on(TODAY, title="Who wins", outcomes=("A", "B", "C"))
    actions.save_questions(journal, club, [asked])
    user = launch()
    user.type("40\n")
    assert user.button("Revise").hasFocus()


def test_a_charts_point_leads_to_the_series_that_it_shows(launch, journal):
    rain = garden(journal, names=("Rain",))["Rain"]
    general_series(journal)
    store(journal, rain, rain_entries(rain, [0.2, 0.7, 0.7, 0.4] * 5, [0, 1, 0, 1] * 5))
    user = launch()
    user.page("Week")
    user.named("Series").setFocus()
    user.press("Down")
    plot = user.panel("Calibration").plot
    QTest.mouseClick(plot.viewport(), LEFT, pos=plot.place_of(0))
    user.wait()
    assert len(user.rows()) == 5


def test_the_form_refuses_a_day_that_the_words_get_wrong(launch, journal):
    series = general_series(journal)
    user = launch()
    user.menu("Add a question")
    user.fill("Title", "Parcel comes by 31 April")
    user.click("Add")
    assert "not a day of the calendar" in user.text
    assert not journal.entries(series)


def test_a_pasted_row_is_checked_for_contradictions_on_every_day(launch, journal):
    held = garden(journal)
    say(journal, held["Rain"], TODAY + timedelta(1), 0.2)
    user = launch()
    user.page("Week")
    user.named("Me: Heavy rain on Tuesday").setFocus()
    QApplication.clipboard().setText("10\t80\t10")
    user.press("Ctrl+V")
    assert "80% for at least 5 mm is more than the 20%" in user.text


def test_resolve_says_which_reading_a_stations_number_takes(launch, journal, clock):
    high = garden(journal, names=("High",))["High"]
    forecasting.record_forecast(journal, high, high.question_on(TODAY), Estimate(12))
    clock.advance(days=2)
    user = launch()
    user.page("Resolve")
    assert "Tuesday" in user.front.page("Resolve").bar.hint.text()
    user.type("11\n")
    assert high.value_of(journal.entry_on(high, TODAY)) == 11


def with_two_due_matches(launch, journal, page, count=2):
    series = match_series(journal)
    for at, home in enumerate("AC"[:count]):
        match = series.question_on(TODAY + timedelta(1 + at), home=home, away="Z")
        say(journal, series, match, 0.5, 0.3, 0.2)
    user = launch()
    user.later(days=4)
    user.page(page)
    if page == "Today":
        user.visible(DueRow)[0].setFocus()
    return user, series


@pytest.mark.parametrize("page", ["Today", "Resolve"])
@pytest.mark.parametrize("count", [1, 2])
@pytest.mark.parametrize(("typed", "goals"), [("2-1", (2, 1)), ("0:1", (0, 1)), ("0 1", (0, 1))])
def test_a_score_is_not_taken_for_two_keys(launch, journal, page, count, typed, goals):
    user, series = with_two_due_matches(launch, journal, page, count)
    begun = 3 if " " in typed else 2
    user.type(typed[:begun])
    user.type(f"{typed[begun:]}\n")
    assert [e.result for e in journal.entries(series)] == [FinalScore(goals), None][:count]


@pytest.mark.parametrize("page", ["Today", "Resolve"])
@pytest.mark.parametrize(("keys", "results"), [("21", [2, 0]), ("1 x", [0, 1])])
def test_two_keys_in_a_row_are_two_results(launch, journal, page, keys, results):
    user, series = with_two_due_matches(launch, journal, page)
    user.type(keys)
    assert list(map(series.outcome_of, journal.entries(series))) == results


def test_a_forecast_from_days_ahead_does_not_hide_that_today_was_missed(launch, journal, clock):
    series = rain_series(journal)
    say(journal, series, TODAY + timedelta(1), 0.3)
    clock.set("2026-03-11 10:05")
    user = launch()
    user.type("70\n")
    assert "Today has closed" in user.text
    assert not journal.entry_on(series, TODAY + timedelta(2)).forecasts


def test_the_form_asks_about_the_same_words_for_another_day(journal):
    series = general_series(journal)
    say(journal, series, series.question_on(TODAY + timedelta(5), title="The parcel arrives"), 0.6)
    assert open_like(
        journal,
        series,
        series.question_on(TODAY + timedelta(7), title="The parcel arrives"),
        journal.now(),
    )


def test_more_bets_lead_to_the_series_that_has_them(launch, journal):
    match_series(journal)
    rows = [f"2026-03-01,A{at} - B,A{at},2.0,10" for at in range(5)]
    bring_in(journal, "\n".join(["Date,Event,Selection,Odds,Stake", *rows]), "Cup")
    user = launch()
    user.click("2 more on Bets")
    assert len(user.rows()) == 5


@pytest.mark.parametrize("page", ["Today", "Resolve"])
@pytest.mark.parametrize(
    ("begun", "rest", "result"),
    [("34-", "17", FinalScore((34, 17))), ("21-", "14", None), ("10-", "0", None)],
)
def test_a_long_score_is_right_or_asked_for_again(launch, journal, page, begun, rest, result):
    user, series = with_two_due_matches(launch, journal, page)
    user.type(begun)
    user.type(f"{rest}\n")
    assert [entry.result for entry in journal.entries(series)] == [result, None]
    assert not [
        each
        for each in user.window.findChildren(Hint)
        if "12 Mar 2026:" in each.text() and each.isVisible()
    ]


@pytest.mark.parametrize("page", ["Today", "Resolve"])
def test_a_minus_for_the_next_question_makes_no_score(launch, journal, page):
    series = general_series(journal)
    low = series.question_on(TODAY + timedelta(2), title="The low", outcomes=("°C",))
    forecasting.record_forecast(journal, series, low, Estimate(1))
    user, league = with_two_due_matches(launch, journal, page, 1)
    user.type("1-")
    user.type("3\n")
    assert journal.entries(league)[0].result is None
    assert "is not a score" in user.text or "no score" in user.text


def test_a_letter_with_alt_resolves_nothing(launch, journal):
    series = general_series(journal)
    say(journal, series, series.question_on(TODAY, title="Parcel"), 0.6)
    user = launch()
    user.later(days=4)
    user.page("Resolve")
    QTest.keyClick(QApplication.focusWidget(), "n", Qt.KeyboardModifier.AltModifier)
    user.wait()
    assert journal.entries(series)[0].result is None


def test_a_score_after_a_pause_leaves_the_result_before_it(launch, journal, monkeypatch):
    user, series = with_two_due_matches(launch, journal, "Resolve")
    seconds = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr("forecastdesk.text.keys.time", seconds)
    user.type("1")
    seconds.monotonic = lambda: 1.5
    user.type("2-")
    user.type("1\n")
    assert [entry.result for entry in journal.entries(series)] == [Stated(0), FinalScore((2, 1))]


def test_a_date_estimate_in_the_form_takes_its_year_from_the_day_that_is_due(launch, journal):
    series = general_series(journal)
    user = launch()
    user.menu("Add a question")
    fields = {
        "Title": "Roof",
        "Outcomes": "date",
        "Date": "20 January 2026",
        "Estimate": "15 January",
    }
    for name, text in fields.items():
        user.fill(name, text)
    user.click("Add")
    [entry] = journal.entries(series)
    assert entry.forecasts[0].belief == Estimate(day_number(date(2026, 1, 15)))


def test_the_count_of_further_open_predictions_is_whole(launch, journal):
    series = general_series(journal)
    for at in range(40):
        say(journal, series, series.question_on(TODAY + timedelta(9), title=f"Thing {at}"), 0.6)
    user = launch()
    user.click("37 more")
    assert "10 more are in the Journal" in user.button("Show fewer").text()
