from datetime import time

import pytest

from forecastdesk.journal import actions
from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import DAY
from forecastdesk.model.records import HOME_AWAY, Belief, Role
from forecastdesk.review.threshold import days_changed
from tests.support import TODAY, dump, facts, general_series, match_series, rain_series, say, settle


def outcomes(journal, name="Rain"):
    return [row[3] for row in facts(journal, name)]


def test_the_outcome_follows_from_the_amount_and_the_threshold(journal):
    series = rain_series(journal)
    for back, amount in ((3, 0.14), (2, 0.15), (1, 1.0)):
        settle(journal, series, TODAY - back * DAY, amount_mm=amount)
    assert outcomes(journal) == ["dry", "rain", "rain"]
    assert days_changed(journal.arrays(series.id), 1.0) == 1
    actions.save_series(journal, series.with_rules(threshold_mm=1.0))
    assert outcomes(journal) == ["dry", "dry", "rain"]
    assert journal.arrays(series.id).questions.outcome.tolist() == [1, 1, 0]


@pytest.mark.parametrize(("amount", "expected"), [(0.1, "dry"), (5, "open")])
def test_a_reading_over_several_days(journal, amount, expected):
    series = rain_series(journal)
    actions.record_reading(journal, series, TODAY - 3 * DAY, TODAY - DAY, amount)
    assert outcomes(journal) == [expected] * 3


def test_shortening_a_reading_opens_the_days_that_it_no_longer_covers(journal):
    series = rain_series(journal)
    for back in (3, 2):
        actions.record_reading(journal, series, TODAY - back * DAY, TODAY - DAY, 0)
    assert outcomes(journal) == ["open", "dry", "dry"]


def test_a_new_cutoff_leaves_past_days_alone(journal):
    series = rain_series(journal)
    for day in (TODAY - DAY, TODAY + DAY):
        say(journal, series, day, 0.5)
    actions.save_series(journal, series.with_rules(cutoff=time(11)))
    assert [entry.question.cutoff.hour for entry in journal.entries(series)] == [10, 11]


def test_level_goals_do_not_decide_a_two_way_match(journal):
    series = match_series(journal)
    final = series.question_on(TODAY, home="A", away="B", outcomes=HOME_AWAY)
    with pytest.raises(InputError, match="who went through"):
        settle(journal, series, final, goals=(1, 1))
    settle(journal, series, final, goals=(1, 2))
    assert outcomes(journal, "League") == ["away"]


def test_bad_input_changes_nothing(journal):
    rain, league, personal = rain_series(journal), match_series(journal), general_series(journal)
    match = league.question_on(TODAY, home="A", away="B")
    before, label = dump(journal), journal.undo_label
    for attempt in (
        lambda: say(journal, league, match, 0.6, 0.4, 0.3),
        lambda: say(journal, league, match, 0.6),
        lambda: say(journal, league, league.question_on(TODAY, home="A", away="a"), 0.5, 0.3, 0.2),
        lambda: say(journal, personal, personal.question_on(TODAY, title=" "), 0.5),
        lambda: actions.add_question(journal, league, match, Belief((0.5, 0.5))),
        lambda: settle(journal, rain, TODAY + DAY, outcome=0),
        lambda: actions.save_series(journal, rain.with_rules(threshold_mm=0)),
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
    due = []
    for moment in ("03-10 16:00", "03-10 17:00", "03-11 00:01"):
        clock.set(f"2026-{moment}")
        due.append([series.name for series, _ in journal.due(clock())])
    assert due == [["Personal"], ["League", "Personal"], ["Rain", "League", "Personal"]]


def test_renaming_and_merging_forecasters(journal):
    series = rain_series(journal)
    say(journal, series, TODAY, 0.1)
    say(journal, series, TODAY + DAY, 0.2, forecaster="Anna")
    actions.edit_forecaster(journal, "Me", "anna", Role.PERSON)
    assert journal.settings().owner == "anna"
    assert [row[2] for row in facts(journal, "Rain")] == [[("anna", 0.1)], [("anna", 0.2)]]


def test_saving_what_is_unchanged_is_no_undo_step(journal):
    series = rain_series(journal)
    say(journal, series, TODAY, 0.5)
    actions.save_series(journal, series)
    assert journal.undo_label == "forecast"
