"""A station follows a file."""

import sqlite3
from contextlib import closing
from datetime import date, time
from itertools import count
from types import SimpleNamespace

import pytest

from forecastdesk.exchange.formats import weewx
from forecastdesk.journal import outcomes, setting_up
from forecastdesk.model.hours import Hours
from forecastdesk.workflows import following
from forecastdesk.workflows.following import Follower
from tests.stations import forecast, garden, read, values, write_weewx
from tests.support import TODAY, bring_in, dump, utc

DAYS = "Date,High (°C),Rain (mm)\n27/02/2026,11.5,0\n"


@pytest.fixture
def follow(journal, cli):
    garden(journal)

    def start(path):
        cli("import", path, "--series", "High", "--follow")
        journal.look_for_outside_changes()
        follower = Follower(journal)
        return follower, lambda: follower.look(journal.series_named("High").station)

    return start


def test_yesterday_resolves_itself_and_undo_passes_over_it(journal, clock, follow, tmp_path):
    path = write_weewx(tmp_path / "weewx.sdb", "2026-03-08", "2026-03-10 07:30")
    _, look = follow(path)
    forecast(journal, journal.series_named("High"), TODAY, "7")
    write_weewx(path, "2026-03-10 07:30", "2026-03-10 23:30", lambda _: (8.0, 1.0, 3.0))
    clock.set("2026-03-10 23:40")
    assert (look(), values(journal, "High")) == (0, {8: 5, 9: 5})
    write_weewx(
        path, "2026-03-10 23:30", "2026-03-11 00:30", lambda moment: (9.0 + moment.minute, 0.0, 3.0)
    )
    clock.set("2026-03-11 00:40")
    look()
    assert [values(journal, name)[10] for name in ("High", "Low", "Heavy rain")] == [9, 5, "yes"]
    assert (look(), journal.undo(), values(journal, "High")[10]) == (0, "forecast", 9)


def test_a_rolling_file_keeps_the_order_of_dates_that_it_once_showed(journal, follow, tmp_path):
    (path := tmp_path / "days.csv").write_text(DAYS, "utf-8")
    _, look = follow(path)
    path.write_text(DAYS.replace("27/02", "01/03"), "utf-8")
    assert (look(), values(journal, "High")) == (2, {27: 11.5, 1: 11.5})


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (None, "cannot be read"),
        (DAYS + "28/02/2026,1", "half-written"),
        ("", "half-written"),
        (DAYS + "28/02/2026,1x,0\n", "Line 3"),
    ],
)
def test_a_file_that_cannot_be_read_is_named_and_changes_nothing(
    journal, follow, tmp_path, content, why
):
    (path := tmp_path / "days.csv").write_text(DAYS, "utf-8")
    (follower, look), before = follow(path), dump(journal)
    path.unlink() if content is None else path.write_text(content, "utf-8")
    look()
    assert (why in follower.problem, "days.csv" in follower.problem, dump(journal)) == (
        True,
        True,
        before,
    )
    path.write_text(DAYS + "28/02/2026,14,0\n", "utf-8")
    assert (look(), follower.problem, values(journal, "High")[28]) == (2, "", 14)


def test_a_locked_or_cut_database_is_named_and_changes_nothing(
    journal, follow, tmp_path, monkeypatch
):
    monkeypatch.setattr(weewx, "_WAIT_SECONDS", 0.01)
    path = write_weewx(tmp_path / "weewx.sdb", "2026-03-01", "2026-03-08")
    (follower, look), before = follow(path), dump(journal)
    write_weewx(path, "2026-03-08", "2026-03-10")
    with closing(sqlite3.connect(path)) as database:
        database.execute("BEGIN EXCLUSIVE")
        look()
    assert "locked" in follower.problem
    path.write_bytes(path.read_bytes()[:-4096])
    look()
    assert ("half-written" in follower.problem, dump(journal)) == (True, before)


