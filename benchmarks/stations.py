"""A home station's database, and the climatology of a number."""

import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import numpy as np

from benchmarks.measure import duration, report, seconds
from forecastdesk.estimators import usual_numbers
from forecastdesk.journal.journal import Journal
from forecastdesk.scoring import intervals
from forecastdesk.workflows import following

_DAY = 86400
_OTHER_COLUMNS = 108  # of WeeWX's standard schema, of which a station fills some twenty


def _write(path: Path, first: int, last: int) -> None:
    stamps = np.arange(first + 60, last + 60, 60)
    rng = np.random.default_rng(first)
    rain = 0.2 * (rng.random(len(stamps)) < 0.01)
    columns = stamps, rng.normal(10, 5, len(stamps)), rain, rng.gamma(2, 2, len(stamps))
    others = [f"other{at}" for at in range(_OTHER_COLUMNS)]
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(
            "CREATE TABLE IF NOT EXISTS archive (dateTime INTEGER PRIMARY KEY, usUnits, interval, "
            f"outTemp, {','.join(others)}, rain, windGust)"
        )
        database.executemany(
            f"INSERT INTO archive (dateTime, outTemp, rain, windGust, usUnits, interval, "
            f"{','.join(others[:20])}) VALUES (?, ?, ?, ?, 17, 1{', 1.5' * 20})",
            zip(*(column.tolist() for column in columns), strict=True),
        )


def weewx(folder: Path) -> None:
    database, path = folder / "weewx.sdb", folder / "station.fdesk"
    end = int(time.time()) // _DAY * _DAY - _DAY
    _write(database, end - 365 * _DAY, end)
    command = [
        sys.executable,
        "-m",
        "forecastdesk",
        "--journal",
        str(path),
        "import",
        str(database),
    ]
    start = time.perf_counter()
    child = subprocess.Popen(
        [*command, "--series", "S", "--zone", "UTC", "--follow"], stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(child.pid, 0)
    assert status == 0
    result = f"{duration(time.perf_counter() - start)}, {usage.ru_maxrss / 1000:.0f} MB"
    report("Import a year of one-minute WeeWX records, by the command line", result, "10 s, 500 MB")
    _write(database, end, end + _DAY)
    with Journal(path) as journal:
        again = seconds(lambda: following.read_again(journal, journal.series_named("S").station), 1)
    report("Read it again after one more day", duration(again), "1 s")


def number_climatology(folder: Path) -> None:
    days = np.arange(50 * 365)
    values = np.random.default_rng(0).normal(size=len(days))
    spent = seconds(
        lambda: usual_numbers.by_time_of_year(days, values, days[-3650:], intervals.LEVELS)
    )
    report(
        "A number's climatology, for ten years of forecasts on 50 of history",
        duration(spent),
        "300 ms",
    )
