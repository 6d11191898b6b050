"""A station's readings are stored once, and stand beside what the user has marked."""

import csv
from datetime import date, time, timedelta

import pytest

from forecastdesk.exchange.portable import rules_of, series_under
from forecastdesk.journal import outcomes, setting_up
from forecastdesk.model.amounts import TRACE, Amount, total_of
from forecastdesk.model.changes import Author, Changes
from forecastdesk.model.hours import Hours
from forecastdesk.model.moments import DAY
from forecastdesk.model.records import Entry, Origin, Reading
from forecastdesk.model.schedules import Daily
from forecastdesk.model.stations import Window, best_by_day
from forecastdesk.model.together import period_of
from forecastdesk.reconcile.totals import regrouped
from forecastdesk.review.threshold import effect_of
from forecastdesk.text import describe
from tests.support import (
    AT_THE_GAUGE,
    bring_in,
    due,
    facts,
    general_series,
    measure,
    open_day,
    rain_series,
    say,
    settle,
    store,
    utc,
)

MARCH = {day: date(2026, 3, day) for day in range(1, 11)}


@pytest.fixture
def series(journal):
    return rain_series(journal, rules=AT_THE_GAUGE)


def days(journal):
    return {int(row[0][-2:]): row[3] for row in facts(journal, "Rain")}


def result(journal, day):
    series = journal.series_named("Rain")
    return describe.result(series, journal.entry_on(series, MARCH[day]))


def test_a_days_own_reading_leaves_other_totals_alone(journal, series):
    measure(journal, series, MARCH[4], MARCH[6], 0)
    measure(journal, series, MARCH[7], MARCH[9], 5)
    measure(journal, series, MARCH[7], MARCH[7], 2)
    assert days(journal) == {4: "dry", 5: "dry", 6: "dry", 7: "rain", 8: "open", 9: "open"}
    assert len(journal.holdings(series).readings) == 3


def test_one_day_of_a_dry_total_can_be_opened_again(journal, series, clock):
    say(journal, series, MARCH[5], 0.5)
    measure(journal, series, MARCH[4], MARCH[6], 0)
    assert due(journal, clock.now) == []
    outcomes.reopen(journal, [(series, series.question_on(MARCH[5]))])
    assert days(journal) == {4: "dry", 5: "open", 6: "dry"}
    assert [entry.question.day for _, entry in due(journal, clock.now)] == [MARCH[5]]
    outcomes.reopen(journal, [(series, series.question_on(MARCH[day])) for day in (4, 5, 6)])
    assert journal.holdings(series).readings == []


def test_a_files_amount_is_kept_beside_a_marked_day(journal, series):
    settle(journal, series, MARCH[8], outcome=0)
    settle(journal, series, MARCH[7], outcome=0)
    plan = bring_in(journal, "date,rain (mm)\n2026-03-08,2.2", "Rain")
    assert (plan.size, result(journal, 8)) == (1, "Rain, 2.2 mm")
    effect = effect_of(journal.arrays(series.id), journal.readings(series), 5)
    assert "On 1 day the reading will contradict" in effect
    assert "no amount to go by, 1 day" in effect
    setting_up.save_series(journal, series.with_threshold(5))
    assert result(journal, 8) == "Rain as marked, though the reading is 2.2 mm"


def test_a_mark_overrules_the_gauge_until_it_is_taken_back_or_the_gauge_is_typed_again(
    journal, series
):
    settle(journal, series, MARCH[8], amount_mm=3)
    seen = []
    for facts_ in ({"outcome": 1}, {"outcome": 0}, {"outcome": 1}, {"amount_mm": 4}):
        settle(journal, series, MARCH[8], **facts_)
        seen.append(result(journal, 8))
    against = "Dry as marked, though the reading is 3 mm"
    assert seen == [against, "Rain, 3 mm", against, "Rain, 4 mm"]


