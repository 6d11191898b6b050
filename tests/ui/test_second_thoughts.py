"""A logger changes their mind: habits out of predictions, other dates, units and rules."""

from datetime import date

import pytest
from msgspec.structs import replace

from forecastdesk.exchange.portable import DailyRules, GeneralRules
from forecastdesk.journal import actions, rearranging, setting_up
from forecastdesk.model import choice
from forecastdesk.model.errors import InputError
from forecastdesk.model.setup import Which
from tests.stations import forecast
from tests.support import TODAY, add_series, facts, general_series, rain_series, say, settle


def predict(user, line):
    user.press("Ctrl+K")
    user.type(f"{line}\n")


@pytest.fixture
def user(journal, launch):
    general_series(journal)
    return launch()


def only(journal):
    series = journal.series_named("Personal")
    return series, journal.entries(series)[0].question


def scored(journal, name):
    series = journal.series_named(name)
    return {
        entry.question.day.day: choice.scored_on(series, entry, "Me").belief.probabilities[0]
        for entry in journal.entries(series)
    }


def test_a_habit_scores_what_its_predictions_did_and_takes_the_next_line(user, journal):
    for day in (10, 11, 12):
        user.later(f"2026-03-{day} 08:00")
        predict(user, "I run today 60%")
        user.later(hours=10)
        predict(user, "I run today 99%")
    user.click("Ask me this every day")
    user.later("2026-03-13 08:00")
    predict(user, "I run today 70%")
    assert scored(journal, "I run") == {10: 0.6, 11: 0.6, 12: 0.6, 13: 0.7}
    assert facts(journal, "Personal") == []


def test_what_was_typed_each_evening_for_tomorrow_is_asked_for_tomorrow(user, journal):
    for day in (10, 11, 12):
        user.later(f"2026-03-{day} 20:00")
        predict(user, "I run tomorrow 60%")
    user.click("Ask me this every day")
    user.later(days=1)
    user.fill("Me: chance of “I run” on Saturday", "30\n")
    assert scored(journal, "I run") == {11: 0.6, 12: 0.6, 13: 0.6, 14: 0.3}


def test_a_due_date_before_the_forecast_is_asked_about(user, journal):
    predict(user, "Parcel by 20 March 70%")
    series, parcel = only(journal)
    with pytest.raises(InputError, match="1 forecast late"):
        actions.postpone(journal, [(series, series.put_off(parcel, date(2026, 3, 1)))])
    user.page("Journal")
    user.press("Return")
    user.fill("Date", "2/3/2026\n")
    assert only(journal)[1].day.day == 20
    user.click("Move it all the same")
    assert only(journal)[1].day.day == 2


@pytest.mark.parametrize(
    ("line", "unit"), [("Kitchen: 10 to 24 March", "days"), ("Essay by Friday: 6-10 hours", "date")]
)
def test_dates_and_numbers_do_not_become_each_other(user, journal, line, unit):
    predict(user, line)
    series, question = only(journal)
    with pytest.raises(InputError, match="a date stays a date"):
        actions.save_questions(journal, series, [replace(question, outcomes=(unit,))])


def test_an_outcome_is_renamed_and_another_added_in_one_edit(journal):
    series = general_series(journal)
    race = series.question_on(TODAY, title="Race", outcomes=("Anna", "Ben", "Neither"))
    say(journal, series, race, 0.5, 0.3, 0.2)
    edited = replace(race, outcomes=("Anna", "Benjamin", "Neither", "Carl"))
    actions.save_questions(journal, series, [edited])
    assert facts(journal, "Personal")[0][2] == [("Me", 0.5, 0.3, 0.2)]


def test_scores_follow_a_change_of_the_forecast_that_is_scored(journal, clock, launch):
    rain = rain_series(journal)
    for chance in ("20", "90"):
        forecast(journal, rain, TODAY, chance)
        clock.advance(hours=1)
    clock.advance(days=1)
    settle(journal, rain, TODAY, 0)
    user = launch()
    user.page("Scores")
    assert "0.010" in user.text
    setting_up.save_series(user.journal, replace(rain, which=Which.OPENING))
    user.later(seconds=1)
    assert "0.640" in user.text


def test_an_export_does_not_copy_back_what_has_moved(journal, cli, tmp_path):
    personal, work = general_series(journal), add_series(journal, GeneralRules(), "Work")
    for title in ("Report", "Parcel"):
        say(journal, personal, personal.question_on(TODAY, title=title), 0.6)
    cli("export", "--series", "Personal", tmp_path / "all.csv")
    rearranging.move(journal, *only(journal), work)
    assert (
        "another series (1)" in cli("import", tmp_path / "all.csv", "--series", "Personal").stdout
    )
    assert len(facts(journal, "Personal")) == 1


def test_the_line_does_not_feed_a_habits_day_that_has_its_outcome(journal, launch):
    habit = add_series(journal, DailyRules(), "I run")
    settle(journal, habit, TODAY, 0)
    predict(launch(), "I run today 90%")
    assert (facts(journal, "I run")[0][2], len(facts(journal, "Personal"))) == ([], 1)
