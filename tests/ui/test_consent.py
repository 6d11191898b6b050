"""A warning names all that its consent covers, and the consent serves one save."""

from datetime import date, time

import pytest

from forecastdesk.journal import actions, setting_up
from forecastdesk.model.errors import InputError, NeedsConsent
from forecastdesk.model.hours import Hours
from forecastdesk.model.schedules import Daily
from forecastdesk.model.stations import Window
from forecastdesk.ui.dialogs.question import PredictionDialog
from forecastdesk.ui.pages.result_bar import ResultDialog
from forecastdesk.workflows.club import secretary
from tests.support import TODAY, bring_in, facts, general_series, rain_series, say


def test_closing_the_tipping_says_too_that_it_makes_a_tip_late(club):
    sam = club[0]
    sam.tip("A", 0.5, 0.3, 0.2)
    moved = sam.series.moved(sam.match("A"), date(2026, 3, 1), time(15))
    with pytest.raises(actions.StillOpen, match="leaves 1 forecast late"):
        actions.save_questions(sam.journal, sam.series, [moved])


def test_consent_to_one_date_is_none_to_another(journal, launch):
    series = general_series(journal)
    entry = say(journal, series, series.question_on(date(2026, 3, 20), title="It comes"), 0.7)
    user = launch()
    dialog = PredictionDialog(user.window.desk, user.window, series, entry)
    dialog.open()
    user.wait()
    user.fill("Outcomes", "A, B, C")
    user.fill(dialog.day.accessibleName(), "2026-03-01\n")
    user.click("Move it all the same")
    user.named("Outcomes").clear()
    user.fill(dialog.day.accessibleName(), "2026-02-01\n")
    assert "leaves 1 forecast late" in user.text
    assert facts(journal, series.name)[0][0] == "2026-03-20"


@pytest.mark.parametrize("keys", ["r", "g4\n"])
def test_today_offers_to_close_the_tipping_on_yesterday(journal, launch, clock, keys):
    hours = Hours(Window(time(0), time(0)), Daily(time(9), cutoff_day=1))
    setting_up.save_series(journal, rain_series(journal).with_hours(hours))
    secretary.start_club(journal, journal.series_named("Rain"), "Club", "Sam")
    say(journal, journal.series_named("Rain"), TODAY, 0.6)
    clock.set("2026-03-11 08:00")
    user = launch()
    user.type(keys)
    user.click("Cancel")
    assert "This ends the tipping now" in user.text
    user.type(keys[-1])
    user.click("Close the tipping")
    assert facts(journal, "Rain")[0][3] == "rain"


@pytest.fixture
def open_match(journal, launch):
    series = bring_in(journal, "Date,Time,Home,Away\n2026-03-10,20:00,A,B", zone="UTC").series
    secretary.start_club(journal, series, "Club", "Sam")
    series = journal.series(series.id)
    return launch(), series, journal.entries(series)[0]


def test_a_score_leaves_no_question_open_about_its_first_figure(journal, open_match):
    user, series, entry = open_match
    ResultDialog(user.window.desk, user.window, series, entry).open()
    user.wait()
    for key in "2:1\n":  # each window has the keyboard before the next key comes
        user.type(key)
    user.click("Close the tipping")
    assert journal.entries(series)[0].result.goals == (2, 1)
    assert user.front is user.window


def test_postponing_into_the_past_is_refused_and_not_asked_about(journal, open_match):
    _, series, entry = open_match
    with pytest.raises(InputError) as refusal:
        actions.postpone(journal, [(series, series.moved(entry.question, date(2026, 3, 1), None))])
    assert not isinstance(refusal.value, NeedsConsent)