@pytest.fixture
def growing(follow, clock, tmp_path):
    """A followed database with a shower of 30 mm and 45 °C early on 7 March."""

    def record(moment):
        return (45.0, 30.0, 3.0) if moment == utc("2026-03-07 06:00") else (5.0, 0.0, 3.0)

    path = write_weewx(tmp_path / "weewx.sdb", "2026-03-05", "2026-03-10 07:30", record)
    _, look = follow(path)
    look()

    def grow():
        clock.advance(minutes=30)
        write_weewx(path, "2026-03-10 07:30", "2026-03-10 08:00")
        look()

    return path, grow


def test_what_was_removed_or_replaced_stays_so_while_the_file_is_the_same(journal, growing):
    high = journal.series_named("High")
    outcomes.remove_readings(journal, [(high, high.question_on(date(2026, 3, 7)))])
    bring_in(journal, "Date,High (°C)\n2026-03-08,11", "High")
    growing[1]()
    assert values(journal, "High") == {5: 5, 6: 5, 8: 11, 9: 5}


def test_a_day_stays_open_when_its_reading_gives_way_to_another(journal, growing):
    (path, grow), day = growing, date(2026, 3, 7)
    rain = journal.series_named("Rain")
    forecast(journal, journal.series_named("Heavy rain"), day, "50")
    outcomes.reopen(journal, [(rain, rain.question_on(day))])
    with closing(sqlite3.connect(path)) as database, database:
        evening = utc("2026-03-07 18:00").timestamp()
        database.execute("DELETE FROM archive WHERE abs(dateTime - ?) <= 3 * 3600", (evening,))
    grow()
    assert journal.entry_on(rain, day).reading.amount.is_lower_limit
    assert 7 not in values(journal, "Rain")


def test_past_days_keep_their_hours(journal, growing):
    rain = journal.series_named("Rain")
    setting_up.save_series(journal, rain.with_hours(Hours.at_the_gauge(time(9))))
    growing[1]()
    assert [day for day, was in values(journal, "Rain").items() if was == "rain"] == [7]


def test_a_spike_that_is_deleted_from_the_file_goes_from_the_journal(journal, growing):
    path, grow = growing
    with closing(sqlite3.connect(path)) as database, database:
        spike = utc("2026-03-07 06:00").timestamp()
        database.execute("DELETE FROM archive WHERE abs(dateTime - ?) <= 3600", (spike,))
        database.execute("DELETE FROM archive WHERE dateTime < ?", (spike - 2 * 86400,))
    grow()
    assert values(journal, "High") == {5: 5, 6: 5, 8: 5, 9: 5}
    assert "rain" not in values(journal, "Rain").values()


def test_a_day_is_filled_once_the_reading_that_was_typed_for_it_is_undone(
    journal, follow, tmp_path
):
    (path := tmp_path / "days.csv").write_text(DAYS, "utf-8")
    _, look = follow(path)
    read(journal, journal.series_named("High"), date(2026, 2, 28), "41")
    path.write_text(DAYS + "28/02/2026,14,0\n", "utf-8")
    look()
    journal.undo()
    path.write_text(DAYS + "28/02/2026,14,0\n01/03/2026,9,0\n", "utf-8")
    look()
    assert values(journal, "High") == {27: 11.5, 28: 14, 1: 9}


def test_a_run_of_empty_amounts_does_not_stop_a_followed_file(journal, follow, tmp_path):
    (path := tmp_path / "days.csv").write_text(
        "Date,High (°C),Rain (mm)\n2026-03-01,5,2\n", "utf-8"
    )
    _, look = follow(path)
    rows = "".join(f"2026-03-0{day},5,{8 if day == 6 else ''}\n" for day in range(2, 7))
    path.write_text(path.read_text("utf-8") + rows, "utf-8")
    look()
    assert values(journal, "Rain") == {1: "rain", 6: "rain"}


def test_a_file_that_was_slow_to_read_is_left_alone_for_a_while(follow, tmp_path, monkeypatch):
    monkeypatch.setattr(following, "_QUICK_SECONDS", -1)
    monkeypatch.setattr(following, "time", SimpleNamespace(monotonic=count().__next__))
    (path := tmp_path / "days.csv").write_text(DAYS, "utf-8")
    _, look = follow(path)
    look()
    path.write_text(DAYS + "28/02/2026,12,1\n", "utf-8")
    taken = [look() for _ in range(20)]
    assert (taken[0], sum(taken)) == (0, 2)
