"""What is typed into fields and dialogs, corrected, or left standing as a cut-off passes."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTableView

from forecastdesk.exchange.portable import NumberRules, RainRules
from forecastdesk.exchange.uses import Use
from forecastdesk.journal import forecasting
from forecastdesk.model.beliefs import Estimate
from forecastdesk.model.deadlines import is_late
from forecastdesk.model.kinds import Kind
from forecastdesk.ui.dialogs.forecast import ForecastDialog
from forecastdesk.ui.dialogs.question import DayDialog, PredictionDialog
from forecastdesk.workflows.club import secretary
from tests.stations import garden
from tests.support import (
    TODAY,
    add_series,
    bring_in,
    general_series,
    match_series,
    rain_series,
    utc,
)


def test_matches_that_are_postponed_together_keep_their_own_kickoffs(journal, launch):
    rows = "2026-03-07,13:00,A,B,50,30,20\n2026-03-07,20:00,C,D,50,30,20"
    series = bring_in(journal, f"date,time,home,away,1,X,2\n{rows}", zone="UTC").series
    user = launch()
    user.page("Resolve")
    user.press("Ctrl+A", "P")
    user.click("Postpone")
    cutoffs = [entry.question.cutoff for entry in user.journal.entries(series)]
    assert cutoffs == [utc("2026-03-17 13:00"), utc("2026-03-17 20:00")]


def test_retyping_two_of_three_odds_keeps_the_third(journal, launch):
    series = bring_in(journal, "date,home,away\n2026-03-11,Aston,Burn").series
    user = launch()
    user.fill("Chance: Aston", "2.6\t3.4\t2.8\n")
    user.fill("Chance: Aston", "2.5")
    user.fill("Chance: Draw", "3.5\n")
    assert user.journal.entries(series)[0].forecasts[-1].belief.odds == (2.5, 3.5, 2.8)


def test_a_score_typed_into_the_dialog_after_the_kickoff_is_late(journal, launch, clock):
    series = match_series(journal, exact_scores=True)
    bring_in(journal, "date,time,home,away\n2026-03-10,15:00,Aston,Burn", "League")
    user = launch()
    ForecastDialog(user.window.desk, user.window, series, user.journal.entries(series)[0]).open()
    user.wait()
    user.type("50\t30")
    clock.set("2026-03-10 17:00")
    user.fill("Exact-score tip", "3:1")
    user.click("Add forecast")
    [entry] = user.journal.entries(series)
    assert is_late(entry, entry.forecasts[0])


def test_a_match_that_is_added_for_next_week_is_on_the_ballot(journal, launch):
    series = match_series(journal)
    user = launch()
    user.click("Add a match")
    user.type("Aston\tBurn\t17")
    user.click("Add")
    [entry] = user.journal.entries(series)
    assert (entry.question.day.day, entry.question.planned) == (17, None)


def test_adding_a_score_leaves_the_odds_beside_it_as_they_were(journal, launch):
    series = match_series(journal, exact_scores=True)
    bring_in(journal, "date,home,away\n2026-03-11,Aston,Burn", "League")
    user = launch()
    user.fill("Chance: Aston", "1/3\t4/1\t8/1\n")
    user.fill("A score or a pick", "2:0\n")
    first, second = (each.belief for each in user.journal.entries(series)[0].forecasts)
    assert (second.odds, second.exact_score) == (first.odds, (2, 0))


@pytest.mark.parametrize(
    "keys", ["14/04/2026", "14042026", "14.4.26", "2026-04-14", "14 April", "14/4"]
)
def test_a_date_is_typed_as_people_write_it_and_tab_moves_on(journal, launch, keys):
    series = match_series(journal)
    user = launch()
    user.click("Add a match")
    user.type(f"Aston\tBurn\t{keys}\t15:30\n")
    assert user.journal.entries(series)[0].question.cutoff == utc("2026-04-14 15:30")


def test_a_day_that_does_not_exist_is_refused(journal, launch):
    series = match_series(journal)
    user = launch()
    user.click("Add a match")
    user.type("Aston\tBurn\t31/04/2026\n")
    assert "“31/04/2026” is no date" in user.text
    user.type("30/4")
    user.press("Up", "Return")
    assert str(user.journal.entries(series)[0].question.day) == "2026-05-01"


def test_a_day_is_chosen_from_the_calendar(journal, launch):
    series = match_series(journal)
    user = launch()
    user.click("Add a match")
    user.type("Aston\tBurn\t")
    user.named("Date").actions()[0].trigger()
    days = QApplication.activePopupWidget().findChild(QTableView)
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Return):
        QTest.keyClick(days, key)
    user.wait()
    user.click("Add")
    assert str(user.journal.entries(series)[0].question.day) == "2026-03-17"


def test_mending_the_words_keeps_the_date_and_the_chances(journal, launch):
    series = general_series(journal)
    user = launch()
    PredictionDialog(user.window.desk, user.window, series).open()
    user.wait()
    user.type("Who is at the Friday party\tAnna, Ben, Cle\t30/04/2026\t50\t30")
    for name, letter in (("Outcomes", "o"), ("Title", "?")):
        user.named(name).setFocus()
        user.press("End")
        user.type(letter)
    user.click("Add")
    [entry] = user.journal.entries(series)
    assert str(entry.question.day) == "2026-04-30"
    assert entry.forecasts[0].belief.probabilities == (0.5, 0.3, 0.2)


def test_a_cutoff_and_a_unit_are_retyped_in_the_settings(journal, launch):
    series = add_series(journal, NumberRules(unit="kn"), "Run")
    forecasting.record_forecast(journal, series, series.question_on(TODAY), Estimate(8))
    user = launch()
    user.menu("Settings")
    user.fill("Unit", "km")
    user.fill("Cut-off", "9:30\n")
    [entry] = user.journal.entries(series)
    assert (entry.question.outcomes, entry.question.cutoff) == (("km",), utc("2026-03-10 09:30"))


def test_today_shows_a_stations_new_unit_at_once(journal, launch):
    garden(journal, ("High",))
    user = launch()
    user.menu("Station")
    user.choose("Unit of temperature", "°F")
    user.click("OK")
    assert "°F" in user.text.splitlines()
    assert "°C" not in user.text.splitlines()


def test_the_dialog_takes_a_bare_score_as_today_does(journal, launch):
    series = match_series(journal, exact_scores=True)
    bring_in(journal, "date,home,away\n2026-03-11,Aston,Burn", "League")
    user = launch()
    ForecastDialog(user.window.desk, user.window, series, user.journal.entries(series)[0]).open()
    user.wait()
    user.fill("Exact-score tip", "2:1")
    user.click("Add forecast")
    assert user.journal.entries(series)[0].forecasts[0].belief.is_pick


@pytest.mark.parametrize(("then", "came_late"), [("", False), ("x", True)])
def test_a_match_that_is_added_as_it_starts_counts_from_its_last_edit(
    journal, launch, clock, then, came_late
):
    series = match_series(journal)
    user = launch()
    user.click("Add a match")
    user.type("Aston\tBurn\t\t15:30")
    user.fill("Chance: Home", "50\t30")
    clock.set("2026-03-10 15:31")
    user.named("Home").setFocus()
    user.press("End")
    user.type(f"{then}\n")
    [entry] = user.journal.entries(series)
    assert is_late(entry, entry.forecasts[0]) == ("It is late" in user.text) == came_late


def test_a_clubs_untipped_prediction_that_closes_today_is_something_to_do(journal, launch):
    rows = [f"2026-03-10,Boss {name} resigns" for name in "ABCDE"]
    series = bring_in(
        journal, "\n".join(["date,question", *rows]), kind=Kind.GENERAL, zone="UTC"
    ).series
    secretary.start_club(journal, series, "The Club", "Sam")
    assert "5 to do" in launch().text


@pytest.mark.parametrize(("change", "came_late"), [("Down", True), ("Tab", False)])
def test_stepping_the_day_back_after_the_cutoff_is_hindsight(
    journal, launch, clock, change, came_late
):
    series = add_series(journal, RainRules(), "Rain")
    user = launch()
    DayDialog(user.window.desk, user.window, series).open()
    user.wait()
    user.type("11/3" if came_late else "10/3")
    user.fill("Chance: Rain", "90")
    clock.set("2026-03-10 18:00")
    user.fill("Tags", "storm")
    user.named("Date").setFocus()
    user.press(change)
    user.click("Add")
    entry = user.journal.entry_on(series, TODAY)
    assert is_late(entry, entry.forecasts[0]) == came_late


def test_a_due_date_that_is_given_days_later_cannot_lie_in_the_past(journal, launch, clock):
    series = general_series(journal)
    user = launch()
    user.press("Ctrl+K")
    user.type("The parcel arrives 90%\n")
    clock.set("2026-03-12 08:00")
    user.type("11 March 2026\n")
    assert "has passed" in user.text
    assert not user.journal.entries(series)


def test_emptying_the_gauges_field_removes_the_reading(journal, launch):
    series = rain_series(journal)
    user = launch()
    user.type("g7\n")
    assert user.journal.entries(series)[0].reading
    user.type("g")
    user.press("Ctrl+A", "Backspace", "Return")
    assert not user.journal.entries(series)


def test_a_percent_sign_after_the_cutoff_does_not_make_the_number_late(journal, launch, clock):
    series = rain_series(journal)
    clock.set("2026-03-10 09:59")
    user = launch()
    user.type("70")
    clock.set("2026-03-10 10:00:20")
    user.type("%\n")
    entry = user.journal.entry_on(series, TODAY)
    assert not is_late(entry, entry.forecasts[0])


def test_the_dialog_keeps_the_chances_when_only_the_score_is_changed(journal, launch):
    series = match_series(journal, exact_scores=True)
    bring_in(
        journal,
        "date,home,away,tip\n2026-03-11,Aston,Burn,80 15 5 2:1",
        "League",
        map=((Use.TIP, "tip"),),
    )
    user = launch()
    ForecastDialog(user.window.desk, user.window, series, user.journal.entries(series)[0]).open()
    user.wait()
    user.click("Add forecast")
    assert "Type your forecast" in user.text
    user.fill("Exact-score tip", "3:1\n")
    said = user.journal.entries(series)[0].forecasts[-1].belief
    assert (said.probabilities, said.exact_score) == ((0.8, 0.15, 0.05), (3, 1))
