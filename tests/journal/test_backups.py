import shutil
from datetime import timedelta
from pathlib import Path

import pytest

from forecastdesk.journal import actions, faults, health
from forecastdesk.journal.backups import Backup, Occasion, expendable
from forecastdesk.journal.journal import Journal
from forecastdesk.model.errors import DeskError
from tests.support import TODAY, dump, rain_series, say, utc


def test_thinning_keeps_days_then_weeks_months_and_years():
    now = utc("2026-03-10 12:00")
    daily = [
        Backup(now - timedelta(back), 0, Occasion.DAILY, Path(str(back))) for back in range(3650)
    ]
    by_hand = Backup(now - timedelta(2000, hours=1), 0, Occasion.MANUAL, Path("mine"))
    surplus = set(expendable([*daily, by_hand], TODAY))
    ages = [(now - backup.taken).days for backup in daily if backup not in surplus]
    assert by_hand not in surplus
    assert ages[:15] == list(range(15))
    assert [
        sum(low < age <= high for age in ages) for low, high in ((14, 92), (92, 731), (731, 3650))
    ] == [12, 22, 9]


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
    actions.choose_backup_folder(journal, str(second))
    assert (
        [path.name for path in second.rglob("*.fdesk")]
        == []
        != [journal.back_up(Occasion.MANUAL).name]
    )
    assert [health.problems(path) for path in second.rglob("*.fdesk")] == [[]]
    shutil.rmtree(second)
    with pytest.raises(DeskError, match="second folder"):
        journal.back_up(Occasion.MANUAL)
    actions.delete_series(journal, series)
    assert journal.all_series() == []


def test_a_plain_copy_of_the_open_file_is_whole(journal, tmp_path):
    say(journal, rain_series(journal), TODAY, 0.4)
    with Journal(Path(shutil.copy(journal.path, tmp_path / "copy.fdesk"))) as copy:
        assert dump(copy) == dump(journal)
