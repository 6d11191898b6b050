"""Each fault is caused for real, gets its own message, and loses nothing."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from benchmarks import stress
from forecastdesk.journal import faults, forecasting, health, migrate, schema, storage
from forecastdesk.journal.backup_names import Occasion
from forecastdesk.journal.journal import Journal
from forecastdesk.model.beliefs import Chances
from forecastdesk.model.errors import InputError
from tests.support import TODAY, dump, rain_series, say, settle


def execute(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(sql)


@pytest.fixture
def used(journal):
    series = rain_series(journal)
    say(journal, series, TODAY, 0.4)
    settle(journal, series, TODAY, outcome=0)
    return series


def test_a_full_disk(journal, used):
    before = dump(journal)
    # SQLite's own quota gives the very error of a full disk, and needs no privileges.
    with journal.action("quota") as writer, writer.reading() as connection:
        storage.pragma(connection, f"max_page_count={storage.pragma(connection, 'page_count')}")
    with pytest.raises(faults.DiskFull, match="Free some space"):
        forecasting.record_forecast(
            journal, used, used.question_on(TODAY), Chances((0.5, 0.5)), reasoning="x" * 99_999
        )
    assert dump(journal) == before
    assert len(say(journal, used, TODAY, 0.6).forecasts) == 2


def test_a_really_full_disk(tmp_path, clock):
    disk = tmp_path / "disk"
    disk.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=256k", "tmpfs", disk]
    if (
        not shutil.which("mount")
        or subprocess.run(mount, capture_output=True, check=False).returncode
    ):
        pytest.skip("this machine does not let the tests mount a small disk")
    try:
        with Journal(disk / "j.fdesk", clock) as journal:
            series = rain_series(journal)
            with pytest.raises(OSError, match="No space"):
                (disk / "filler").write_bytes(bytes(300_000))
            with pytest.raises(faults.DiskFull):
                say(journal, series, TODAY, 0.4)
            (disk / "filler").unlink()
            assert len(say(journal, series, TODAY, 0.4).forecasts) == 1
    finally:
        subprocess.run(["umount", disk], check=True)


# Root may write anywhere, unless it gives up the capability to.
UNPRIVILEGED = (
    ["setpriv", "--bounding-set=-dac_override"] if getattr(os, "geteuid", lambda: 1)() == 0 else []
)


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX permissions")
@pytest.mark.parametrize("what", ["file", "folder"])
def test_read_only(journal, used, what):
    target = journal.path if what == "file" else journal.path.parent
    if UNPRIVILEGED and (not shutil.which("setpriv") or subprocess.call([*UNPRIVILEGED, "true"])):
        pytest.skip("root cannot give up its right to write here")
    command = [*UNPRIVILEGED, sys.executable, "-m", "forecastdesk", "--journal", journal.path]
    target.chmod(0o555)
    try:
        added = subprocess.run(
            [*command, "add", "45", "--series", "Rain"], capture_output=True, text=True, check=False
        )
        read = subprocess.run(
            [*command, "report", "--series", "Rain"], capture_output=True, check=False
        )
    finally:
        target.chmod(0o755)
    assert (added.returncode, read.returncode) == (1, 0)
    assert "is read-only" in added.stderr


@pytest.mark.skipif(os.name == "nt", reason="an open file cannot be moved on Windows")
def test_a_vanished_folder_takes_no_entry_until_it_is_back(tmp_path, clock):
    folder = tmp_path / "stick"
    folder.mkdir()
    with Journal(folder / "j.fdesk", clock) as journal:
        series = rain_series(journal)
        folder.rename(tmp_path / "elsewhere")
        with pytest.raises(faults.Vanished):
            say(journal, series, TODAY, 0.4)
        (tmp_path / "elsewhere").rename(folder)
        assert len(say(journal, series, TODAY, 0.4).forecasts) == 1


def test_a_locked_file(tmp_path, clock, monkeypatch):
    monkeypatch.setattr(storage, "WAIT_MS", 20)
    with (
        Journal(tmp_path / "j.fdesk", clock) as journal,
        closing(sqlite3.connect(journal.path)) as other,
    ):
        series = rain_series(journal)
        other.execute("BEGIN EXCLUSIVE")
        journal.look_for_outside_changes()
        with pytest.raises(faults.Locked):
            say(journal, series, TODAY, 0.4)
        other.rollback()
        assert len(say(journal, series, TODAY, 0.4).forecasts) == 1


def test_foreign_files_are_left_alone(tmp_path):
    text, database = tmp_path / "notes.txt", tmp_path / "other.db"
    text.write_text("date,chance\n" * 50)
    execute(database, "CREATE TABLE cats (name)")
    for path in (text, database):
        before = path.read_bytes()
        with pytest.raises(faults.NotAJournal):
            Journal(path)
        assert path.read_bytes() == before


def test_a_journal_from_a_newer_version(journal):
    execute(journal.path, "UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(faults.TooNew):
        Journal(journal.path)


@pytest.mark.parametrize(
    "damage",
    [
        lambda d: d[:4096] + b"\xff" * (len(d) - 4096),
        lambda d: d[: len(d) // 2],
        lambda d: b"",
        lambda d: b"\0" * 100 + d[100:],
    ],
)
def test_a_damaged_file_is_never_overwritten(journal, used, clock, damage):
    before, backup = dump(journal), journal.back_up(Occasion.MANUAL)
    journal.close()
    broken = damage(journal.path.read_bytes())
    journal.path.write_bytes(broken)
    with pytest.raises(faults.Damaged):
        Journal(journal.path, clock)
    assert journal.backups.restore(backup).kept.read_bytes() == broken
    with Journal(journal.path, clock) as restored:
        assert dump(restored) == before


def test_a_deleted_journal_with_backups_does_not_come_back_empty(journal, used):
    journal.back_up(Occasion.DAILY)
    journal.close()
    journal.path.unlink()
    with pytest.raises(faults.Lost):
        Journal(journal.path)


def test_check_finds_rows_that_break_the_rules(journal, used, cli):
    assert "sound" in cli("check").output
    execute(
        journal.path, "UPDATE forecasts SET belief = json_set(belief, '$.probabilities[0]', 0.9)"
    )
    execute(journal.path, "UPDATE resolutions SET question_id = 1")
    assert len(health.problems(journal.path)) == 2
    assert "do not fit" in cli("check", ok=False).stderr


def test_the_migrations_give_the_schema(journal):
    with journal.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
    scripts = ScriptDirectory(str(migrate.SCRIPTS)).walk_revisions()
    assert tuple(script.revision for script in scripts)[::-1] == migrate.REVISIONS


@pytest.fixture
def next_migration(tmp_path, monkeypatch):
    def add(*statements):
        scripts = shutil.copytree(migrate.SCRIPTS, tmp_path / "migrations")
        head = (
            "import sqlalchemy as sa\nfrom alembic import op\nrevision = "
            f"'next'\ndown_revision = {migrate.REVISIONS[-1]!r}\n"
        )
        (scripts / "versions/next.py").write_text(
            head + "def upgrade():\n    " + "\n    ".join(statements)
        )
        monkeypatch.setattr(migrate, "SCRIPTS", scripts)
        monkeypatch.setattr(migrate, "REVISIONS", (*migrate.REVISIONS, "next"))

    return add


REBUILD = (
    "with op.batch_alter_table('questions', recreate='always') "
    "as t: t.add_column(sa.Column('new', sa.Text))"
)


@pytest.mark.parametrize(
    "second_half", ["raise RuntimeError", "op.execute('DELETE FROM forecasts')"]
)
def test_a_migration_that_fails_halfway_leaves_the_file_as_it_was(
    journal, used, next_migration, second_half
):
    journal.close()
    before = journal.path.read_bytes()
    next_migration(REBUILD, second_half)
    with pytest.raises(faults.MigrationFailed):
        Journal(journal.path)
    assert journal.path.read_bytes() == before


def test_a_migration_is_backed_up_first_and_keeps_every_row(journal, used, next_migration):
    before = dump(journal)
    next_migration(REBUILD)
    with Journal(journal.path) as upgraded:
        assert dump(upgraded) == before
    assert [backup.occasion for backup in journal.backups.all()] == [Occasion.UPGRADE]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="the stress test forks")
def test_killing_a_writer_loses_nothing_confirmed():
    result = subprocess.run(
        [sys.executable, stress.__file__, "25"], capture_output=True, text=True, check=False
    )
    assert result.returncode == 0, result.stderr
    assert result.stdout.startswith("25 kills")


@pytest.mark.parametrize(
    "damage",
    [
        """UPDATE resolutions SET result = '{"type":"value","value":7}'""",
        """UPDATE resolutions SET result = '{"type":"stated","outcome":5}'""",
    ],
)
def test_an_odd_row_is_found_and_locks_no_backup_up(journal, used, tmp_path, damage):
    journal.save_copy(copy := tmp_path / "copy.fdesk")
    execute(copy, damage)
    assert len(health.problems(copy)) == 1
    journal.restore(copy)
    assert health.problems(journal.path) == health.problems(copy)


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE questions SET day = 'soon'",
        "UPDATE forecasts SET belief = '{'",
        "UPDATE series SET schedule = '{}'",
        "DROP TABLE bets",
    ],
)
def test_a_backup_that_cannot_be_read_whole_is_not_restored(journal, used, tmp_path, damage):
    journal.save_copy(copy := tmp_path / "copy.fdesk")
    execute(copy, damage)
    with pytest.raises(InputError, match="no sound backup"):
        journal.restore(copy)
