"""Which forecast is scored, and on which day it stands."""

import time as system_time
from datetime import date, time

import pytest
from msgspec.structs import replace

from forecastdesk.exchange.portable import RainRules
from forecastdesk.journal import actions, forecasting, setting_up
from forecastdesk.journal.journal import Journal
from forecastdesk.model.choice import latest
from forecastdesk.model.moments import DAY
from forecastdesk.model.records import Entry, Resolution
from forecastdesk.model.results import VOID, Stated
from forecastdesk.model.setup import Which
from forecastdesk.model.timing import Draft
from forecastdesk.review.agenda import Agenda
from forecastdesk.review.record import Record
from forecastdesk.text import describe
from tests.support import (
    TODAY,
    general_series,
    imported,
    match_series,
    open_day,
    rain_series,
    say,
    settle,
    store,
    utc,
)


def scored(journal, series, which=None):
    return Record.of(journal.arrays(series.id), "Me", which).probabilities[:, 0].tolist()


def test_rain_scores_the_last_before_the_cutoff_or_a_chosen_one(journal, clock):
    series = rain_series(journal)
    for moment, chance in (
        ("03-08 09:00", 0.1),
        ("03-10 08:00", 0.2),
        ("03-10 09:59", 0.3),
        ("03-10 10:01", 0.9),
    ):
        clock.set(f"2026-{moment}")
        say(journal, series, TODAY, chance)
    settle(journal, series, TODAY, outcome=0)
    assert [scored(journal, series, which) for which in (None, Which.OPENING, 2, 1, 0)] == [
        [0.3],
        [0.1],
        [0.1],
        [],
        [0.3],
    ]


def test_a_general_question_scores_its_opening_with_an_hour_for_corrections(journal, clock):
    series = general_series(journal)
    question = series.question_on(TODAY + 5 * DAY, title="It comes")
    for minutes, chance in ((0, 0.07), (59, 0.7), (2, 0.9)):
        clock.advance(minutes=minutes)
        say(journal, series, question, chance)
    settle(journal, series, question, outcome=0)
    assert (scored(journal, series), scored(journal, series, Which.LAST)) == ([0.7], [0.9])


def test_a_forecast_after_the_outcome_is_late_even_once_that_is_corrected(journal):
    series = general_series(journal)
    question = series.question_on(TODAY + 5 * DAY, title="It comes")
    settle(journal, series, question, outcome=1)
    say(journal, series, question, 0.99)
    settle(journal, series, question, outcome=0)
    assert scored(journal, series) == []


def test_vouching_lets_a_late_forecast_count(journal):
    series = rain_series(journal)
    entry = say(journal, series, TODAY - DAY, 0.4)
    settle(journal, series, TODAY - DAY, outcome=0)
    assert scored(journal, series) == []
    forecasting.vouch(journal, series, entry.question, entry.forecasts[0])
    assert scored(journal, series) == [0.4]


@pytest.mark.parametrize("make", [rain_series, general_series])
def test_a_mended_typo_takes_the_place_and_lead_of_what_it_replaces(journal, clock, make):
    series = make(journal)
    question = say(
        journal, series, series.question_on(TODAY + DAY, title="It comes"), 0.06
    ).question
    clock.advance(days=3)
    settle(journal, series, question, outcome=0)
    entry = say(journal, series, question, 0.6, vouched=True)
    assert scored(journal, series) == scored(journal, series, 1) == [0.6]
    assert [f.belief.probabilities[0] for f in entry.forecasts] == [0.06, 0.6]


def test_the_shortest_lead_is_last_and_at_equal_lead_a_time_wins(journal):
    series = rain_series(journal)
    first, second = (series.question_on(TODAY - back * DAY) for back in (3, 2))
    timed = imported("Me", (0.3, 0.7), made_at=utc("2026-03-07 07:00"))
    store(
        journal,
        series,
        [
            Entry(
                first,
                (imported("Me", (0.1, 0.9), lead=0), imported("Me", (0.2, 0.8), lead=4)),
                Resolution(Stated(0)),
            ),
            Entry(second, (timed, imported("Me", (0.4, 0.6), lead=1)), Resolution(Stated(0))),
        ],
    )
    assert scored(journal, series) == [0.1, 0.3]


