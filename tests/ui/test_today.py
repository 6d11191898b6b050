import sqlite3
from contextlib import closing
from datetime import time

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from forecastdesk.journal import setting_up, storage
from forecastdesk.model.choice import late
from forecastdesk.model.moments import DAY
from forecastdesk.ui.dialogs.forecast import ForecastDialog
from tests.support import TODAY, facts, match_series, rain_entries, rain_series, say, store
from tests.ui.user import LEFT


@pytest.fixture
def morning(journal, clock):
    """Three scored days, and yesterday's forecast awaiting its outcome."""
    series = rain_series(journal)
    store(journal, series, rain_entries(series, [0.2, 0.8, 0.6], [0, 1, 0]))
    clock.advance(days=-1)
    say(journal, series, TODAY - DAY, 0.3)
    clock.advance(days=1)
    return series


def test_the_morning_routine(morning, launch, connections):
    user = launch()

    def plotted():
        plot = user.panel("Cumulative").plot
        return max(
            (item for item in plot.getViewBox().childGroup.childItems() if hasattr(item, "yData")),
            key=lambda item: item.zValue(),
        ).yData.tolist()

    assert plotted() == pytest.approx([0, 0.3, 0.6, 0.5])
    user.type("d45\n")
    assert user.presses == 4
    assert plotted() == pytest.approx([0, 0.3, 0.6, 0.5, 0.7])
    assert "You gained 0.16 points on 50-50" in user.text
    user.quit()
    again = launch()
    assert [row[2:] for row in facts(again.journal, "Rain")[-2:]] == [
        ([("Me", 0.3)], "dry"),
        ([("Me", 0.45)], "open"),
    ]
    assert again.named("Me: chance of rain on Tuesday").text() == "45"
    assert connections == []


def test_undo_and_redo_reach_the_panels_and_typing_replaces_the_number(morning, launch):
    user = launch()
    before = user.panel("Calibration").figure.sentence
    user.type("r")
    after = user.panel("Calibration").figure.sentence
    user.press("Ctrl+Z")
    assert user.panel("Calibration").figure.sentence == before != after
    user.press("Ctrl+Shift+Z")
    assert user.panel("Calibration").figure.sentence == after
    user.type("7\n90\n")
    user.press("Ctrl+Z")
    user.type("5\n")
    assert "Saved for Tuesday: 5%" in user.text


def test_a_field_says_what_it_understood_and_bad_input_saves_nothing(morning, launch):
    user = launch()
    user.type("1 in 4")
    assert "25%. Enter saves" in user.text
    user.fill("Me: chance of rain on Tuesday", "450\n")
    assert "cannot be 450%" in user.text
    assert user.journal.undo_label is None
    user.fill("Me: chance of rain on Tuesday", "100\n")
    assert "Nothing is quite certain" in user.text
    user.type("30-43")
    assert "as firm as 90 observations" in user.text


def test_left_open_it_moves_on_but_keeps_a_number_being_typed(morning, launch):
    user = launch()
    user.later("2026-03-10 09:59:50")
    user.type("55")
    user.later(seconds=15)
    user.type("\n")
    assert "kept but not scored" not in user.text  # it was typed in time
    assert "For tomorrow" in user.text
    assert not late(user.journal.arrays(morning.id)).any()
    user.later("2026-03-11 07:00")
    assert "Wednesday, 11 March 2026" in user.text
    assert "For today" in user.text
    assert facts(user.journal, "Rain")[-1][:3] == ("2026-03-10", "", [("Me", 0.55)])


def test_a_number_that_is_finished_after_the_cutoff_is_late(morning, launch):
    user = launch()
    user.later("2026-03-10 09:59:50")
    user.type("5")
    user.later(seconds=15)
    user.type("5\n")
    assert "kept but not scored" in user.text


def test_a_stray_key_does_not_erase_a_reading_and_quitting_keeps_what_was_typed(
    morning, launch, journal
):
    user = launch()
    user.type("g4.2\nd65")
    user.quit()
    assert journal.entry_on(morning, TODAY - DAY).reading.amount.value == 4.2
    assert facts(journal, "Rain")[-1][2] == [("Me", 0.65)]


def test_climatology_is_hidden_until_asked_for(morning, launch):
    user = launch()
    assert "Usual for" not in user.text
    user.click("Show climatology")
    assert "Usual for 10 Mar: 39%" in user.text


