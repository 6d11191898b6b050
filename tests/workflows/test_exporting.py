import csv
import tempfile
import zipfile
from datetime import datetime, time, timedelta
from pathlib import Path

import icalendar
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from forecastdesk.exchange.portable import GeneralRules, MatchRules, series_under
from forecastdesk.journal.journal import Journal
from forecastdesk.model.amounts import TRACE, Amount
from forecastdesk.model.errors import DeskError
from forecastdesk.model.kinds import Kind, kind_of
from forecastdesk.model.moments import DAY
from forecastdesk.model.records import HOME_AWAY, HOME_DRAW_AWAY, YES_NO, Entry, Reading, Resolution
from forecastdesk.model.results import VOID, FinalScore, Stated
from forecastdesk.model.setup import Which
from forecastdesk.review import summary
from forecastdesk.review.selection import Selection
from forecastdesk.workflows import exporting
from tests.support import (
    AT_THE_GAUGE,
    TODAY,
    Cli,
    Clock,
    add_series,
    bring_in,
    dump,
    facts,
    general_series,
    imported,
    rain_series,
    say,
    store,
    utc,
)

AWKWARD = [
    "=1+1",
    "@home",
    "-5 degrees",
    "'quoted",
    "a;b,c",
    'say "no"',
    "NA",
    "void",
    "雨 ☔",
    "a|b",
    "<b>x</b>",
]
words = st.sampled_from(AWKWARD)


@st.composite
def entries(draw, series, back):
    details = {"note": draw(st.sampled_from(["", "two\nlines", *AWKWARD[:5]]))}
    results, reading = [st.sampled_from([0, 1, VOID]).map(Stated), st.none()], None
    if series.tie:
        day, amounts = TODAY - back * DAY, st.floats(0, 3).map(Amount) | st.just(TRACE)
        firsts = st.sampled_from([day, day, day - 2 * DAY])
        reading = draw(st.builds(Reading, firsts, st.just(day), amounts) | st.none())
    elif kind_of(series) is Kind.MATCH:
        details |= {
            "home": draw(words),
            "away": "Away",
            "outcomes": draw(st.sampled_from([HOME_AWAY, HOME_DRAW_AWAY])),
        }
        details["kickoff"] = draw(st.sampled_from([None, time(0), time(20, 30)]))
        results.append(st.builds(FinalScore, goals=st.tuples(st.integers(0, 3), st.integers(0, 3))))
    else:
        named = st.lists(words, min_size=2, max_size=4, unique=True).map(tuple)
        details |= {"title": draw(words), "outcomes": draw(named | st.just(YES_NO))}
    question = series.question_on(TODAY - back * DAY, **details)
    forecasts = []
    for _ in range(draw(st.integers(0, 3))):
        weights = [
            draw(st.integers(1, 999)),
            *(draw(st.integers(0, 999)) for _ in question.outcomes[1:]),
        ]
        made = st.integers(-90, 9).map(
            lambda hours: {"made_at": question.cutoff + timedelta(hours=hours)}
        )
        timing = draw(made | st.sampled_from([{}, {"lead": 0}, {"lead": 2}]))
        name = draw(st.sampled_from(["Me", "=Anna"]))
        forecasts.append(
            imported(
                name, [w / sum(weights) for w in weights], vouched=draw(st.booleans()), **timing
            )
        )
    result = draw(st.one_of(results))
    return Entry(question, tuple(forecasts), result and Resolution(result), reading)


RULES = [replace(AT_THE_GAUGE, threshold_mm=1.0), MatchRules(), GeneralRules()]


def flat(value, path=""):
    if not isinstance(value, dict):
        return {path: value}
    return {
        key: leaf
        for name, part in value.items()
        for key, leaf in flat(part, f"{path}/{name}").items()
    }


