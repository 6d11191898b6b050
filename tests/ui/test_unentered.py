"""What is typed and never entered is kept, though its field goes while the window is behind."""

from datetime import date, time

import pytest
from PySide6.QtWidgets import QApplication, QWidget

from forecastdesk.journal import actions, setting_up
from forecastdesk.journal.journal import Journal
from forecastdesk.model.beliefs import Chances
from forecastdesk.model.deadlines import is_late
from forecastdesk.model.moments import day_number
from forecastdesk.text import keys
from tests.support import LINE, TODAY, match_series

_NEW = "--series", "P", "--kind", "general", "--question"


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


@pytest.fixture
def due_number(cli, launch, clock):
    """A 7 stands in its row."""
    cli("add", "6-10", *_NEW, "The move", "--unit", "hours", "--date", "2026-03-11")
    clock.advance(days=2)
    user = launch(cli.path)
    user.fill("What came: The move", "7")
    return user


def _value(user):
    series = user.journal.series_named("P")
    return series.value_of(user.journal.entries(series)[-1])


def test_a_number_that_came_when_older_questions_take_its_row(cli, due_number, stay_away):
    for title in "ABC":
        cli("add", "50", *_NEW, title, "--date", "2026-03-01")
    stay_away(due_number, QApplication.focusWidget(), minutes=1)
    assert _value(due_number) == 7


def test_it_corrects_no_result_that_has_come_meanwhile(cli, due_number, stay_away):
    cli("resolve", "12", "--series", "P", "--question", "The move")
    stay_away(due_number, QApplication.focusWidget(), minutes=1)
    assert _value(due_number) == 12
    assert "Left unfinished, and not saved: “7”" in due_number.text


def test_it_stays_in_its_row_when_a_forecast_comes(cli, due_number):
    cli("add", "5-9", *_NEW, "The move", "--forecaster", "Ann")
    due_number.later(minutes=1)
    assert (_value(due_number), due_number.named("What came: The move").text()) == (None, "7")


def test_today_is_the_day_on_which_it_was_typed(cli, launch, clock):
    cli("add", "10 to 11 March", *_NEW, "Done", "--unit", "date", "--date", "2026-03-11")
    clock.set("2026-03-13 23:50")
    user = launch(cli.path)
    user.fill("What came: Done", "today")
    user.later("2026-03-14 07:00")
    user.press("Return")
    assert _value(user) == day_number(date(2026, 3, 13))


def test_an_emptied_score_shows_again_unless_that_is_entered(league, launch, clock):
    with Journal(league, clock) as journal:
        series = journal.series_named("League").with_alias("Gulls", "A")
        setting_up.save_series(journal, series.with_answer(takes_scores=True))
    user = launch(league)
    for tip in ("Gulls", "2:1"):
        user.fill("A score or a pick", tip)
        user.press("Return")
    user.named("A score or a pick").setFocus()
    user.press("Ctrl+A", "Delete", "Tab")
    assert user.named("A score or a pick").text() == "2:1"
    assert len(_only_entry(user, "League").forecasts) == 2


def test_a_cell_keeps_its_time_when_the_week_gains_a_row(cli, launch, clock):
    cli("add", "60", "--series", "R", "--kind", "rain", "--date", "2026-03-11")
    with Journal(cli.path, clock) as journal:
        setting_up.save_series(journal, journal.series_named("R").with_station(uses_week=True))
    clock.set("2026-03-10 11:58")
    user = launch(cli.path)
    user.page("Week")
    user.fill("Me: R on Tuesday", "40")
    clock.set("2026-03-10 12:01")
    cli("add", "30", "--series", "R", "--forecaster", "Model")
    user.later(minutes=2)
    user.press("Return")
    entry = user.journal.entry_on(user.journal.series_named("R"), TODAY)
    assert [is_late(entry, each) for each in entry.forecasts] == [False]


