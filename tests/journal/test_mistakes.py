"""Ordinary mistakes with backups and with the file cost nothing."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path, PureWindowsPath

import pytest

from forecastdesk.journal import faults, forecasting, health, storage
from forecastdesk.journal.backup_names import Occasion
from forecastdesk.journal.backups import Backups
from forecastdesk.journal.journal import Journal
from forecastdesk.model.errors import DeskError
from forecastdesk.model.moments import DAY
from forecastdesk.model.paths import uri_of
from forecastdesk.workflows import machine
from tests.support import TODAY, Cli, dump, posix_only, rain_series, say


def log_days(cli, days):
    for _ in range(days):
        cli("add", "40", "--series", "Rain", "--kind", "rain")
        cli.clock.advance(days=1)


def backups_of(cli):
    return Backups(cli.path, cli.clock).all()


def chances(path):
    with Journal(path) as journal:
        entries = journal.entries(journal.series_named("Rain"))
        return sorted(f.belief.probabilities[0] for entry in entries for f in entry.forecasts)


@pytest.mark.parametrize("wrong", ["2036-01-01", "2001-01-01", "2026-03-25"])
def test_one_save_under_a_wrong_clock_neither_thins_nor_reorders_the_backups(cli, wrong):
    log_days(cli, 22)
    before, right = backups_of(cli), cli.clock.now
    cli.clock.set(wrong)
    log_days(cli, 1)
    cli.clock.now = right
    log_days(cli, 1)
    after = backups_of(cli)
    assert after[2:15] == before[:13]
    assert len(after) >= len(before)
    assert [health.in_words(b.path)[:2] for b in after[:3]] == ["24", "23", "22"]


def test_backups_of_the_first_release_are_listed_behind_newer_ones(journal):
    say(journal, rain_series(journal), TODAY, 0.4)
    newest = journal.back_up(Occasion.MANUAL)
    names = ["2026-03-09_080000-daily-1", "2026-03-09_080000-manual", "2036-01-01_080000-daily"]
    for name in names:
        shutil.copy(newest, newest.with_name(f"{name}.fdesk"))
    assert [backup.path.stem for backup in journal.backups.all()] == [newest.stem, *names]


@pytest.mark.parametrize("is_copy", [False, True])
def test_two_journals_of_one_name_share_a_second_folder(tmp_path, clock, is_copy):
    stick = tmp_path / "stick"
    one, other = (Cli(tmp_path / home / "journal.fdesk", clock) for home in "ab")
    for folder in (stick, one.path.parent):
        folder.mkdir()
    log_days(one, 1)
    one("backup", "--second-folder", stick)
    if is_copy:
        shutil.copytree(one.path.parent, other.path.parent)
    else:
        other.path.parent.mkdir()
        log_days(other, 1)
        other("backup", "--second-folder", stick)
    one("add", "11", "--series", "Rain")
    other("add", "22", "--series", "Rain")
    held = [chances(path) for path in stick.rglob("*daily*.fdesk")]
    assert sorted(held) == [[0.11, 0.4], [0.22, 0.4]]


@pytest.mark.parametrize("where", [".", "test.fdesk.backups"])
def test_the_journals_own_folder_is_refused_as_the_second(cli, tmp_path, where):
    log_days(cli, 1)
    assert "another" in cli("backup", "--second-folder", tmp_path / where, ok=False).stderr
    with Journal(cli.path) as journal:
        assert journal.settings().backup_folder == ""


def test_no_second_folder_blocks_an_import(cli, tmp_path):
    log_days(cli, 1)
    with closing(sqlite3.connect(cli.path)) as file, file:
        file.execute("UPDATE settings SET backup_folder = ?", [str(tmp_path)])
    (tmp_path / "log.csv").write_text("date,chance\n2026-01-01,30", "utf-8")
    cli("import", tmp_path / "log.csv", "--series", "Rain")
    assert chances(cli.path) == [0.3, 0.4]


@pytest.mark.parametrize(
    "mishap", [Path.exists, Path.unlink, lambda path: path.write_text("x", "utf-8")]
)
def test_restoring_keeps_the_second_folder(cli, tmp_path, mishap):
    log_days(cli, 1)
    [older] = backups_of(cli)
    (tmp_path / "stick").mkdir()
    cli("backup", "--second-folder", tmp_path / "stick")
    mishap(cli.path)
    cli("restore", older.path)
    with Journal(cli.path) as journal:
        assert journal.settings().backup_folder == str(tmp_path / "stick")


def test_a_killed_backup_leaves_nothing_for_good(cli):
    log_days(cli, 1)
    dying = "import os, runpy; os.fsync = lambda _: os._exit(9); runpy.run_module('forecastdesk')"
    killed = subprocess.run([sys.executable, "-c", dying, "--journal", cli.path, "backup"])
    assert killed.returncode == 9
    assert list(cli.path.parent.rglob("*.partial"))
    cli("backup")
    assert not list(cli.path.parent.rglob("*.partial*"))


def test_no_backup_is_taken_from_a_damaged_file(journal):
    say(journal, rain_series(journal), TODAY, 0.4)
    good = journal.back_up(Occasion.DAILY)
    data = journal.path.read_bytes()
    journal.path.write_bytes(data.replace(b"2026-03-10", b"2026-03-11", 1))  # row or index
    with pytest.raises(faults.Damaged):
        journal.back_up(Occasion.DAILY)
    assert [backup.path for backup in journal.backups.all()] == [good]


@pytest.mark.parametrize("name", ["b.fdesk", "B.FDESK", "b.csv", "b.xlsx", "b.ics", "b.html", "b"])
def test_nothing_overwrites_a_journal_whatever_its_name(cli, tmp_path, clock, name):
    other = Cli(tmp_path / name, clock)
    for each in (cli, other):
        log_days(each, 1)
    for target in (other.path, backups_of(other)[0].path, cli.path):
        before = target.read_bytes()
        series = ["--series", "Rain"] if target.suffix in (".csv", ".xlsx") else []
        cli("export", target, *series, ok=False)
        with pytest.raises(DeskError, match="journal"):
            machine.write_file(target, b"a report")
        assert target.read_bytes() == before


def test_an_export_still_replaces_an_earlier_export(cli, tmp_path):
    for days in (1, 2):
        log_days(cli, 1)
        cli("export", tmp_path / "rain.csv", "--series", "Rain")
        assert len((tmp_path / "rain.csv").read_text("utf-8").splitlines()) == 1 + days


def test_a_backup_can_be_read_but_takes_no_entry(cli, clock):
    log_days(cli, 1)
    backup = Cli(backups_of(cli)[0].path, clock)
    before = backup.path.read_bytes()
    assert "Me" in backup.report("Rain")["forecasters"]
    assert "is a backup" in backup("add", "10", "--series", "Rain", ok=False).stderr
    assert backup.path.read_bytes() == before


@pytest.mark.parametrize("put", [shutil.copyfile, pytest.param(os.replace, marks=posix_only)])
def test_a_copy_put_over_the_open_journal_is_followed_and_both_stay_whole(
    journal, tmp_path, clock, put
):
    series = rain_series(journal)
    shutil.copy(journal.path, tmp_path / "copy.fdesk")
    say(journal, series, TODAY, 0.1)
    journal.back_up_if_changed()
    with Journal(tmp_path / "copy.fdesk", clock) as copy:
        say(copy, series, TODAY + DAY, 0.2, forecaster="Anna")
    put(tmp_path / "copy.fdesk", journal.path)
    say(journal, series, TODAY + 2 * DAY, 0.3)
    assert "lacks" in journal.back_up_if_changed()
    assert health.problems(journal.path) == []
    assert [chances(b.path) for b in journal.backups.all()] == [[0.2, 0.3], [0.1]]
    journal.undo()
    assert journal.undo_label is None


def test_entries_lost_to_an_older_copy_outlive_all_thinning(cli, tmp_path):
    log_days(cli, 1)
    shutil.copy(cli.path, tmp_path / "older")
    cli("add", "77", "--series", "Rain")
    shutil.copy(tmp_path / "older", cli.path)
    assert "lacks" in cli("add", "10", "--series", "Rain").stderr
    log_days(cli, 30)
    assert [0.4, 0.77] in [chances(backup.path) for backup in backups_of(cli)]


@posix_only
def test_a_deleted_journal_is_rescued_from_the_open_file(journal):
    series = rain_series(journal)
    say(journal, series, TODAY, 0.4)
    before = dump(journal)
    journal.path.unlink()
    with pytest.raises(faults.Vanished):
        say(journal, series, TODAY, 0.5)
    assert journal.restore(journal.backups.all()[0].path).kept is None
    assert dump(journal) == before


def test_a_file_is_on_the_disk_before_it_gets_its_name(tmp_path, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda handle: synced.append(os.fstat(handle).st_size))
    monkeypatch.setattr(sys, "platform", "linux")
    machine.write_file(tmp_path / "small.txt", b"12345")
    assert synced[0] == 5


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"\\nas\home\my journal.fdesk", "file:////nas/home/my%20journal.fdesk"),
        (r"C:\50%\a#b?.fdesk", "file:///C%3A/50%25/a%23b%3F.fdesk"),
    ],
)
def test_sqlite_is_never_given_a_host(path, uri):
    assert uri_of(PureWindowsPath(path)) == uri


def test_a_commit_asks_macos_for_the_disk_itself(journal):
    with journal.reading() as connection:
        assert storage.pragma(connection, "fullfsync") == 1


def test_a_copy_from_before_the_upgrade_put_over_the_journal_costs_no_entry(cli):
    released = Path(__file__).parents[1] / "released" / "member.fdesk"
    shutil.copyfile(released, cli.path)
    cli("add", "77", "--series", "New", "--kind", "rain")
    shutil.copyfile(released, cli.path)
    assert "lacks entries" in cli("add", "11", "--series", "Other", "--kind", "rain").output
    [kept] = [backup for backup in backups_of(cli) if backup.occasion is Occasion.LOSS]
    with Journal(kept.path) as journal:
        assert journal.find_series("New")


def test_a_restore_after_an_older_copy_came_keeps_what_that_lacks(cli, tmp_path):
    cli("add", "10", "--series", "Rain", "--kind", "rain")
    older = shutil.copy(cli.path, tmp_path / "older.fdesk")
    cli("add", "77", "--series", "Rain")
    shutil.copy(older, cli.path)
    cli("restore", older)
    cli("add", "11", "--series", "Rain")
    assert any(0.77 in chances(backup.path) for backup in backups_of(cli))


def test_a_journal_whose_folder_is_gone_is_restored_from_elsewhere(cli, tmp_path):
    cli("add", "10", "--series", "Rain", "--kind", "rain")
    elsewhere = Cli(tmp_path / "gone" / "journal.fdesk", cli.clock)
    elsewhere("restore", cli.path)
    assert chances(elsewhere.path) == [0.1]


@pytest.mark.parametrize("length", [None, 0, 8192])
def test_an_entry_survives_an_overwrite_that_comes_before_its_backup(journal, tmp_path, length):
    series = rain_series(journal)
    journal.back_up_if_changed()
    older = journal.path.read_bytes()
    say(journal, series, TODAY, 0.7)
    journal.path.write_bytes(older[:length])
    with suppress(DeskError):
        assert "lacks entries" in journal.back_up_if_changed()
    assert any(health.in_words(b.path).startswith("1 forecast") for b in journal.backups.all())


def test_a_deletion_is_no_loss_to_a_program_that_writes_before_its_backup(journal, clock):
    series = rain_series(journal)
    entry = say(journal, series, TODAY, 0.1)
    journal.back_up_if_changed()
    forecasting.delete_forecast(journal, series, entry.question, entry.forecasts[0])
    assert Cli(journal.path, clock)("add", "20", "--series", "Rain").stderr == ""
    assert journal.back_up_if_changed() == ""


def test_no_file_is_written_among_the_backups_of_a_journal_by_any_name(tmp_path, clock):
    cli = Cli(tmp_path / "x.db", clock)
    with Journal(cli.path, clock) as journal:
        rain_series(journal)
        journal.back_up_if_changed()
    assert "would replace" in cli("export", tmp_path / "x.db.backups" / "r.ics", ok=False).stderr
