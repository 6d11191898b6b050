"""Kills a writing process at random moments, and checks the journal after each.

python benchmarks/stress.py [KILLS]
"""

import itertools
import os
import random
import secrets
import signal
import sys
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path

from forecastdesk.exchange.portable import (
    DailyRules,
    MatchRules,
    NumberRules,
    RainRules,
    series_under,
)
from forecastdesk.journal import betting, forecasting, health, outcomes, setting_up
from forecastdesk.journal.journal import Journal
from forecastdesk.model import records
from forecastdesk.model.beliefs import Chances, Estimate
from forecastdesk.model.bets import Bet
from forecastdesk.model.results import Stated, Value

WRITTEN = (
    (series_under(RainRules(), "Rain", "UTC"), (Chances((0.3, 0.7)), Stated(0))),
    (series_under(DailyRules(), "I run", "UTC"), (Chances((0.8, 0.2)), Stated(1))),
    (series_under(NumberRules(unit="km"), "Distance", "UTC"), (Estimate(8, (6, 10)), Value(7))),
)

LEAGUE = series_under(MatchRules(), "League", "UTC")

FIRST_DAY = date(1800, 1, 1)
TIPSTERS = ("A", "B", "C")
KILLS_A_JOURNAL = 50


def write_forever(path: Path, start: int, confirmations: int) -> None:
    """Each entry is one action on four series, confirmed only once it has returned."""
    # A forked process would repeat its parent's ids; a real one draws its own start.
    records._ids = itertools.count(secrets.randbits(62))
    with Journal(path) as journal:
        for number in range(start, sys.maxsize):
            with journal.action("entry"):
                bet = Bet(placed=journal.now(), day=FIRST_DAY, event="A - B", odds=2.5, stake=1000)
                betting.save(journal, LEAGUE, bet, "£")
                for series, (belief, result) in WRITTEN:
                    question = series.question_on(FIRST_DAY + timedelta(number))
                    for name in TIPSTERS:
                        forecasting.record_forecast(journal, series, question, belief, name)
                    outcomes.resolve(journal, [(series, question)], result)

            os.write(confirmations, b".")


def kill_once(path: Path, held: int, delay: float) -> tuple[int, bool]:
    """How many entries the journal now holds, and whether the kill left a commit half done."""
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        try:
            write_forever(path, held, writing)
        finally:
            os._exit(1)
    os.close(writing)
    with os.fdopen(reading, "rb", buffering=0) as pipe:
        confirmed = len(pipe.read(1))
        assert confirmed, "the writer did not start"
        time.sleep(delay)
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        confirmed += len(pipe.read())
    mid_commit = Path(f"{path}-journal").exists()
    with Journal(path) as journal:
        found = [journal.entries(series) for series, _ in WRITTEN]
        assert len(journal.bets(LEAGUE)) == len(found[0]), "half an entry"
    assert health.problems(path) == []
    for entries in found:
        assert held + confirmed <= len(entries) <= held + confirmed + 1, "an entry is lost"
        is_whole = all(len(e.forecasts) == len(TIPSTERS) and e.resolution for e in entries)
        assert (is_whole, len(entries)) == (True, len(found[0])), "half an entry"

    return len(found[0]), mid_commit


def main(kills: int) -> None:
    delays, entries, inside = random.Random(0), 0, 0
    for first in range(0, kills, KILLS_A_JOURNAL):
        with tempfile.TemporaryDirectory() as folder:
            path, held = Path(folder, "stress.fdesk"), 0
            with Journal(path) as journal:
                setting_up.save_series(journal, LEAGUE)
            for _ in range(min(KILLS_A_JOURNAL, kills - first)):
                held, mid_commit = kill_once(path, held, delays.uniform(0, 0.04))
                inside += mid_commit
            entries += held
    print(f"{kills} kills, {inside} inside a transaction; all {entries} entries whole")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 500)
