"""A result in figures that is left without Enter fares alike on Today and on Resolve."""

from datetime import date

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from forecastdesk.journal import setting_up
from forecastdesk.journal.journal import Journal
from forecastdesk.model.elements import AMERICAN
from forecastdesk.model.results import VOID
from tests.stations import garden
from tests.support import LINE, TODAY, facts, measure, rain_entries, rain_series, store

on_both_pages = pytest.mark.parametrize("page", ["Today", "Resolve"])
_LIST = "Questions that are due"
_SNOW = "--series", "P", "--kind", "general", "--question", "Snow"


@pytest.fixture
def on_tuesday(cli, launch, clock):
    """Monday and Tuesday are due, and the keys are for Tuesday."""

    def on_tuesday(page):
        cli("add", "60", "--series", "R", "--kind", "rain", "--date", "2026-03-09", "--vouch")
        cli("add", "60", "--series", "R")
        clock.advance(days=1)
        user = launch(cli.path)
        user.page(page)
        if page == "Resolve":
            user.press("Down")
        return user

    return on_tuesday


def tuesday(user):
    return user.journal.entry_on(user.journal.series_named("R"), TODAY)


@on_both_pages
def test_it_is_saved_at_closing(on_tuesday, launch, cli, page):
    user = on_tuesday(page)
    user.type("g7")
    user.quit()
    assert tuesday(launch(cli.path)).reading.amount.value == 7


@on_both_pages
def test_it_stays_in_the_unit_that_it_was_typed_in(on_tuesday, page):
    user = on_tuesday(page)
    user.type("g0.1")
    user.menu("Settings")
    user.choose("Unit", "in")
    user.click("OK")
    assert tuesday(user).reading.amount.value == 0.1


@on_both_pages
def test_it_gives_way_to_a_reading_that_was_typed_since(on_tuesday, cli, clock, page):
    user = on_tuesday(page)
    user.type("g7")
    with Journal(cli.path, clock) as journal:
        measure(journal, journal.series_named("R"), date(2026, 3, 9), TODAY, 3)
    user.later(minutes=1)
    user.menu("Settings")
    assert tuesday(user).reading.amount.value == 3


@pytest.fixture
def with_monday_too(on_tuesday):
    user = on_tuesday("Resolve")
    user.type("g7")
    user.named(_LIST).setFocus()
    user.press("Shift+Up")
    return user


def test_it_stays_while_more_days_are_selected_for_it(with_monday_too):
    with_monday_too.type("g\n")
    assert tuesday(with_monday_too).reading.period == (date(2026, 3, 9), TODAY)


def test_it_stays_while_fewer_days_are_selected_for_it(on_tuesday):
    user = on_tuesday("Resolve")
    user.press("Shift+Up")
    user.type("g7")
    user.named(_LIST).setFocus()
    user.press("Shift+Down")
    user.type("g\n")
    assert tuesday(user).reading.period == (TODAY, TODAY)


def test_a_score_is_saved_once_more_matches_are_selected(cli, launch, clock):
    for match in ("A - B", "C - D"):
        cli(
            "add",
            "40",
            "30",
            "--series",
            "L",
            "--kind",
            "match",
            "--question",
            match,
            "--date",
            TODAY,
        )
    clock.advance(days=2)
    user = launch(cli.path)
    user.page("Resolve")
    user.type("s2:1")
    user.named(_LIST).setFocus()
    user.press("Shift+Down")
    user.type("v")
    assert [row[3] for row in facts(user.journal, "L")] == ["home", "void"]


def test_a_new_name_for_the_series_does_not_enter_it(on_tuesday, cli, clock):
    user = on_tuesday("Today")
    user.type("g7")
    with Journal(cli.path, clock) as journal:
        setting_up.save_series(journal, replace(journal.series_named("R"), name="r"))
    user.later(minutes=1)
    assert tuesday(user).reading is None
    assert user.named("Yesterday's amount").text() == "7"


def test_a_button_beside_it_is_for_the_same_question(on_tuesday):
    user = on_tuesday("Resolve")
    user.type("g7")
    user.press("Tab")
    user.click("Void")
    assert (tuesday(user).result.outcome, tuesday(user).reading) == (VOID, None)


