import shutil
from datetime import timedelta
from itertools import pairwise
from pathlib import Path

import pytest

from forecastdesk.journal import faults, health, setting_up
from forecastdesk.journal.backup_names import Backup, Occasion, expendable
from forecastdesk.journal.journal import Journal
from forecastdesk.model.errors import DeskError
from tests.support import TODAY, dump, rain_series, say, utc


def test_ten_years_of_daily_thinning_keep_days_then_weeks_months_and_years():
    now = utc("2026-03-10 12:00")
    by_hand = Backup(0, now - timedelta(4000), Occasion.MANUAL, Path("mine"))
    kept = [by_hand]
    for number, back in enumerate(range(3649, -1, -1), 1):
        kept.insert(0, Backup(number, now - timedelta(back), Occasion.DAILY, Path(str(back))))
        surplus = expendable(kept)
        kept = [backup for backup in kept if backup not in surplus]
    assert kept.pop() == by_hand
    gaps = [(newer.taken - older.taken).days for newer, older in pairwise(kept)]
    assert gaps[:15] == [1] * 15
    assert gaps[16:26] == [7] * 10
    assert set(gaps[28:48]) == {28, 35}
    assert [backup.taken.year for backup in kept[49:]] == list(range(2024, 2015, -1))


def test_one_backup_for_each_day_on_which_something_changed(journal, clock):
    series = rain_series(journal)
    for chances in ([0.1, 0.2], [], [0.3]):
        for chance in chances:
            say(journal, series, TODAY, chance)
            journal.back_up_if_changed()
        journal.back_up_if_changed()
        clock.advance(days=1)
    held = [
        (backup.taken.day, health.in_words(backup.path)[:11]) for backup in journal.backups.all()
    ]
    assert held == [(12, "3 forecasts"), (10, "2 forecasts")]


def test_restoring_keeps_the_present_and_an_open_window_follows(journal, cli):
    series = rain_series(journal)
    say(journal, series, TODAY, 0.1)
    earlier, backup = dump(journal), journal.back_up(Occasion.MANUAL)
    say(journal, series, TODAY, 0.9)
    later = dump(journal)
    cli("restore", backup)
    assert len(journal.arrays(series.id).forecasts) == 1
    assert dump(journal) == earlier
    journal.restore(next(b.path for b in journal.backups.all() if b.occasion is Occasion.RESTORE))
    assert dump(journal) == later


def test_a_file_that_is_no_backup_is_not_restored(journal, tmp_path):
    series = rain_series(journal)
    (tmp_path / "junk").write_text("junk" * 100)
    with pytest.raises(faults.NotAJournal):
        journal.restore(tmp_path / "junk")
    assert journal.all_series() == [series]


def test_the_second_folder_gets_a_copy_and_its_absence_stops_no_change(journal, tmp_path):
    series, second = rain_series(journal), tmp_path / "stick"
    second.mkdir()
    setting_up.choose_backup_folder(journal, str(second))
    assert (
        [path.name for path in second.rglob("*.fdesk")]
        == []
        != [journal.back_up(Occasion.MANUAL).name]
    )
    assert [health.problems(path) for path in second.rglob("*.fdesk")] == [[]]
    shutil.rmtree(second)
    with pytest.raises(DeskError, match="second folder"):
        journal.back_up(Occasion.MANUAL)
    setting_up.delete_series(journal, series)
    assert journal.all_series() == []


def test_a_plain_copy_of_the_open_file_is_whole(journal, tmp_path):
    say(journal, rain_series(journal), TODAY, 0.4)
    with Journal(Path(shutil.copy(journal.path, tmp_path / "copy.fdesk"))) as copy:
        assert dump(copy) == dump(journal)