def test_a_trace_stays_a_trace(journal, series, cli, tmp_path):
    cli.clock.set("2026-03-10 09:05")
    assert "Dry, a trace" in cli("resolve", "T", "--series", "Rain").stdout
    bring_in(journal, "date,rain (mm)\n2026-03-07,T\n2026-03-08,0", "Rain")
    cli("export", tmp_path / "rain.csv", "--series", "Rain")
    rows = csv.DictReader((tmp_path / "rain.csv").read_text("utf-8-sig").splitlines())
    assert [row["amount (mm)"] for row in rows] == ["T", "0", "T"]
    cli("import", tmp_path / "rain.csv", "--series", "Again")
    again = journal.entries(journal.series_named("Again"))
    assert [entry.reading.amount for entry in again] == [TRACE, Amount(0), TRACE]


def test_a_write_says_what_it_changed_and_who_made_it(journal, series):
    other, start = general_series(journal), journal.revision
    say(journal, series, MARCH[10], 0.5)
    measure(journal, series, MARCH[4], MARCH[5], 0)
    changes = journal.changes_since(start)
    assert changes == Changes({Author.USER}, {series.id: {MARCH[4], MARCH[5], MARCH[10]}})
    assert not changes.affects(other.id)
    start = journal.revision
    journal.undo()
    assert journal.changes_since(start).days == {series.id: {MARCH[4], MARCH[5]}}


@pytest.mark.parametrize(
    ("cutoff", "day", "closes"), [(22, -1, "03-09 22:00"), (7, -2, "03-08 07:00")]
)
def test_a_cutoff_can_lie_on_an_earlier_day(journal, series, cutoff, day, closes):
    hours = Hours(Window(time(7), time(7)), Daily(time(cutoff), day))
    series = series.with_hours(hours)
    assert (series.cutoff_on(MARCH[10]), hours.closes_deep_inside) == (utc(f"2026-{closes}"), False)
    assert series_under(rules_of(series), "Copy", "UTC").hours == hours
    assert (
        open_day(journal, series, utc(f"2026-{closes}") + timedelta(minutes=1)) == MARCH[10] + DAY
    )


def test_a_shorter_wet_total_does_not_open_a_day_that_a_longer_one_made_dry():
    def total(day, span, mm):
        last = date(2026, 3, day)
        return last, Reading(last - (span - 1) * DAY, last, Amount(mm), Origin.TYPED)

    def is_dry(reading):
        return reading.amount.value == 0

    by_day = dict([*(total(day, 4, 0) for day in (2, 3, 4, 5)), total(6, 3, 5), total(7, 3, 5)])
    best = best_by_day(regrouped(by_day, {date(2026, 3, 5)}, is_dry))
    assert [day.day for day in sorted(best) if is_dry(best[day])] == [2, 3, 4, 5]


def test_a_total_needs_days_without_gaps_between_them(journal):
    rain = rain_series(journal)  # from 10:00 to midnight
    days = [(rain, rain.question_on(date(2026, 3, day))) for day in (7, 8)]
    assert period_of(days) is None


@pytest.mark.parametrize("model_first", [False, True])
@pytest.mark.parametrize(("modelled", "stands"), [(0, 6), (9, 9)])
def test_a_model_never_has_less_than_a_gauge_with_a_gap(
    journal, series, model_first, modelled, stands
):
    day = MARCH[4]
    readings = [
        Reading(day, day, Amount(6, is_lower_limit=True), Origin.FILE),
        Reading(day, day, Amount(modelled), Origin.MODEL),
    ]
    for reading in readings[::-1] if model_first else readings:
        store(journal, series, [Entry(series.question_on(day), reading=reading)])
    assert journal.entry_on(series, day).reading.amount.value == stands


def test_a_total_with_a_gap_in_one_part_is_a_lower_limit():
    assert total_of([Amount(0.1, is_lower_limit=True), Amount(0)]).is_lower_limit