@pytest.mark.parametrize(("rules", "suffix"), [*((r, ".csv") for r in RULES), (RULES[1], ".xlsx")])
@settings(max_examples=15)
@given(data=st.data())
def test_an_export_imports_again_to_the_same_scores(rules, suffix, data):
    series = series_under(
        rules, "S", data.draw(st.sampled_from(["Pacific/Auckland", "America/St_Johns"]))
    )
    made = [data.draw(entries(series, back)) for back in range(9, data.draw(st.integers(1, 8)), -1)]
    with (
        tempfile.TemporaryDirectory() as folder,
        Journal(Path(folder, "a"), Clock()) as first,
        Journal(Path(folder, "b"), Clock()) as second,
    ):
        original, path = store(first, series, made), Path(folder, f"export{suffix}")
        exporting.export_questions(first, series, original.questions.id.tolist(), path)
        copy = second.arrays(bring_in(second, path.read_bytes()).series.id)
        assert facts(second) == facts(first)
        assert list(copy.questions.note) == list(original.questions.note)
        for choice in (Which.LAST, Which.OPENING, 2):
            reports = [
                flat(summary.as_data(arrays, Selection(choice=choice)))
                for arrays in (original, copy)
            ]
            assert reports[1] == pytest.approx(reports[0], abs=2e-6)
        assert bring_in(first, path.read_bytes()).size == 0


def test_no_spreadsheet_runs_a_users_text_and_times_carry_their_zone(journal, tmp_path):
    series = general_series(journal)
    entry = say(
        journal, series, series.question_on(TODAY, title="=HYPERLINK(1)"), 0.5, forecaster="@Anna"
    )
    for name in ("out.csv", "out.xlsx"):
        exporting.export_questions(journal, series, [entry.question.id], tmp_path / name)
    [row] = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert (row["title"], row["forecaster"], row["cutoff"]) == (
        "'=HYPERLINK(1)",
        "'@Anna",
        "2026-03-10T23:59:59+00:00",
    )
    with zipfile.ZipFile(tmp_path / "out.xlsx") as book:
        assert b"<f>" not in book.read("xl/worksheets/sheet1.xml")
        assert b">=HYPERLINK(1)<" in book.read("xl/worksheets/sheet1.xml")


def test_the_lossless_export_is_a_journal_and_never_replaces_the_open_one(journal, tmp_path):
    say(journal, rain_series(journal), TODAY, 0.4)
    journal.save_copy(tmp_path / "copy.fdesk")
    with Journal(tmp_path / "copy.fdesk") as copy:
        assert dump(copy) == dump(journal)
    with pytest.raises(DeskError, match="would replace a journal"):
        journal.save_copy(journal.path)


def test_reminders(journal, tmp_path):
    rain_series(journal, "Europe/Berlin")
    personal = general_series(journal)
    say(journal, personal, personal.question_on(TODAY + 3 * DAY, title="It comes; or not"), 0.5)
    Cli(journal.path, journal.clock)("export", tmp_path / "r.ics")
    daily, due = icalendar.Calendar.from_ical((tmp_path / "r.ics").read_bytes()).walk("VEVENT")
    assert (daily.start, daily["rrule"]["freq"]) == (utc("2026-03-10 08:30"), ["DAILY"])
    assert (str(due["summary"]), due.start) == ("Due: It comes; or not", utc("2026-03-13 09:00"))


def test_reminders_are_in_the_forms_that_outlook_reads(journal, tmp_path):
    rain_series(journal, "Europe/Berlin")
    personal = add_series(journal, GeneralRules(), "Personal", "Europe/Berlin")
    say(journal, personal, personal.question_on(TODAY + 3 * DAY, title="It comes"), 0.5)
    Cli(journal.path, journal.clock)("export", tmp_path / "r.ics")
    text = (tmp_path / "r.ics").read_text("utf-8")
    assert "RDATE" not in text
    assert all(f"BYDAY=-1SU;BYMONTH={month}" in text for month in (3, 10))
    assert "DTSTART:20260313T080000Z" in text
    assert text.count("SEQUENCE:") == 2
    zone = icalendar.Calendar.from_ical(text).timezones[0].to_tz(lookup_tzid=False)
    offsets = [datetime(2026, month, 15, tzinfo=zone).utcoffset().seconds for month in (1, 7, 12)]
    assert offsets == [3600, 7200, 3600]
