"""Slips in the window lose nothing and leak nothing."""

import os
import shutil

import pytest
from PySide6.QtWidgets import QMessageBox

from forecastdesk.journal import health
from forecastdesk.journal.backup_names import Occasion
from forecastdesk.journal.journal import Journal
from forecastdesk.model.errors import DeskError
from forecastdesk.model.moments import DAY
from forecastdesk.model.results import OPEN
from forecastdesk.ui.shell.recovery import RecoveryDialog
from forecastdesk.workflows.club import secretary
from tests.club import exchange
from tests.support import (
    LINE,
    TODAY,
    GeneralRules,
    add_series,
    bring_in,
    facts,
    general_series,
    posix_only,
    rain_series,
    say,
)


@pytest.fixture
def logging(journal, launch):
    rain_series(journal)
    journal.close()
    user = launch()
    user.type("45\n")
    return user


@posix_only
def test_a_deleted_journal_is_named_and_comes_back_whole(logging):
    logging.journal.path.unlink()
    logging.later(seconds=1)
    assert "no longer" in logging.text
    logging.press("Ctrl+3")
    logging.later(days=1)
    logging.click("Restore a backup")
    logging.click("Restore this one")
    assert "Restored." in logging.text
    assert "state before" not in logging.text
    logging.press("Esc")
    assert facts(logging.journal, "Rain")[0][2] == [("Me", 0.45)]
    assert "no longer" not in logging.text


@posix_only
def test_a_deleted_journal_can_be_saved_as_a_copy_and_closing_tells_the_truth(
    logging, tmp_path, monkeypatch
):
    logging.journal.path.unlink()
    logging.picks = tmp_path / "rescued.fdesk"
    logging.menu("Save a copy")
    assert health.in_words(logging.picks).startswith("1 forecast")
    said = []
    monkeypatch.setattr(QMessageBox, "exec", lambda box: said.append(box.text()))
    logging.quit()
    [text] = said
    assert "no longer" in text
    assert "not saved" not in text
    assert "backup" in text


@posix_only
def test_a_journal_replaced_by_a_rename_is_followed(logging, tmp_path, clock):
    with Journal(tmp_path / "other.fdesk", clock) as other:
        say(other, rain_series(other), TODAY, 0.9)
    other.path.replace(logging.journal.path)
    logging.later(seconds=1)
    assert "Saved for Tuesday: 90%" in logging.text
    logging.window.chores.back_up()
    logging.wait()
    assert "lacks" in logging.text
    logging.click("OK")
    logging.press("Ctrl+1")
    logging.type("20\n")
    assert facts(logging.journal, "Rain")[0][2] == [("Me", 0.2), ("Me", 0.9)]


@pytest.mark.parametrize("length", [0, 100, 8192])
def test_a_journal_that_is_cut_short_is_left_alone_until_it_is_whole_again(
    logging, tmp_path, length
):
    path = logging.journal.path
    shutil.copy(path, tmp_path / "whole")
    logging.type("6")
    os.truncate(path, length)
    for _ in range(3):
        logging.later(minutes=1)
    assert "is damaged" in logging.text
    assert path.stat().st_size == length
    shutil.copyfile(tmp_path / "whole", path)
    logging.later(seconds=1)
    logging.type("0\n")
    assert "Saved for Tuesday: 60%" in logging.text


def test_the_journals_own_folder_is_not_taken_as_the_second(logging, tmp_path):
    logging.picks = tmp_path
    logging.menu("Backups")
    logging.click("Choose a second folder")
    assert "another" in logging.text
    assert logging.journal.settings().backup_folder == ""


def test_recovery_offers_the_last_backup_that_is_sound(journal, clock, qtbot):
    series = rain_series(journal)
    for moment in ("2036-01-01", "2026-03-10", "2026-03-11"):
        clock.set(moment)
        say(journal, series, TODAY + 5 * DAY, 0.4)
        last = journal.back_up(Occasion.DAILY)
    last.write_bytes(b"")
    journal.close()
    journal.path.write_bytes(b"")
    with pytest.raises(DeskError) as problem:
        Journal(journal.path)
    qtbot.addWidget(dialog := RecoveryDialog(journal.path, problem.value))
    assert health.in_words(dialog.backups.chosen).startswith("2 forecasts")


def test_a_clock_behind_the_journal_is_named_and_entries_can_be_redated(journal, launch, clock):
    clock.set("2036-03-10 08:00")
    say(journal, rain_series(journal), TODAY, 0.7)
    clock.set("2026-03-10 08:00")
    user = launch()
    assert "10 Mar 2036" in user.text
    user.click("The clock is right")
    user.click("Date them now")
    assert "2036" not in user.text
    assert "Saved for Tuesday: 70%" in user.text


@pytest.fixture
def office(journal):
    rain_series(journal)
    secretary.start_club(
        journal, add_series(journal, GeneralRules(), "Office pool"), "Office", "Sam"
    )


@pytest.mark.parametrize("has_own", [True, False])
@pytest.mark.parametrize("in_hand", [[], ["Ctrl+Down"]])
def test_a_prediction_stays_private_unless_the_club_is_chosen_for_it(
    office, journal, launch, has_own, in_hand
):
    if has_own:
        general_series(journal)
    user = launch()
    user.press(*in_hand)
    user.fill(LINE, "I quit my job by Friday 70%\n")
    user.choose("Series for this prediction", "Office pool")
    user.fill(LINE, "Cake by Friday 20%\nI move by Friday 10%\n")
    user.press("Ctrl+3")
    assert [row[1] for row in facts(user.journal, "Office pool")] == ["Cake by Friday"]
    assert len(facts(user.journal, "Personal")) == 2