@pytest.mark.parametrize("ending", ["the day turns", "the window closes"])
def test_a_gauges_figure_corrects_no_result_that_has_come_meanwhile(cli, launch, clock, ending):
    cli("add", "60", "--series", "R", "--kind", "rain")
    clock.advance(days=1)
    user = launch(cli.path)
    user.type("g7")
    cli("resolve", "0", "--series", "R")
    user.later(days=ending == "the day turns")
    user.quit()
    with Journal(cli.path, clock) as journal:
        assert journal.entry_on(journal.series_named("R"), TODAY).reading.amount.value == 0


def test_a_score_that_is_deleted_stays_so_beside_new_chances(league, launch, clock):
    with Journal(league, clock) as journal:
        series = journal.series_named("League")
        setting_up.save_series(journal, series.with_answer(takes_scores=True))
    user = launch(league)
    user.fill("A score or a pick", "2:1")
    user.press("Return")
    user.named("A score or a pick").setFocus()
    user.press("Ctrl+A", "Delete", "Shift+Tab", "Shift+Tab", "Shift+Tab")
    user.type("10\t20\t70\n")
    assert _only_entry(user, "League").forecasts[-1].belief == Chances((0.1, 0.2, 0.7))


@pytest.mark.parametrize(
    ("text", "day"), [("today", date(2026, 3, 13)), ("october 3", date(2025, 10, 3))]
)
def test_a_date_on_resolve_is_read_as_on_today(cli, launch, clock, text, day):
    cli("add", "10 to 11 March", *_NEW, "Done", "--unit", "date", "--date", "2026-03-11")
    clock.set("2026-03-13 23:50")
    user = launch(cli.path)
    user.page("Resolve")
    user.type(text)
    user.later("2026-03-14 07:00")
    user.press("Return")
    assert _value(user) == day_number(day)


def test_a_word_is_not_cut_short_by_a_date_field_in_the_next_row(cli, launch, clock, monkeypatch):
    monkeypatch.setattr(keys, "_AFTER_A_KEY_SECONDS", 60)  # however busy the machine is
    cli("add", "50", *_NEW, "Snow", "--date", "2026-03-11")
    cli("add", "10 to 12 March", *_NEW, "Done", "--unit", "date", "--date", "2026-03-12")
    clock.advance(days=3)
    user = launch(cli.path)
    user.named("What happened: Snow").setFocus()
    user.type("new job")
    assert user.named(LINE).text() == "new job"
    assert [e.result for e in user.journal.entries(user.journal.series_named("P"))] == [None, None]


def test_the_dialog_takes_over_the_lines_estimate(cli, launch):
    cli("add", "50", *_NEW, "Snow", "--date", "2026-03-20")
    user = launch(cli.path)
    user.fill(LINE, "The move takes 6-10 hours by Friday")
    user.click("Several outcomes")
    user.press("Return")
    move = user.journal.entries(user.journal.series_named("P"))[0]
    assert (move.question.outcomes, move.forecasts[0].belief.limits) == (("hours",), (6, 10))


def test_a_gauges_figure_corrects_what_stood_when_it_was_typed(cli, launch, clock):
    cli("add", "60", "--series", "R", "--kind", "rain")
    clock.advance(days=1)
    user = launch(cli.path)
    user.type("g7")
    gauge = QApplication.focusWidget()
    user.press("Backspace")
    cli("resolve", "dry", "--series", "R")
    user.later(minutes=1)
    gauge.setFocus()
    user.type("8\t")
    assert user.journal.entry_on(user.journal.series_named("R"), TODAY).reading.amount.value == 8


def test_a_number_on_resolve_is_saved_when_another_row_is_chosen(cli, launch, clock):
    for title, day in (("The walk", "2026-03-11"), ("The move", "2026-03-12")):
        cli("add", "6-10", *_NEW, title, "--unit", "hours", "--date", day)
    clock.advance(days=3)
    user = launch(cli.path)
    user.page("Resolve")
    user.press("Down")
    user.type("7.5")
    user.named("Questions that are due").setFocus()
    user.press("Up")
    assert _value(user) == 7.5
