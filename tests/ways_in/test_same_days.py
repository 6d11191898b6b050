"""A midnight, a range of days and a day that is kept open mean the same everywhere."""

from datetime import date, time

import pytest

from forecastdesk.journal import actions, outcomes
from forecastdesk.model.deadlines import is_late
from forecastdesk.model.moments import Outlook, from_day_number
from forecastdesk.model.records import A_DATE
from forecastdesk.review.agenda import Agenda
from forecastdesk.text import days, due_dates, estimates
from tests.support import (
    AT_THE_GAUGE,
    TODAY,
    bring_in,
    facts,
    general_series,
    measure,
    rain_series,
    say,
    utc,
)


def march(day):
    return date(2026, 3, day)


def lateness(journal):
    entries = journal.entries(journal.series_named("S"))
    return {e.question.title: is_late(e, e.forecasts[0]) for e in entries}


@pytest.mark.parametrize("heading", ["Cutoff", "Known"])
@pytest.mark.parametrize(("other", "is_a_time"), [("00:01", True), ("00:00", False)])
def test_a_midnight_is_a_time_beside_other_times(journal, heading, other, is_a_time):
    row = "2026-03-05,{},70%,yes,2026-03-04 08:00,2026-03-04 {}"
    rows = (
        f"Date,Question,Chance,Outcome,Made,{heading}",
        row.format("A", "00:00"),
        row.format("B", other),
    )
    bring_in(journal, "\n".join(rows), zone="UTC")
    assert lateness(journal) == {"A": is_a_time, "B": is_a_time}


def test_a_match_that_moves_to_the_midnight_before_a_forecast_makes_it_late(journal):
    table = "Date,Time,Home,Away,1,X,2,Days ahead\n2026-03-10,00:00,A,B,50,30,20,2"
    bring_in(journal, table, zone="UTC")
    series = journal.series_named("S")
    moved = series.moved(journal.entries(series)[0].question, march(8), time(0))
    actions.save_questions(journal, series, [moved], close=True)
    assert lateness(journal) == {"": True}


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("March 12—24", "2026-03-12", "2026-03-24"),
        ("12—24 March", "2026-03-12", "2026-03-24"),
        ("March 5-20", "2026-03-05", "2026-03-20"),
        ("April 10-24, 2026", "2026-04-10", "2026-04-24"),
        ("Apr 10th to 24th 2027", "2027-04-10", "2027-04-24"),
        ("March 1-5, 2027", "2027-03-01", "2027-03-05"),
    ],
)
def test_a_range_of_days_falls_due_where_its_estimate_ends(journal, text, first, last):
    question = general_series(journal).question_on(march(31), title="When", outcomes=A_DATE)
    ends = estimates.read(text, question, TODAY).limits
    assert [str(from_day_number(end)) for end in ends] == [first, last]
    assert str(due_dates.due_in(f"It arrives {text}", utc("2026-03-10 08:00"))) == last


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("by 14-05-2026", "2026-05-14"),
        ("on 3 April by the end of the day", "2026-04-03"),
        ("on Thursday 14-05-2026", "2026-05-14"),
        ("on 14-05-2026 at 5pm", "2026-05-14"),
        ("by 3 Oct. 2000 euros", "2026-10-03"),
        ("in Oct. 20 people come", "2026-10-31"),
        ("by 5 May '28 Years Later'", "2026-05-05"),
        ("with the Jan. 6 report next week", "2026-03-22"),
        ("as ordered on Mar. 3 by Friday", "2026-03-13"),
        ("Sept. 17", "2026-09-17"),
        ("by Sept. 17", "2026-09-17"),
        ("in May. 17 people wait", "2026-05-31"),
        ("by 3 May. 2027 is too late", "2026-05-03"),
        ("in March the 2nd time", "2026-03-31"),
        ("as ordered on 02-03-2026 by Friday", "2026-03-13"),
        ("Thursday—Saturday", "2026-03-14"),
        ("10 April — 14 April", "2026-04-14"),
        ("Friday—Monday is too late", "2026-03-13"),
        ("from order 10-22-2024 tomorrow", "2026-03-11"),
        ("Thursday 14-05-2026", "2026-05-14"),
        ("by April 3—12 pages at most", "2026-04-03"),
        ("June 25-31", "2026-06-30"),
        ("by the 30th of next month", "2026-04-30"),
    ],
)
def test_a_due_date(text, day):
    assert str(due_dates.due_in(f"It arrives {text}", utc("2026-03-10 08:00"))) == day


@pytest.mark.parametrize(
    "text",
    [
        "Mar. 17, 2028",
        "17 Mar. 2028",
        "17 Mar '28",
        "March the 17th 2028",
        "2028 March 17",
        "17-03-2028",
    ],
)
def test_a_date_is_the_same_in_a_sentence_and_a_field(text):
    assert due_dates.due_in(f"It ships by {text}", utc("2026-03-10 08:00")) == date(2028, 3, 17)
    assert days.read(text, None, TODAY, Outlook.FAR_AHEAD) == date(2028, 3, 17)


def test_a_range_with_a_year_that_ends_a_prediction_is_no_estimate():
    assert estimates.ending("It rains at the festival June 5-7, 2026", TODAY) is None
    assert estimates.ending("When is it? June 5-7, 2026", TODAY)[0] == "When is it? "


def test_a_date_that_names_the_subject_is_not_when_it_is_due():
    words = "The ruling of 14-05-2024 is overturned next week"
    assert due_dates.due_in(words, utc("2026-03-10 08:00")) == march(22)


def test_a_forecast_that_was_made_on_a_late_day_counts_from_its_start(journal):
    bring_in(journal, "Date,Question,Chance,Made\n2026-03-02,A,70%,2026-03-04", zone="UTC")
    assert journal.entries(journal.series_named("S"))[0].forecasts[0].made_at == utc("2026-03-04")


@pytest.mark.parametrize("days", ["14-16", "14—16", "14.2. to 16.2.", "14.2. until 16.2."])
def test_a_remark_gives_a_total_its_days_with_any_joint(journal, days):
    series = bring_in(journal, f"Date,Rain mm,Remarks\n2026-02-16,9,3 day total {days}").series
    assert [each.span for each in journal.readings(series)] == [3]


def test_only_a_match_takes_a_time(cli):
    about = "--series", "P", "--kind", "general", "--question", "It comes", "--date", "2026-03-10"
    assert "Only a match" in cli("add", "70", *about, "--time", "07:00", ok=False).output


def test_a_day_is_kept_open_only_while_its_reading_stands(journal):
    series = rain_series(journal, rules=AT_THE_GAUGE)
    reading = measure(journal, series, march(2), march(4), 0)[0].reading
    outcomes.reopen(journal, [(series, series.question_on(march(2)))])
    outcomes.change_period(journal, [(series, series.question_on(march(4)))], reading)
    bring_in(journal, "Date,Rain mm\n2026-03-02,4", series.name)
    assert facts(journal, series.name)[0][::3] == ("2026-03-02", "rain")


def test_a_stated_date_settles_what_the_words_leave_unclear(cli):
    about = "--series", "P", "--kind", "general", "--question", "It ships by Friday 14 March"
    assert "3 Apr 2026" in cli("add", "70", *about, "--date", "2026-04-03").stdout


def test_a_cell_shows_the_forecast_that_counts_and_not_a_late_one(journal, clock):
    series = rain_series(journal)
    say(journal, series, TODAY, 0.2)
    clock.set("2026-03-10 15:00")
    say(journal, series, TODAY, 0.9)
    assert Agenda(journal, journal.now()).routine(series).cell(TODAY, "Me", "Me").text == "20"