def test_neither_the_dialog_nor_an_import_falls_into_the_club(office, launch, tmp_path):
    user = launch()
    user.press("Ctrl+Down", "Ctrl+N")
    user.type("I quit my job\n")
    user.bring_in(tmp_path / "mine.csv", "due,question,chance\n2026-04-01,I move,30")
    user.click("Import")
    assert facts(user.journal, "Office pool") == []
    assert [len(facts(user.journal, name)) for name in ("Personal", "mine")] == [1, 1]


def test_nobody_is_expelled_and_nobody_leaves_unasked(club, launch):
    sam, anna, _ = club
    exchange(club)
    user = launch(path=sam.journal.path)
    user.press("Ctrl+5")
    user.click("Members")
    assert not user.button("Refuse").isEnabled()
    user.named("Members with the app").setFocus()
    user.press("Space")
    user.click("Remove from the club")
    assert "Anna" in user.text
    user.press("Return")
    assert [m.admitted for m in sam.series.club.seats] == [True, True]
    user.click("Remove from the club")
    user.click("Remove Anna")
    assert [m.admitted for m in sam.series.club.seats] == [False, True]
    user.quit()

    user = launch(path=anna.journal.path)
    user.press("Ctrl+5")
    user.click("My tips")
    user.click("Leave the club")
    user.press("Return")
    assert anna.series.club
    user.click("Leave the club")
    user.click("Leave")
    assert anna.series.club is None


def test_a_result_before_the_kickoff_asks_first(club, launch):
    sam = club[0]
    user = launch(path=sam.journal.path)
    user.press("Ctrl+3", "Down", "Down", "R")
    user.type("1")
    assert "open until" in user.text
    user.press("Return")
    assert {sam.series.outcome_of(e) for e in sam.journal.entries(sam.series)} == {OPEN}
    user.type("1")
    user.click("Close the tipping")
    assert [row[3] for row in facts(sam.journal, "League")].count("home") == 1


def test_a_team_is_renamed_in_all_its_matches_only_if_that_is_ticked(journal, launch):
    bring_in(journal, "date,home,away,p1,px,p2\n2026-03-11,A,B,50,30,20\n2026-03-18,C,A,50,30,20")
    user = launch()
    user.page("Journal")
    user.press("Return")
    user.fill("Home", "D\n")
    user.press("Return")
    user.fill("Away", "Athletic")
    user.click("Rename “A” in all")
    user.click("OK")
    assert [title for _, title, _, _ in facts(journal)] == ["Athletic v B", "D v Athletic"]


def test_a_round_is_postponed_together_before_it_is_due(journal, launch):
    bring_in(journal, "date,home,away,p1,px,p2\n2026-03-14,A,B,50,30,20\n2026-03-14,C,D,50,30,20")
    user = launch()
    user.page("Journal")
    user.press("Ctrl+A", "R", "P")
    user.fill("New date", "28 March\n")
    assert [day for day, *_ in facts(journal)] == ["2026-03-28"] * 2


def test_a_dialog_grows_for_a_long_hint(journal, launch):
    bring_in(journal, "Date,Forecaster,Chance of rain,Rain (mm)\n2026-03-01,Office,30,0")
    user = launch()
    user.menu("Forecasters")
    height = user.named("Name").height()
    user.fill("Name", "Office")
    assert "become one" in user.text
    assert user.named("Name").height() == height


@pytest.mark.parametrize("end", ["Escape", "dialog"])
def test_a_club_is_chosen_for_one_line_however_that_ends(office, launch, end):
    user = launch()
    user.choose("Series for this prediction", "Office pool")
    user.fill(LINE, "The lift works by Friday 70%")
    if end == "dialog":
        user.click("Several outcomes")
        user.click("Add")
    else:
        user.press("Esc")
    user.fill(LINE, "I quit my job tomorrow 60%\n")
    assert [row[1] for row in facts(user.journal, "Personal")] == ["I quit my job tomorrow"]


def titles_in(user, name):
    return [entry.question.title for entry in user.journal.entries(user.journal.series_named(name))]


def test_the_journal_pages_add_does_not_start_in_the_club(office, journal, launch):
    general_series(journal)
    user = launch()
    user.window.desk.choose(user.journal.series_named("Office pool").id)
    user.press("Ctrl+3", "A")
    user.type("I quit my job\n")
    assert titles_in(user, "Personal") == ["I quit my job"]


@pytest.mark.parametrize("keys", [("A", "Backspace"), ("Ctrl+3",)])
def test_a_club_is_no_longer_chosen_once_its_line_is_given_up(office, journal, launch, keys):
    general_series(journal)
    user = launch()
    user.choose("Series for this prediction", "Office pool")
    user.press("Ctrl+K", *keys, "Ctrl+K")
    user.type("I quit my job tomorrow 60%\n")
    assert titles_in(user, "Personal") == ["I quit my job tomorrow"]


def test_a_line_does_not_follow_its_series_into_a_new_club(journal, launch):
    general_series(journal)
    user = launch()
    user.fill(LINE, "I quit my job by Friday 60%")
    user.press("Ctrl+5")
    user.click("Start a club")
    user.fill("Your name", "Sam\n")
    user.press("Ctrl+K", "Return")
    assert titles_in(user, "Personal") == []
    assert titles_in(user, "Personal 2") == ["I quit my job by Friday"]