def test_open_and_void_questions_are_in_no_score(journal):
    series = rain_series(journal)
    say(journal, series, TODAY, 0.5)
    say(journal, series, TODAY + DAY, 0.5)
    settle(journal, series, TODAY, outcome=VOID)
    assert scored(journal, series) == []


def test_a_postponed_match_is_open_for_revision_again(journal, clock):
    series = match_series(journal)
    match = say(
        journal, series, series.question_on(TODAY, time(15), home="A", away="B"), 0.5, 0.3, 0.2
    ).question
    clock.advance(days=1)
    actions.postpone(journal, [(series, series.moved(match, TODAY + 7 * DAY, time(15)))])
    say(journal, series, match, 0.6, 0.2, 0.2)
    clock.advance(days=7)
    entry = settle(journal, series, match, goals=(1, 0))
    assert (scored(journal, series), entry.question.round, len(entry.forecasts)) == ([0.6], "1", 2)


@pytest.mark.skipif(not hasattr(system_time, "tzset"), reason="cannot change this system's zone")
def test_a_forecast_made_in_auckland_keeps_its_day_in_los_angeles(journal, clock, monkeypatch):
    series = rain_series(journal, "Pacific/Auckland", RainRules(cutoff=time(0)))
    clock.set("2026-03-10 10:30")  # 23:30 on the 10th in Auckland
    say(journal, series, open_day(journal, series), 0.7)
    clock.advance(days=2)
    settle(journal, series, date(2026, 3, 11), outcome=0)
    with monkeypatch.context() as travel:
        travel.setenv("TZ", "America/Los_Angeles")
        system_time.tzset()
        with Journal(journal.path, clock) as reopened:
            assert [entry.question.day for entry in reopened.entries(series)] == [date(2026, 3, 11)]
            assert scored(reopened, series, 1) == [0.7]
    system_time.tzset()


def test_daylight_saving_moves_nothing(journal, clock):
    series = rain_series(journal, "Europe/Berlin")
    for day, moment in ((28, "08:30"), (29, "07:30"), (30, "07:30")):  # 09:30 on the wall each day
        clock.set(f"2026-03-{day} {moment}")
        say(journal, series, open_day(journal, series), day / 100)
        clock.advance(hours=1)
        settle(journal, series, date(2026, 3, day), outcome=1)
    assert [e.question.cutoff for e in journal.entries(series)] == [
        utc(f"2026-03-{m}") for m in ("28 09:00", "29 08:00", "30 08:00")
    ]
    assert scored(journal, series, 0) == [0.28, 0.29, 0.3]


def test_the_latest_forecast_is_the_last_made_and_not_the_last_entered(journal):
    series = rain_series(journal)
    say(journal, series, TODAY, 0.7)
    store(
        journal, series, [Entry(series.question_on(TODAY), (imported("Me", (0.2, 0.8), lead=2),))]
    )
    assert latest(series, journal.entry_on(series, TODAY), "Me").belief.probabilities[0] == 0.7


def test_what_was_said_names_the_forecast_that_is_scored(journal, clock):
    personal = general_series(journal)
    question = personal.question_on(date(2026, 3, 20), title="It comes")
    for chance, minutes in ((0.9, 10), (0.09, 3000), (0.4, 30_000), (0.7, 0)):
        entry = say(journal, personal, question, chance)
        clock.advance(minutes=minutes)
    assert describe.what_was_said(personal, entry, "Me") == ["said 9%, then 70% (late)"]


def test_a_day_with_its_outcome_is_no_longer_asked_about(journal):
    rain = rain_series(journal)
    settle(journal, rain, TODAY, 0)
    assert Agenda(journal, journal.now()).routine(rain).open_day == date(2026, 3, 11)


def test_a_day_stays_open_until_the_cutoff_that_it_kept(journal):
    rain = rain_series(journal)
    say(journal, rain, TODAY, 0.3)
    setting_up.save_series(journal, replace(rain, schedule=replace(rain.schedule, cutoff=time(7))))
    assert Agenda(journal, journal.now()).routine(journal.series(rain.id)).open_day == TODAY


def test_a_change_to_a_draft_that_nobody_noted_counts_from_its_saving(journal, clock):
    said, question = ["70"], rain_series(journal).question_on(TODAY)
    draft = Draft(lambda: (question, said[0]), clock)
    draft.note()
    clock.advance(hours=5)
    assert draft.typed_at.hour == 8
    said[0] = "90"
    assert draft.typed_at.hour == 13
