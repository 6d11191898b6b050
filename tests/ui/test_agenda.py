"""Today as the whole day's agenda, by keys."""

from datetime import UTC, time

import pytest
from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QProgressBar, QScrollArea, QWidget

from forecastdesk.exchange.portable import NumberRules
from forecastdesk.journal import actions, setting_up
from forecastdesk.model.kinds import Kind, new_series
from forecastdesk.model.moments import DAY
from forecastdesk.review.agenda import Agenda
from forecastdesk.ui.shell.tray import Tray
from tests.support import (
    LINE,
    TODAY,
    add_series,
    bring_in,
    facts,
    general_series,
    rain_series,
    say,
    settle,
)

RAIN = "Me: chance of rain on Tuesday"


def habit(journal, name):
    setting_up.save_series(journal, series := new_series(Kind.DAILY, name, "UTC"))
    return series


@pytest.fixture
def yesterdays(journal, clock):
    clock.advance(days=-1)
    for series in (rain_series(journal), habit(journal, "I run"), habit(journal, "I read")):
        say(journal, series, TODAY - DAY, 0.3)
    personal = general_series(journal)
    question = personal.question_on(TODAY - DAY, title="The report is done")
    say(journal, personal, question, 0.85, reasoning="only the figures are left")
    say(journal, personal, personal.question_on(TODAY + 3 * DAY, title="It comes"), 0.7)
    clock.advance(days=1)


def test_a_whole_morning_takes_13_keys_on_one_small_page(yesterdays, launch):
    user = launch()
    user.window.resize(1366, 700)  # a 768 screen less its task bar and the window's title
    user.wait()
    assert "7 to do" in user.text
    [bar] = user.visible(QProgressBar)
    assert (bar.value(), bar.maximum()) == (0, 7)
    assert "“only the figures are left”" in user.text
    [page] = user.visible(QScrollArea)
    assert page.verticalScrollBar().maximum() == 0
    user.type("d45\ny80\n")
    assert user.panel("Calibration").figure.title == "Calibration: I read"
    user.type("n20\ny")
    assert user.presses == 13
    assert (bar.value(), bar.maximum()) == (7, 7)
    assert "Done for today" in user.text
    assert "2 days in a row" in user.text
    assert [row[2:] for row in facts(user.journal, "I read")] == [
        ([("Me", 0.3)], "no"),
        ([("Me", 0.2)], "open"),
    ]
    assert [row[3] for row in facts(user.journal, "Personal")] == ["yes", "open"]


def test_a_lesson_is_taken_and_found_from_another_series(yesterdays, launch):
    user = launch()
    user.named("What happened: The report is done").setFocus()
    user.type("n")
    user.fill("Lesson", "Ann's figures take a week\n")
    user.named(RAIN).setFocus()
    user.press("Ctrl+3", "Ctrl+F")
    user.type("ann's")
    user.click("1 in Personal")
    assert [row[1] for row in user.rows()] == ["The report is done"]


def test_an_open_prediction_is_revised_in_place_or_by_typing_it_again(yesterdays, launch):
    user = launch()
    user.fill("Chance: It comes", "80\n")
    user.press("Ctrl+4", "Ctrl+K")
    user.type("it comes 90% #post")
    assert "This revises “It comes" in user.text
    user.type("\nIt sells by Friday 10% #p")
    user.type("\t\n")
    entries = user.journal.entries(user.journal.series_named("Personal"))
    assert [(len(e.forecasts), e.question.tags) for e in entries[1:]] == [
        (3, ("post",)),
        (1, ("post",)),
    ]
    assert user.named("Chance: It sells by Friday").text() == "10"


@pytest.mark.parametrize(
    "words", ["Report is done", "Dr. Lee calls", "The bus is late", "Gus calls"]
)
@pytest.mark.parametrize("before", ["open", "dry"])
def test_a_sentence_typed_at_launch_goes_into_the_line(yesterdays, journal, launch, words, before):
    if before == "dry":
        settle(journal, journal.series_named("Rain"), TODAY - DAY, 1)
    user = launch()
    user.type(words)
    assert user.named(LINE).text() == words
    assert facts(user.journal, "Rain")[0][3] == before


def test_typing_replaces_a_saved_chance_and_escape_brings_it_back(yesterdays, journal, launch):
    say(journal, journal.series_named("Rain"), TODAY, 0.85)
    user = launch()
    user.type("40")
    assert user.named(RAIN).text() == "40"
    user.press("Esc")
    assert user.named(RAIN).text() == "85"
    user.fill(LINE, "Never mind")
    user.press("Esc")
    assert user.named(LINE).text() == ""
    QTest.mouseClick(user.named(RAIN), Qt.MouseButton.LeftButton)
    user.type("40\n")
    assert facts(user.journal, "Rain")[1][2] == [("Me", 0.4), ("Me", 0.85)]


