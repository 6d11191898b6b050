from datetime import time

import pytest

from forecastdesk.journal import forecasting, setting_up
from forecastdesk.model.beliefs import Chances
from forecastdesk.model.errors import InputError
from forecastdesk.model.hours import Hours
from forecastdesk.model.moments import DAY
from forecastdesk.model.records import HOME_AWAY, Role
from forecastdesk.review.threshold import effect_of
from tests.support import (
    MORNING,
    TODAY,
    add_series,
    due,
    dump,
    facts,
    general_series,
    match_series,
    measure,
    rain_series,
    say,
    settle,
)


def outcomes_in(journal, name="Rain"):
    return [row[3] for row in facts(journal, name)]


def test_the_outcome_follows_from_the_amount_and_the_threshold(journal):
    series = rain_series(journal)
    for back, amount in ((3, 0.14), (2, 0.15), (1, 1.0)):
        settle(journal, series, TODAY - back * DAY, amount_mm=amount)
    assert outcomes_in(journal) == ["dry", "rain", "rain"]
    assert "changes the outcome of 1 day," in effect_of(
        journal.arrays(series.id), journal.readings(series), 1.0
    )
    setting_up.save_series(journal, series.with_threshold(1.0))
    assert outcomes_in(journal) == ["dry", "dry", "rain"]
    assert journal.arrays(series.id).questions.outcome.tolist() == [1, 1, 0]


@pytest.mark.parametrize(("amount", "expected"), [(0.1, "dry"), (5, "open")])
def test_a_reading_over_several_days(journal, amount, expected):
    series = rain_series(journal)
    measure(journal, series, TODAY - 3 * DAY, TODAY - DAY, amount)
    assert outcomes_in(journal) == [expected] * 3


def test_shortening_a_reading_opens_the_days_that_it_no_longer_covers(journal):
    series = rain_series(journal)
    [*_, last] = measure(journal, series, TODAY - 3 * DAY, TODAY - DAY, 0)
    measure(journal, series, TODAY - 2 * DAY, TODAY - DAY, 0, correcting=last.reading)
    assert outcomes_in(journal) == ["dry", "dry"]


def test_a_new_cutoff_leaves_past_days_alone(journal):
    series = rain_series(journal)
    for day in (TODAY - DAY, TODAY + DAY):
        say(journal, series, day, 0.5)
    setting_up.save_series(journal, series.with_hours(Hours.in_the_morning(time(11))))
    assert [entry.question.cutoff.hour for entry in journal.entries(series)] == [10, 11]


def test_level_goals_do_not_decide_a_two_way_match(journal):
    series = match_series(journal)
    final = series.question_on(TODAY, home="A", away="B", outcomes=HOME_AWAY)
    with pytest.raises(InputError, match="who went through"):
        settle(journal, series, final, goals=(1, 1))
    settle(journal, series, final, goals=(1, 2))
    assert outcomes_in(journal, "League") == ["away"]


def test_bad_input_changes_nothing(journal):
    rain, league, personal = rain_series(journal), match_series(journal), general_series(journal)
    match = league.question_on(TODAY, home="A", away="B")
    before, label = dump(journal), journal.undo_label
    for attempt in (
        lambda: say(journal, league, match, 0.6, 0.4, 0.3),
        lambda: say(journal, league, match, 0.6),
        lambda: say(journal, league, league.question_on(TODAY, home="A", away="a"), 0.5, 0.3, 0.2),
        lambda: say(journal, personal, personal.question_on(TODAY, title=" "), 0.5),
        lambda: forecasting.add_question(journal, league, match, Chances((0.5, 0.5))),
        lambda: settle(journal, rain, TODAY + DAY, outcome=0),
        lambda: setting_up.save_series(journal, rain.with_threshold(0)),
        lambda: general_series(journal),
    ):
        with pytest.raises(InputError):
            attempt()
    assert (dump(journal), journal.undo_label) == (before, label)


def test_what_is_due(journal, clock):
    rain, league, personal = rain_series(journal), match_series(journal), general_series(journal)
    say(journal, rain, TODAY, 0.5)
    say(journal, league, league.question_on(TODAY, time(15), home="A", away="B"), 0.5, 0.3, 0.2)
    say(journal, personal, personal.question_on(TODAY, title="It comes"), 0.5)
    listed = []
    for moment in ("03-10 16:00", "03-10 17:00", "03-11 00:01"):
        clock.set(f"2026-{moment}")
        listed.append([series.name for series, _ in due(journal, clock())])
    assert listed == [[], ["League"], ["Rain", "League", "Personal"]]


def test_renaming_and_merging_forecasters(journal):
    series = rain_series(journal)
    say(journal, series, TODAY, 0.1)
    say(journal, series, TODAY + DAY, 0.2, forecaster="Anna")
    setting_up.edit_forecaster(journal, "Me", "anna", Role.PERSON)
    assert journal.settings().owner == "anna"
    assert [row[2] for row in facts(journal, "Rain")] == [[("anna", 0.1)], [("anna", 0.2)]]


def test_saving_what_is_unchanged_is_no_undo_step(journal):
    series = rain_series(journal)
    say(journal, series, TODAY, 0.5)
    setting_up.save_series(journal, series)
    assert journal.undo_label == "forecast"


def test_a_series_rival_is_a_source_however_it_is_first_entered(journal):
    setting_up.save_series(
        journal, series := rain_series(journal).with_station(rivals=("Official",))
    )
    say(journal, series, TODAY, 0.4, forecaster="Official")
    assert {f.name: f.role for f in journal.forecasters()}["Official"] is Role.SOURCE


def test_vouching_in_time_keeps_the_time(journal):
    entry = say(journal, rain_series(journal), TODAY + DAY, 0.4, vouched=True)
    assert [(each.vouched, each.made_at.date()) for each in entry.forecasts] == [(False, TODAY)]


def test_a_new_station_does_not_take_anothers_name(journal):
    setting_up.save_series(journal, rain_series(journal).with_station(name="Garden"))
    add_series(journal, MORNING, "Garden")
    assert [each.station.name for each in journal.all_series()] == ["Garden", "Garden 2"]