def test_match_rows(journal, launch):
    series = match_series(journal, exact_scores=True)
    for home in "AC":
        say(
            journal,
            series,
            series.question_on(TODAY + DAY, time(15), home=home, away="B"),
            0.4,
            0.3,
            0.3,
            forecaster="Anna",
        )
    user = launch()
    user.type("60\t40\t30\n")
    assert "add up to 130%" in user.text
    user.fill("Chance: B", "0\t2:1\n")
    user.type("2.6\t2.4\t4.3\n")
    assert "2 of 2 tipped" in user.text
    first, second = (entry.by("Me")[-1] for entry in user.journal.entries(series))
    assert (first.belief.probabilities, first.belief.exact_score, second.belief.odds) == (
        (0.6, 0.4, 0),
        (2, 1),
        (2.6, 2.4, 4.3),
    )


def test_the_one_line_box_shows_the_due_date_or_asks_for_one(morning, launch):
    user = launch()
    user.fill("A prediction, its chance and its due date", "The parcel arrives by Friday 70% #home")
    assert "Due Friday, 13 March 2026" in user.text
    user.type("\nIt sells 40%\n")
    assert "By when will you know?" in user.text
    user.press("Return")
    assert [row[:3] for row in facts(user.journal, "Personal")] == [
        ("2026-03-13", "The parcel arrives by Friday", [("Me", 0.7)]),
        ("2026-03-17", "It sells", [("Me", 0.4)]),
    ]


def test_the_window_follows_the_command_line(morning, launch, cli):
    user = launch()
    cli("resolve", "3.5", "--series", "Rain")
    user.later(seconds=1)
    assert "Rain, 3.5 mm" in user.text


def test_what_was_typed_outlasts_a_fault(morning, launch, monkeypatch):
    monkeypatch.setattr(storage, "WAIT_MS", 50)
    user = launch()
    with closing(sqlite3.connect(user.journal.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        user.type("45\n")
        assert "Another program is holding" in user.text
    user.type("\n")
    assert "Saved for Tuesday: 45%" in user.text


def test_a_two_way_match_keeps_its_chances_under_one_and_two(journal, launch):
    series = match_series(journal)
    say(journal, series, series.question_on(TODAY + DAY, home="A", away="B"), 0.5, 0.3, 0.2)
    say(
        journal,
        series,
        series.question_on(TODAY + DAY, home="C", away="D", outcomes=("home", "away")),
        0.7,
    )
    user = launch()
    a, b, c, d = (user.named(f"Chance: {side}").mapTo(user.window, QPoint()).x() for side in "ABCD")
    assert (c, d) == (a, b)


@pytest.mark.parametrize(("key", "mark"), [("d", "▲ 0.16"), ("r", "▼ 0.24")])
def test_a_row_shows_what_yesterday_brought_and_that_today_is_saved(morning, launch, key, mark):
    user = launch()
    assert "✓" not in user.text.splitlines()
    user.type(f"{key}45\n")
    assert {"Rain", "said 30%", mark, "✓"} <= set(user.text.splitlines())


def test_an_outcome_keeps_the_plots_items(morning, launch):
    user = launch()
    drawn = user.panel("Cumulative").plot.getViewBox().childGroup.childItems
    before = drawn()
    user.type("d")
    assert drawn() == before


def test_a_newcomer_starts_a_station_and_finds_its_series_together(launch):
    user = launch()
    user.click("Set up a station")
    user.type("Garden\n")
    user.press("Ctrl+K")
    user.type("It comes by Friday 70%\n")
    listed = user.named("Series")
    assert [listed.item(at).text() for at in range(listed.count())] == [
        *("GARDEN", "Rain", "Heavy rain", "High", "Low", "Frost"),
        *("OTHER SERIES", "Personal"),
    ]
    QTest.mouseClick(listed.viewport(), LEFT, pos=listed.visualItemRect(listed.item(3)).center())
    user.wait()
    assert user.window.desk.series.name == "High"


def test_a_rival_stays_hidden_under_the_cursor(morning, journal, launch):
    setting_up.save_series(journal, morning.with_station(rivals=("Met",)))
    say(journal, morning, TODAY, 0.8, forecaster="Met")
    user = launch()
    field = user.named("Met: chance of rain on Tuesday")
    field.setFocus()
    user.later(minutes=1)
    assert field.text() == ""


@pytest.mark.parametrize(("typed_at", "is_late"), [("09:58", False), ("10:01", True)])
def test_the_dialog_dates_a_forecast_by_its_typing_and_says_if_it_is_late(
    morning, launch, typed_at, is_late
):
    user = launch()
    ForecastDialog(
        user.window.desk, user.window, morning, user.journal.entry_on(morning, TODAY)
    ).open()
    user.later(f"2026-03-10 {typed_at}")
    user.type("70")
    user.later("2026-03-10 10:02")
    user.click("Add forecast")
    assert late(user.journal.arrays(morning.id))[-1] == is_late
    assert ("kept but not scored" in user.text) == is_late
