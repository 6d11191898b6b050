"""A station in the window: setting it up, the week ahead, and its file."""

import csv

import pytest
from PySide6.QtWidgets import QApplication

from forecastdesk.model.moments import DAY
from forecastdesk.model.stations import Place
from forecastdesk.text import describe
from tests.stations import forecast, garden, values, write_weewx
from tests.support import TODAY, rain_series


def said(journal, name, who="Me"):
    series = journal.series_named(name)
    return {
        entry.question.day.day: describe.as_typed(last.belief, entry.question)
        for entry in journal.entries(series)
        for last in entry.by(who)[-1:]
    }


def paste(user, text):
    QApplication.clipboard().setText(text)
    user.press("Ctrl+V")


@pytest.fixture
def week(journal, launch):
    garden(journal, rivals=("Office", "App"))
    user = launch()
    user.press("Ctrl+6")
    return user


def test_someone_who_logs_rain_sees_no_week_and_one_step_makes_a_station(journal, launch):
    rain_series(journal)
    user = launch()
    user.press("Ctrl+6")
    assert "week ahead" not in user.text
    user.menu("Weather station")
    user.type("Roof")
    user.choose("Unit of temperature", "°F")
    user.choose("Another event", "High at least")
    user.fill("Its threshold", "86\n")
    assert "Roof: the week ahead" in user.text
    held = user.journal.all_series()[1:]
    assert [each.name for each in held] == [
        "Roof: Rain",
        "Heavy rain",
        "High",
        "Low",
        "Frost",
        "High at least 86 °F",
    ]
    assert (held[2].answer.outcomes, held[-1].threshold) == (("°F",), 30)
    user.press("Ctrl+Z")
    assert ("week ahead" in user.text, len(user.journal.all_series())) == (False, 1)


def test_the_week_by_keyboard_skips_what_has_closed(week):
    week.type("10\n20\n\n40\n50\n60\n70\n" + "5\n" * 7 + "12 +-2\n" + "\n" * 6 + "-3\n")
    assert said(week.journal, "Rain") == {
        10: "10",
        11: "20",
        13: "40",
        14: "50",
        15: "60",
        16: "70",
    }
    assert (said(week.journal, "High"), said(week.journal, "Low")) == ({10: "10 to 14"}, {11: "-3"})
    week.press("Down")
    week.type("1\n")
    assert said(week.journal, "Low", "Office") == {12: "1"}


def test_a_slip_keeps_the_keyboard_and_saves_nothing(week):
    week.fill("Me: High on Friday", "120\n")
    assert "lies between" in week.text
    assert (week.named("Me: High on Friday").hasFocus(), said(week.journal, "High")) == (True, {})


def test_a_block_goes_down_one_forecasters_rows_as_one_step(week):
    week.named("Office: High on Tuesday").setFocus()
    paste(week, "12\t13 ±2\t\t15\n1\t2\t3\t4\n")
    assert said(week.journal, "High", "Office") == {10: "12", 11: "11 to 15", 13: "15"}
    assert said(week.journal, "Low", "Office") == {11: "2", 12: "3", 13: "4"}
    assert "have closed: 1" in week.text
    week.press("Ctrl+Z")
    paste(week, "12° 13 to 15 oops")
    assert "High, Thursday" in week.text
    paste(week, "1 2 3 4 5 6 7 8")
    assert ("room for" in week.text, said(week.journal, "High", "Office")) == (True, {})


def test_yesterdays_stands_in_grey_and_a_rival_waits_for_ones_own(week):
    week.fill("Me: High on Friday", "14\n")
    week.later(days=1)
    forecast(week.journal, week.journal.series_named("High"), TODAY + 3 * DAY, "16", "Office")
    week.later(seconds=1)
    own, theirs = (week.named(f"{who}: High on Friday") for who in ("Me", "Office"))
    assert (own.text(), own.placeholderText(), theirs.text(), theirs.placeholderText()) == (
        "",
        "14",
        "",
        "hidden",
    )
    week.fill("Me: High on Friday", "=")
    assert (own.text(), theirs.text()) == ("14", "16")


def test_a_contradiction_is_remarked_on(week):
    week.type("20\n")
    week.fill("Me: Heavy rain on Tuesday", "60\n")
    assert "60% for at least 5 mm is more than the 20%" in week.text


def test_a_model_arrives_without_disturbing_what_is_being_typed(journal, launch, open_meteo):
    garden(journal, online=Place("Exampleton", 52.52, 13.41), ensemble="ncep_gefs_seamless")
    user = launch(weather=open_meteo.service)
    user.press("Ctrl+6")
    user.fill("Me: High on Friday", "1")
    user.window.chores.look()
    user.wait()
    assert user.named("NOAA GEFS ensemble: High on Friday").text() == "hidden"
    user.type("4\n")
    assert (
        said(user.journal, "High"),
        user.named("NOAA GEFS ensemble: High on Friday").text(),
    ) == ({13: "14"}, "5 ±0")


def test_a_followed_file_resolves_yesterday_and_is_named_while_it_is_gone(week, tmp_path):
    week.fill("Me: High on Tuesday", "7\n")
    path = write_weewx(tmp_path / "weewx.sdb", "2026-03-08", "2026-03-10 07:30")
    week.bring_in(path)
    week.click("Follow this file")
    week.click("Import")
    path.rename(away := tmp_path / "away")
    week.window.chores.look()
    week.wait()
    assert "weewx.sdb” cannot be read" in week.text
    write_weewx(away, "2026-03-10 07:30", "2026-03-11 06:00").rename(path)
    week.later("2026-03-11 06:05")
    week.window.chores.look()
    week.wait()
    assert ("cannot be read" in week.text, values(week.journal, "High")[10]) == (False, 5)


def test_today_takes_yesterdays_low_for_frost_too_and_the_scores_can_be_exported(week, tmp_path):
    week.fill("Me: Low on Wednesday", "1\n")
    week.fill("Office: Low on Wednesday", "-4\n")
    week.later(days=2)
    week.press("Ctrl+1")
    week.fill("What came: Low", "-1\n")
    assert values(week.journal, "Frost") == {11: "yes"}
    week.press("Ctrl+4")
    week.tab("Forecasters")
    week.picks = tmp_path / "table.csv"
    week.click("Export this table")
    rows = list(csv.reader(week.picks.read_text("utf-8-sig").splitlines()))
    assert [row[:4] for row in rows[1:]] == [["Me", "1", "2", "2"], ["Office", "1", "3", "-3"]]
    week.tab("Numbers")
    week.menu("Export the values", week.panel("What was said").menu)
    assert "came,2026-03-11,-1" in week.picks.read_text("utf-8-sig")