def test_a_click_on_the_slider_saves_what_is_under_it(yesterdays, launch):
    user = launch()
    slider = user.named("Chance")
    spot = QPoint(round(0.77 * slider.width()), slider.height() // 2)
    QTest.mouseClick(slider, Qt.MouseButton.LeftButton, pos=spot)
    user.wait()
    [(_, saved)] = facts(user.journal, "Rain")[1][2]
    assert saved == pytest.approx(0.77, abs=0.05)  # the handle's width differs by system


def test_past_the_cutoff_the_usual_keys_ask_first(yesterdays, launch, clock):
    clock.set("2026-03-10 11:00")
    user = launch()
    user.type("45\n")
    assert "Enter again saves this for Wednesday" in user.text
    assert len(facts(user.journal, "Rain")) == 1
    user.type("\n")
    assert facts(user.journal, "Rain")[1][:3] == ("2026-03-11", "", [("Me", 0.45)])


def test_what_is_typed_on_three_days_can_become_a_habit(journal, launch):
    general_series(journal)
    user = launch()
    for day in range(3):
        user.press("Ctrl+K")
        user.type("The bus is late today 60%\n")
        assert [b for b in user.visible(type(user.button("Several"))) if "(Y)" in b.text()] == []
        if day < 2:
            user.later(days=1)
            user.click("Yes (Y)")
    user.click("Ask me this every day")
    assert [row[3] for row in facts(user.journal, "The bus is late")] == ["yes", "yes", "open"]
    user.press("Ctrl+Z")
    assert len(facts(user.journal, "Personal")) == 3


def test_a_habit_on_chosen_weekdays(journal, launch, clock):
    rain_series(journal)
    user = launch()
    user.menu("Habit or daily question")
    user.type("I swim")
    for day in ("Mon", "Wed", "Thu", "Sat", "Sun"):
        user.click(day)
    user.click("Start")
    user.type("70\n")
    user.later(days=3)
    user.named("Me: chance of “I swim” on Friday").setFocus()
    user.type("y60\n")
    assert [(row[0], row[3]) for row in facts(user.journal, "I swim")] == [
        ("2026-03-10", "yes"),
        ("2026-03-13", "open"),
    ]
    assert user.journal.series_named("I swim").schedule.cutoff == time(12)


def test_several_outcomes_start_from_the_line_and_can_grow_and_move(yesterdays, journal, launch):
    setting_up.save_series(journal, new_series(Kind.GENERAL, "Work", "UTC"))
    user = launch()
    user.fill(LINE, "Who wins on Sat #cup")
    user.click("Several outcomes")
    user.type("Ann, Ben")
    user.fill("Chance: Ann", "60\n")
    assert facts(user.journal, "Personal")[-1][:3] == (
        "2026-03-14",
        "Who wins on Sat",
        [("Me", 0.6)],
    )
    user.press("Ctrl+3", "Return")
    user.fill("Outcomes", "Ann, Ben, Cy")
    user.choose("Series for this prediction", "Work")
    user.click("OK")
    assert [row[1:3] for row in facts(user.journal, "Work")] == [
        ("Who wins on Sat", [("Me", 0.6, 0.4)])
    ]


def test_a_daily_number_and_an_estimate_from_start_to_scores(journal, launch):
    rain_series(journal)
    user = launch()
    user.menu("Daily number")
    user.type("Sleep\thours\n")
    user.type("7 +-1\n")
    user.press("Ctrl+K")
    user.type("The move tomorrow takes 6-10 hours\nKitchen done: 10 to 12 March\n")
    user.later(days=1)
    user.type("d45\n6,5\n6-9\n12\n")
    assert "12 hours. That is above your range." in user.text
    user.press("Ctrl+Z")
    user.later(days=2)
    user.press("Ctrl+2", "Down")
    titles = [row[2] for row in user.rows()]
    assert titles == ["Wednesday", "Wednesday", "The move tomorrow takes", "Kitchen done"]
    user.press("Down", "Down")
    user.type("gyesterday\n9\n")
    assert [e.result.value for e in journal.entries(journal.series_named("Personal"))] == [9, 20524]
    user.press("Ctrl+4", "Ctrl+Up")
    assert "ranges held 2 of 2 times" in user.panel("Ranges").figure.sentence
    user.press("Ctrl+Up")
    assert "the middle misses by 0.5 hours" in user.text
    assert "held 1 of 1 time" in user.panel("Ranges").figure.sentence
    user.press("Ctrl+3")
    assert user.rows()[-1][2:4] == ["6 to 8 hours", "6.5 hours"]


@pytest.mark.qt_log_ignore("systemTrayWindowChanged")  # the offscreen platform has no tray
def test_in_the_tray_it_stays_and_reminds_once(yesterdays, launch, monkeypatch):
    told = []
    monkeypatch.setattr(Tray, "isSystemTrayAvailable", lambda _: True)
    monkeypatch.setattr(Tray, "showMessage", lambda _, title, text: told.append(text))
    user = launch()
    user.later("2026-03-10 08:30")
    user.menu("Stay in the tray")
    user.window.close()
    assert user.window.isHidden()
    for moment in ("09:00", "09:31", "09:32"):
        user.later(f"2026-03-10 {moment}")
    assert told == ["What happened? The report is done", "Rain closes at 10:00."]
    user.window.come_forward()
    assert user.window.isVisible()
    user.menu("Quit")

    assert user.window.isHidden()
    assert user.journal.is_backed_up


def test_a_sentence_typed_on_a_due_question_resolves_nothing(yesterdays, launch):
    user = launch()
    user.named("What happened: The report is done").setFocus()
    user.type("new laptop comes by Friday 70%\n")
    assert [(row[1], row[3]) for row in facts(user.journal, "Personal")] == [
        ("The report is done", "open"),
        ("It comes", "open"),
        ("new laptop comes by Friday", "open"),
    ]


def test_a_sentence_after_the_morning_leaves_its_entries_alone(yesterdays, launch):
    user = launch()
    user.type("dParcel comes")
    user.fill(RAIN, "35")
    user.press("Ctrl+K")
    assert user.named(LINE).text() == "Parcel comes"
    assert [row[2:] for row in facts(user.journal, "Rain")] == [
        ([("Me", 0.3)], "dry"),
        ([("Me", 0.35)], "open"),
    ]


def test_tab_asks_too_once_the_day_has_closed(yesterdays, launch, clock):
    clock.set("2026-03-10 11:00")
    user = launch()
    user.type("45\t")
    assert "Today has closed" in user.text
    assert len(facts(user.journal, "Rain")) == 1


def test_typing_it_again_finds_it_in_another_series_and_on_its_day(journal, launch):
    general_series(journal)
    setting_up.save_series(journal, work := new_series(Kind.GENERAL, "Work", "UTC"))
    say(journal, work, work.question_on(TODAY, title="Bob calls by Tuesday"), 0.7)
    user = launch()
    user.type("Bob calls by Tuesday? 90%\n")
    assert (facts(journal, "Personal"), len(facts(journal, "Work")[0][2])) == ([], 2)


def test_no_part_of_the_page_flashes_up_as_a_window(yesterdays, launch, qapp):
    shown = []

    class Watch(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Show and isinstance(watched, QWidget):
                shown.extend([type(watched).__name__] * watched.isWindow())
            return False

    qapp.installEventFilter(watch := Watch())
    launch()
    qapp.removeEventFilter(watch)
    assert shown == ["MainWindow"]


def test_a_key_never_changes_a_given_outcome(yesterdays, journal, launch):
    settle(journal, journal.series_named("Rain"), TODAY - DAY, 1)
    user = launch()
    user.type("r")
    assert "To change that, use the buttons" in user.text
    assert facts(user.journal, "Rain")[0][3] == "dry"


@pytest.mark.parametrize("first", "Nn")
def test_a_sentence_passes_over_a_due_number_too(yesterdays, journal, launch, first):
    personal = journal.series_named("Personal")
    question = personal.question_on(TODAY, title="Commute", outcomes=("min",))
    actions.save_questions(journal, personal, [question])
    user = launch()
    user.named("What happened: The report is done").setFocus()
    user.type(f"{first}ew boiler")
    assert user.named(LINE).text() == f"{first}ew boiler"
    assert facts(user.journal, "Personal")[0][3] == "open"


def test_closing_keeps_a_prediction_and_takes_a_late_chance_for_today(
    yesterdays, journal, launch, clock
):
    clock.set("2026-03-10 11:00")
    user = launch()
    user.type("80\n")
    user.press("Ctrl+K")
    user.type("Boiler is fixed 70%")
    user.quit()
    assert [row[:3] for row in facts(journal, "Rain")[1:]] == [("2026-03-10", "", [("Me", 0.8)])]
    assert facts(journal, "Personal")[-1][:3] == ("2026-03-17", "Boiler is fixed", [("Me", 0.7)])


def test_what_is_left_in_a_field_overnight_is_saved_for_its_own_day(yesterdays, launch):
    user = launch()
    user.type("g4.5")
    user.later(days=1)
    assert facts(user.journal, "Rain")[0][::3] == ("2026-03-09", "rain")
    user.fill("Me: chance of rain on Wednesday", "60")
    user.later(days=1)
    assert facts(user.journal, "Rain")[1][:3] == ("2026-03-11", "", [("Me", 0.6)])


def test_a_date_or_a_span_that_is_typed_again_is_revised(journal, launch):
    personal, user = general_series(journal), launch()
    user.type("Kitchen done: 12 to 24 March\nI finish the book in 2 weeks 60%\n")
    user.later(days=1)
    user.type("Kitchen done: 15 to 28 March\nI finish the book in 2 weeks 70%\n")
    entries = user.journal.entries(personal)
    assert [(e.question.day.day, len(e.forecasts)) for e in entries] == [(24, 2), (28, 2)]


def test_in_the_evening_closing_saves_the_day_that_the_field_names(
    yesterdays, journal, launch, clock
):
    clock.set("2026-03-10 21:00")
    user = launch()
    user.type("70")
    user.quit()
    assert facts(journal, "Rain")[1][:3] == ("2026-03-11", "", [("Me", 0.7)])


@pytest.mark.parametrize(
    ("keys", "due"),
    [("Bob calls tomorrow 70%", 11), ("Bob calls today 70%", 10), ("It takes 6-10 hours\n", 17)],
)
def test_a_line_left_overnight_keeps_the_date_that_it_showed(journal, launch, keys, due):
    personal, user = general_series(journal), launch()
    user.type(keys)
    user.later(days=1)
    user.press("Ctrl+K")
    user.quit()
    (entry,) = journal.entries(personal)
    assert entry.question.day.day == due
    assert entry.forecasts[0].made_at <= entry.question.cutoff


def test_a_chance_left_in_its_field_does_not_lengthen_the_streak(journal, launch, clock):
    rain_series(journal)
    user = launch()
    user.type("60")
    user.later(days=1)
    assert facts(user.journal, "Rain")[0][2] == [("Me", 0.6)]
    assert Agenda(user.journal, clock.now + DAY).streak(UTC) == 0


def test_unfinished_text_whose_day_has_closed_is_named(journal, launch, clock):
    rain_series(journal)
    user = launch()
    user.type("30-")
    user.quit()
    clock.advance(days=1)
    assert "“30-” (Me: chance of rain on Tuesday)" in launch().text


def test_escape_abandons_the_line(journal, launch):
    general_series(journal)
    user = launch()

    user.type("Dog is well 70%\n")
    user.press("Esc", "Esc")
    user.quit()
    assert facts(journal, "Personal") == []


def test_a_key_after_undo_is_a_key(yesterdays, launch):
    user = launch()
    user.press("R", "Ctrl+Z", "D")
    assert facts(user.journal, "Rain")[0][3] == "dry"


def test_a_line_without_its_chance_waits_for_the_next_launch(journal, launch):
    rain_series(journal)
    user = launch()
    user.type("The parcel arrives by Friday")
    user.quit()
    user = launch()
    user.press("Ctrl+K")
    user.type(" 70%\n")
    user.quit()
    user = launch()
    assert facts(user.journal, "Personal")[0][1:3] == (
        "The parcel arrives by Friday",
        [("Me", 0.7)],
    )
    assert user.journal.settings().unfinished == {}


def test_a_slip_undone_is_typed_again_in_its_own_row_and_a_fragment_outlasts_closing(
    journal, launch
):
    rain_series(journal)
    add_series(journal, NumberRules(unit="steps"), "Steps")
    user = launch()
    user.type("8\n")
    user.press("Ctrl+Z")
    user.type("80\n6000-")
    user.quit()
    user = launch()
    user.press("End")
    user.type("9000\n")
    assert facts(user.journal, "Rain")[0][2] == [("Me", 0.8)]
    assert user.journal.entries(user.journal.series_named("Steps"))[0].forecasts[
        0
    ].belief.limits == (6000, 9000)


def test_a_revised_prediction_shows_the_forecast_that_is_scored(journal, launch):
    general_series(journal)
    user = launch()
    user.type("The parcel arrives by Friday 70%\n")
    user.later(days=1)
    user.type("The parcel arrives by Friday 40%\n")
    user.later(days=3)
    assert "said 70%, then 40%" in user.text
    user.click("No (N)")
    assert "Your opening forecast lost 0.24" in user.text
    user.press("Ctrl+Z")
    assert "lost 0.24" not in user.text


def test_a_tip_that_is_being_typed_at_kick_off_counts(journal, launch):
    bring_in(journal, "date,time,home,away\n2026-03-10,08:01,A,B", "League")
    user = launch()
    user.type("50\t30")
    user.later(minutes=2)
    (entry,) = user.journal.entries(user.journal.series_named("League"))
    assert entry.forecasts[0].made_at < entry.question.cutoff


def test_today_hides_the_rival_until_one_has_forecast(journal, launch):
    rain = rain_series(journal).with_station(rivals=("Office",))
    setting_up.save_series(journal, rain)
    say(journal, rain, TODAY, 0.77, forecaster="Office")
    user = launch()
    rival = user.named("Office: chance of rain on Tuesday")
    assert (rival.text(), rival.placeholderText()) == ("", "")
    user.type("40\n")
    assert rival.text() == "77"


def test_a_chance_that_is_entered_late_does_not_also_stay_for_tomorrow(journal, launch, clock):
    rain_series(journal)
    clock.set("2026-03-10 10:40")
    user = launch()
    user.type("60")
    user.click("Today closed")
    user.type("\n")
    user.quit()
    assert facts(journal, "Rain") == [("2026-03-10", "", [("Me", 0.6)], "open")]


@pytest.mark.parametrize(
    ("answer", "due"),
    [("15/04/2026", "04-15"), ("15 April", "04-15"), ("tomorrow", "03-11"), ("", "03-17"), ("Mum calls by Sunday 80%", None)],
)  # fmt: skip
def test_the_due_date_is_asked_for_in_words(journal, launch, answer, due):
    general_series(journal)
    user = launch()
    user.type(f"Bus is late 60%\n{answer}\n")
    assert [row[0][5:] for row in facts(user.journal, "Personal")] == ([due] if due else [])


def test_a_revised_date_is_confirmed_as_it_now_stands(journal, launch):
    general_series(journal)
    user = launch()
    user.type("Kitchen finished: 20 to 28 March\nKitchen finished: 25 March to 2 April\n")
    assert "due Thursday, 2 April" in user.text


def test_enter_after_an_outcomes_key_stays_in_its_row(yesterdays, launch):
    user = launch()
    user.type("d\n45\n")
    assert facts(user.journal, "Rain")[-1][2] == [("Me", 0.45)]


def test_a_value_left_in_its_field_does_not_lengthen_the_streak(cli, launch, clock):
    cli("add", "6-8", "--series", "Sleep", "--kind", "number")
    clock.advance(days=1)
    user = launch()
    user.type("6.5")
    user.later(days=1)
    assert cli.report("Sleep")["readings"] == {"n": 1, "mean": 6.5}
    assert Agenda(user.journal, clock.now + DAY).streak(UTC) == 0


@pytest.mark.parametrize("until", ["2026-03-10 23:00", "2026-03-11 08:00"])
def test_a_late_chance_that_is_never_confirmed_is_for_the_day_it_was_typed(
    journal, launch, clock, until
):
    rain_series(journal)
    clock.set("2026-03-10 10:30")
    user = launch()
    user.type("45\n")
    user.later(until)
    user.quit()
    assert facts(journal, "Rain") == [("2026-03-10", "", [("Me", 0.45)], "open")]


def test_what_cannot_be_saved_as_its_day_closes_is_named(journal, launch):
    rain_series(journal)
    user = launch()
    user.type("455\n")
    user.later(days=1)
    assert "not saved: “455” (Me: chance of rain on Tuesday)" in user.text


def test_a_revision_typed_as_its_prediction_closes_is_in_time(journal, launch, clock):
    personal = general_series(journal)
    say(journal, personal, personal.question_on(TODAY, title="It comes"), 0.3)
    clock.set("2026-03-10 23:59:30")
    user = launch()
    user.fill("Chance: It comes", "80")
    clock.advance(seconds=35)
    user.type("\n")
    (entry,) = user.journal.entries(personal)
    assert [each.made_at <= entry.question.cutoff for each in entry.forecasts] == [True, True]


def test_an_estimate_is_revised_with_a_reason(journal, launch):
    personal, user = general_series(journal), launch()
    user.type("The move by Friday takes 6-10 hours\n")
    user.page("Journal")
    user.click("Forecast")
    user.type("8-12\tMore boxes\n")
    (entry,) = user.journal.entries(personal)
    assert [each.belief.middle for each in entry.forecasts] == [8, 10]
