"""The window and the work that goes on behind it."""

import threading
from contextlib import contextmanager
from datetime import date, time

import pytest
from PySide6.QtCore import QObject, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from forecastdesk.exchange.portable import RainRules
from forecastdesk.journal.journal import Journal
from forecastdesk.model.changes import Author
from forecastdesk.model.moments import DAY
from forecastdesk.workflows.club import post
from forecastdesk.workflows.weather import set_place
from tests.club import exchange
from tests.support import ROOT, TODAY, facts, general_series, rain_series, say, utc


@contextmanager
def in_the_background(holding):
    begun, may_end = threading.Event(), threading.Event()

    def job():
        with holding():
            begun.set()
            assert may_end.wait(20), "the window waited for this job"

    (thread := threading.Thread(target=job)).start()
    begun.wait()
    try:
        yield
    finally:
        may_end.set()
        thread.join()


@pytest.mark.parametrize("job", ["writing", "reading"])
def test_entries_wait_their_turn_and_the_window_does_not(journal, launch, job):
    rain_series(journal)
    user = launch()
    holding = {
        "writing": lambda: user.journal.action("job", Author.JOB),
        "reading": user.journal.reading,
    }
    with in_the_background(holding[job]):
        QTest.keyClicks(QApplication.focusWidget(), "r45")
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
        QApplication.processEvents()
        assert facts(journal, "Rain") == []
    user.wait()
    assert [row[2:] for row in facts(journal, "Rain")] == [([], "rain"), ([("Me", 0.45)], "open")]
    assert "Saved for Tuesday: 45%" in user.text


def test_only_the_newest_request_is_shown(journal, launch):
    user, shown = launch(), []
    owner, begun, may_end = QObject(user.window), threading.Event(), threading.Event()
    user.window.desk.jobs.view(
        owner, lambda: begun.set() or (may_end.wait() and "old"), shown.append
    )
    begun.wait()
    user.window.desk.jobs.view(owner, lambda: "new", shown.append)
    may_end.set()
    user.wait()
    assert shown == ["new"]


def test_closing_sends_the_last_tip(club, launch):
    sam, anna, _ = club
    exchange(club)
    user = launch(path=anna.journal.path)
    user.type("60\t25\n")
    user.quit()
    assert sam.sync().news == ["Anna: 1 new tip."]


def test_a_page_is_left_alone_by_a_change_to_another_series(journal, launch):
    rain, personal = rain_series(journal), general_series(journal)
    user = launch()
    for series, is_redrawn in ((personal, False), (rain, True)):
        before = user.panel("Calibration").figure
        say(
            user.journal,
            series,
            series.question_on(TODAY, title="It comes" * (series is personal)),
            0.5,
        )
        user.later(seconds=1)
        assert (user.panel("Calibration").figure is not before) == is_redrawn


def test_a_cutoff_deep_inside_the_day_is_questioned(journal, launch):
    series = rain_series(journal, rules=RainRules(start=time(7), end=time(7), cutoff=time(8)))
    user = launch()
    user.press("Ctrl+,")
    user.fill("Cut-off", "10pm\n")
    assert "close 15 hours into the day" in user.text
    user.click("Close the day before")
    assert journal.series(series.id).cutoff_on(TODAY) == utc("2026-03-09 22:00")
    assert "For tomorrow" in user.text
    assert "closes today 22:00" in user.text


def test_keys_that_wait_their_turn_resolve_one_question_each(journal, launch, clock, qtbot):
    series = rain_series(journal)
    for ahead in range(3):
        say(journal, series, TODAY + ahead * DAY, 0.5)
    clock.advance(days=6)
    user = launch()
    user.press("Ctrl+2")
    with in_the_background(user.journal.reading):
        QTest.keyClicks(QApplication.focusWidget(), "rdv")
    qtbot.waitUntil(lambda: [row[3] for row in facts(journal, "Rain")] == ["rain", "dry", "void"])


def test_the_journal_acts_on_no_entry_of_the_series_that_it_is_leaving(journal, launch):
    rain, personal = rain_series(journal), general_series(journal)
    say(journal, rain, TODAY, 0.4)
    user = launch()
    user.page("Journal")
    user.window.desk.choose(personal.id)
    for text in ("Result", "Delete"):
        user.button(text).click()  # before the new list has come
    user.wait()
    assert user.front is user.window
    assert len(user.journal.entries(rain)) == 1


def test_an_upgraded_club_with_a_folder_follows_its_file(cli, launch, clock, tmp_path):
    cli.path.write_bytes((ROOT / "tests/released/secretary.fdesk").read_bytes())
    gauge, folder = tmp_path / "gauge.csv", tmp_path / "club"
    gauge.write_text("date,rain (mm)\n2026-01-01,1.0\n2026-01-02,2.0\n")
    folder.mkdir()
    with Journal(cli.path, clock) as journal:
        for each in journal.all_series():
            if each.tie:
                set_place(journal, each.id, None, "")
        series = journal.series_named("Wet club")
        post.change_settings(journal, series.id, folder=str(folder))
    cli("import", gauge, "--series", series.name, "--follow", "--window", "10:00-10:00")
    gauge.write_text(gauge.read_text() + "2026-01-03,7.0\n")
    user = launch(cli.path)
    user.window.chores.look()
    user.wait()
    assert user.journal.entry_on(series, date(2026, 1, 3)).reading.amount.value == 7
