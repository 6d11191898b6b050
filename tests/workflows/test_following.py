"""A station follows a file."""

import sqlite3
from contextlib import closing

import pytest

from forecastdesk.exchange.formats import weewx
from forecastdesk.workflows.following import Follower
from tests.stations import forecast, garden, values, write_weewx
from tests.support import TODAY, dump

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
