"""Small tools for building journals in tests."""

import io
import json
import os
import shlex
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path

import numpy as np
import pytest
import xlsxwriter
from click.testing import CliRunner

from forecastdesk.cli.main import desk
from forecastdesk.cli.session import Session
from forecastdesk.exchange.options import Ambiguous, Options
from forecastdesk.exchange.portable import GeneralRules, MatchRules, RainRules, series_under
from forecastdesk.exchange.source import Source
from forecastdesk.journal import actions, forecasting, outcomes, setting_up
from forecastdesk.model.amounts import Amount
from forecastdesk.model.batch import Batch
from forecastdesk.model.beliefs import Chances
from forecastdesk.model.records import Entry, Forecast, Origin, Resolution
from forecastdesk.model.results import Stated, result_of
from forecastdesk.reconcile.merge import make_plan
from forecastdesk.reconcile.plan import Decisions
from forecastdesk.review.agenda import Agenda
from forecastdesk.text import typed
from forecastdesk.workflows import importing

ROOT = Path(__file__).parents[1]
LINE = "A prediction, its chance and its due date"  # the field on Today
posix_only = pytest.mark.skipif(os.name == "nt", reason="Windows does not let an open file go")
SHARED = ROOT.parent / "shared" / "data"
TODAY = date(2026, 3, 10)  # a Tuesday


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


MORNING = RainRules(start=time(10), cutoff=time(10))
AT_THE_GAUGE = RainRules(start=time(9), end=time(9), cutoff=time(10))


class Clock:
    def __init__(self, start="2026-03-10 08:00"):
        self.now = utc(start)

    def __call__(self):
        self.now += timedelta(microseconds=1)
        return self.now

    def set(self, text):
        self.now = utc(text)

    def advance(self, **step):
        self.now += timedelta(**step)


class Cli:
    def __init__(self, path, clock):
        self.path, self.clock = path, clock

    def __call__(self, *arguments, ok=True):
        arguments = ["--journal", *map(str, (self.path, *arguments))]
        result = CliRunner().invoke(
            desk, arguments, obj=Session(self.clock), catch_exceptions=False
        )
        assert ok is None or (result.exit_code == 0) == ok, result.output
        return result

    def report(self, series, *arguments):
        return json.loads(self("report", "--series", series, "--json", *arguments).stdout)


def add_series(journal, rules, name, zone="UTC"):
    series = series_under(rules, name, zone)
    setting_up.save_series(journal, series)
    return series


def rain_series(journal, zone="UTC", rules=None):
    return add_series(journal, rules or MORNING, "Rain", zone)


def match_series(journal, **rules):
    return add_series(journal, MatchRules(**rules), "League")


def general_series(journal):
    return add_series(journal, GeneralRules(), "Personal")


def say(journal, series, question, *chances, **how):
    if isinstance(question, date):
        question = series.question_on(question)
    probabilities = typed.both_sides(chances[0]) if len(chances) == 1 else chances
    return forecasting.record_forecast(journal, series, question, Chances(probabilities), **how)


def settle(journal, series, question, outcome=None, goals=None, amount_mm=None):
    if isinstance(question, date):
        question = series.question_on(question)
    if amount_mm is not None:
        return measure(journal, series, question.day, question.day, amount_mm)[0]
    return outcomes.resolve(journal, [(series, question)], result_of(outcome, goals))[0]


def measure(journal, series, first, last, millimetres, **how):
    return outcomes.record_reading(journal, series, first, last, Amount(millimetres), **how)


def store(journal, series, entries, roles=None):
    plan = make_plan(series, Batch(entries, roles or {}), journal.holdings(series), journal.now())
    actions.apply_plan(journal, plan, "test data", journal.revision)
    return journal.arrays(series.id)


def due(journal, now):
    return Agenda(journal, now).due()


def imported(name, probabilities, odds=None, range=None, exact_score=None, **details):
    entered = utc("2026-01-01")
    return Forecast(
        forecaster=name,
        belief=Chances(tuple(map(float, probabilities)), odds, range, exact_score),
        entered_at=entered,
        origin=Origin.FILE,
        **details,
    )


def rain_entries(series, chances, wet, last=TODAY - timedelta(2)):
    """One imported forecast and outcome a day, up to `last`."""
    return [
        Entry(
            series.question_on(last - timedelta(len(wet) - 1 - at)),
            (imported("Me", typed.both_sides(float(chance))),),
            Resolution(Stated(int(not rained)), origin=Origin.FILE),
        )
        for at, (chance, rained) in enumerate(zip(chances, wet, strict=True))
    ]


def preview(journal, content, series="S", decisions=None, **options):
    data = content if isinstance(content, bytes) else content.encode()
    request = importing.Request(
        Source("file", data), series, Options(**options), decisions or Decisions()
    )
    return importing.preview(journal, request)


def bring_in(journal, content, series="S", decisions=None, **options):
    found = preview(journal, content, series, decisions, **options)
    importing.apply(journal, found)
    return found.plan


def facts(journal, name="S"):
    """A series as plain values: (day, title, forecasts, outcome) for each question."""
    series = journal.series_named(name)
    return [
        (
            entry.question.day.isoformat(),
            entry.question.title
            or " v ".join(filter(None, (entry.question.home, entry.question.away))),
            sorted(
                (f.forecaster, *(round(p, 6) for p in f.belief.probabilities[:-1]))
                for f in entry.forecasts
            ),
            {-1: "open", -2: "void"}.get(series.outcome_of(entry))
            or entry.question.outcomes[series.outcome_of(entry)],
        )
        for entry in journal.entries(series)
    ]


def dump(journal):
    return (
        journal.all_series(),
        journal.forecasters(),
        [journal.entries(s) for s in journal.all_series()],
    )


def tampere_table():
    """Chances and outcomes with the counts that the Finnish Meteorological Institute published."""
    said = [46, 55, 59, 41, 19, 22, 22, 34, 24, 11, 13]
    wet = [1, 1, 5, 5, 4, 8, 6, 16, 16, 8, 11]
    hits = [np.arange(count) < rained for count, rained in zip(said, wet, strict=True)]
    return np.repeat(np.arange(11) / 10, said), np.concatenate(hits).astype(float)


def workbook(sheets):
    """xlsx bytes from {name: rows}, with dates as real date cells."""
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"default_date_format": "yyyy-mm-dd"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for at, row in enumerate(rows):
                sheet.write_row(at, 0, row)
    return data.getvalue()


def offered(refusal, words):
    """The options of the one way on, among those that a refusal lists, that has these words."""
    (way,) = [line for line in refusal.stderr.splitlines() if line[:4] == "  --" and words in line]
    return shlex.split(way.strip().split("    (")[0])


def answer(journal, content, words, series="S", **options):
    """Import with the reply that has these words."""
    question = preview(journal, content, series, **options).problem
    assert isinstance(question, Ambiguous)
    (reply,) = [each for each in question.replies if words in each.label]
    given = Options(**options).answered(question.option, reply.value)
    return bring_in(journal, content, series, **vars(given))


def open_day(journal, series, now=None):
    return Agenda(journal, now or journal.now()).routine(series).open_day