def test_another_period_keeps_every_digit_of_a_reading(cli, launch, clock):
    cli("add", "60", "--series", "R", "--kind", "rain", "--date", "2026-03-08", "--vouch")
    cli("add", "60", "--series", "R")
    clock.advance(days=1)
    user = launch(cli.path)
    user.type("g0.147\n")
    user.choose("Days that the reading covers", "Over 2")
    reading = tuesday(user).reading
    assert (reading.span, reading.amount.value) == (2, 0.147)


def test_hundreds_of_days_can_be_voided_from_the_journal(cli, launch, clock):
    with Journal(cli.path, clock) as journal:
        rain = rain_series(journal)
        store(journal, rain, rain_entries(rain, [0.5] * 210, [True] * 210))
    user = launch(cli.path)
    user.page("Journal")
    user.press("Ctrl+A")
    user.click("Result")
    user.type("v")
    assert {rain.outcome_of(each) for each in user.journal.entries(rain)} == {VOID}


def test_what_is_put_off_is_asked_again_the_next_day(cli, launch, clock):
    cli("add", "60", *_SNOW, "--date", "2026-03-11")
    clock.advance(days=2)
    user = launch(cli.path)
    user.named("What happened: Snow").setFocus()
    user.type("l")
    user.later(hours=10)
    assert "Snow" not in user.text
    user.later(hours=7)
    assert "Snow" in user.text


def test_one_from_the_last_launch_is_saved_only_by_enter(on_tuesday, launch, cli):
    user = on_tuesday("Today")
    user.type("g7")
    cli("resolve", "0", "--series", "R", "--date", "2026-03-10")
    user.quit()
    launch(cli.path).quit()
    user = launch(cli.path)
    assert tuesday(user).reading.amount.value == 0
    user.named("Yesterday's amount").setFocus()
    user.press("Return")
    assert tuesday(user).reading.amount.value == 7


def test_it_never_passes_to_a_day_that_it_was_not_typed_for(with_monday_too, qtbot):
    user = with_monday_too
    table = user.named(_LIST)
    monday = table.visualRect(table.model().index(0, 0)).center()
    qtbot.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=monday)
    user.wait()
    assert tuesday(user).reading.period == (date(2026, 3, 9), TODAY)


@pytest.mark.parametrize("page", ["Today", "Week"])
def test_an_estimate_stays_in_the_unit_that_it_was_typed_in(cli, launch, clock, page):
    with Journal(cli.path, clock) as journal:
        high = garden(journal)["High"]
    user = launch(cli.path)
    user.page(page)
    fields = (each for each in user.visible(QLineEdit) if "High" in each.accessibleName())
    next(each for each in fields if "Tuesday" in each.accessibleName()).setFocus()
    user.type("20")
    with Journal(cli.path, clock) as journal:
        setting_up.save_station(journal, replace(high.station, units=AMERICAN))
    user.later(minutes=1)
    [said] = user.journal.entry_on(user.journal.series(high.id), TODAY).forecasts
    assert said.belief.middle == 68


def test_the_form_for_several_outcomes_keeps_a_due_date_that_was_typed(cli, launch):
    cli("add", "60", *_SNOW, "--date", "2026-03-21")
    user = launch(cli.path)
    user.fill(LINE, "The parcel arrives 70%")
    user.type("\n15 April")
    user.click("Several")
    user.front.title.setFocus()
    user.press("End")
    user.type(" whole")
    assert user.front.day.day == date(2026, 4, 15)


def test_a_rivals_number_stays_with_its_day_across_the_cutoff(cli, launch, clock):
    with Journal(cli.path, clock) as journal:
        rain = rain_series(journal)
        setting_up.save_series(journal, rain.with_station(rivals=("Met",)))
    user = launch(cli.path)
    next(each for each in user.visible(QLineEdit) if "Met" in each.accessibleName()).setFocus()
    user.type("35")
    user.later(hours=3)
    user.press("Return")
    assert [(row[0], row[2]) for row in facts(user.journal, "Rain")] == [
        ("2026-03-10", [("Met", 0.35)])
    ]
