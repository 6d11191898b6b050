"""What is typed and never entered is kept, though its field goes while the window is behind."""

from datetime import time

import pytest
from PySide6.QtWidgets import QApplication, QWidget

from forecastdesk.journal import actions
from forecastdesk.journal.journal import Journal
from forecastdesk.model.deadlines import is_late
from tests.support import TODAY, match_series


@pytest.fixture
def stay_away(qtbot, clock):
    def stay_away(user, field, **step):
        """Until that field has gone."""
        other = QWidget()
        qtbot.addWidget(other)
        other.show()
        other.activateWindow()
        qtbot.waitUntil(lambda: QApplication.activeWindow() is other)
        gone = []
        field.destroyed.connect(lambda: gone.append(True))
        clock.advance(**step)
        user.window.desk.tick()
        qtbot.waitUntil(lambda: bool(gone))
        user.wait()

    return stay_away


@pytest.fixture
def league(cli, clock):
    with Journal(cli.path, clock) as journal:
        series = match_series(journal)
        match = series.question_on(TODAY, time(9), home="A", away="B")
        actions.save_questions(journal, series, [match])
    return cli.path


def _only_entry(user, name):
    [entry] = user.journal.entries(user.journal.series_named(name))
    return entry


def test_a_tip_on_a_match_that_kicks_off(league, launch, stay_away):
    user = launch(league)
    user.type("60\t25\t15")
    stay_away(user, QApplication.focusWidget(), hours=2)
    entry = _only_entry(user, "League")
    [tip] = entry.forecasts
    assert (tip.belief.probabilities, is_late(entry, tip)) == ((0.6, 0.25, 0.15), False)


def test_half_a_tip_is_named(league, launch, stay_away):
    user = launch(league)
    user.type("60")
    stay_away(user, QApplication.focusWidget(), hours=2)
    assert "Left unfinished, and not saved: “60”" in user.text
    assert _only_entry(user, "League").forecasts == ()


def test_a_revision_of_a_prediction_that_falls_due(cli, launch, stay_away):
    cli("add", "70", "--series", "P", "--kind", "general", "--question", "Snow tomorrow")
    user = launch(cli.path)
    user.fill("Chance: Snow tomorrow", "20")
    stay_away(user, QApplication.focusWidget(), days=2)
    chances = [each.belief.probabilities[0] for each in _only_entry(user, "P").forecasts]
    assert chances == [0.7, 0.2]


def test_a_number_that_came_when_older_questions_take_its_row(cli, launch, clock, stay_away):
    new = "--series", "P", "--kind", "general", "--question"
    cli("add", "6-10", *new, "The move", "--unit", "hours", "--date", "2026-03-11")
    clock.advance(days=2)
    user = launch(cli.path)
    user.fill("What came: The move", "7")
    for title in "ABC":
        cli("add", "50", *new, title, "--date", "2026-03-01")
    stay_away(user, QApplication.focusWidget(), minutes=1)
    series = user.journal.series_named("P")
    assert series.value_of(user.journal.entries(series)[-1]) == 7
