"""What stands in a field is never saved for a question that has come to ask something else."""

from datetime import timedelta

import pytest
from msgspec.structs import replace

from forecastdesk.journal import actions, rearranging, setting_up
from forecastdesk.journal.journal import Journal
from forecastdesk.model.kinds import Kind, new_series
from forecastdesk.model.stations import Place
from forecastdesk.review.sentences import Headline
from forecastdesk.ui.widgets.headlines import HeadlineCard
from forecastdesk.workflows import weather
from tests.stations import garden
from tests.support import LINE, TODAY, facts, general_series, match_series, rain_series, say


def edit_elsewhere(user, clock, name, **changes):
    with Journal(user.journal.path, clock) as journal:
        series = journal.series_named(name)
        [entry] = journal.entries(series)
        actions.save_questions(journal, series, [replace(entry.question, **changes)])
    user.later(minutes=1)


def add_a_job(cli, day):
    asked = "--series", "P", "--kind", "general", "--question", "Job"
    cli("add", "6-10", *asked, "--unit", "hours", "--date", day)


@pytest.mark.parametrize(
    ("sides", "saved"), [(("Bee", "Ay"), []), (("Aye", "Bee"), [("Me", 0.7, 0.2)])]
)
def test_chances_stay_with_their_side(cli, launch, clock, sides, saved):
    with Journal(cli.path, clock, create=True) as journal:
        series = match_series(journal)
        match = series.question_on(TODAY + timedelta(2), home="Ay", away="Bee")
        actions.save_questions(journal, series, [match])
    user = launch(cli.path)
    user.named("Chance: Ay").setFocus()
    user.type("70\t20")
    edit_elsewhere(user, clock, "League", home=sides[0], away=sides[1])
    user.wait()
    assert user.named(f"Chance: {sides[0]}").text() == ("70" if saved else "")
    assert facts(user.journal, "League")[0][2] == saved


@pytest.mark.parametrize(
    ("page", "field"), [("Today", "What came: Job"), ("Resolve", "Amount or score")]
)
def test_hours_that_came_are_not_saved_as_days(cli, launch, clock, page, field):
    add_a_job(cli, "2026-03-11")
    clock.advance(days=3)
    user = launch(cli.path)
    user.page(page)
    user.fill(field, "5")
    edit_elsewhere(user, clock, "P", outcomes=("days",))
    user.wait()
    assert user.named(field).text() == ""
    assert user.journal.entries(user.journal.series_named("P"))[0].result is None
    assert "not saved: “5”" in user.window.statusBar().currentMessage()


def test_an_estimate_in_hours_is_not_saved_as_days(cli, launch, clock):
    add_a_job(cli, "2026-03-14")
    user = launch(cli.path)
    user.fill("Chance: Job", "20-30")
    edit_elsewhere(user, clock, "P", outcomes=("days",))
    user.wait()
    assert user.named("Chance: Job").text() != "20-30"
    assert len(user.journal.entries(user.journal.series_named("P"))[0].forecasts) == 1


@pytest.mark.parametrize("is_moved", [True, False])
def test_a_lesson_follows_its_question_and_brings_none_back(journal, launch, clock, is_moved):
    series = general_series(journal)
    question = series.question_on(TODAY, title="It comes")
    say(journal, series, question, 0.9)
    clock.advance(days=1)
    user = launch()
    user.named("What happened: It comes").setFocus()
    user.type("n")
    user.fill("Lesson", "Post is slow")
    if is_moved:
        rearranging.move(journal, series, question, new_series(Kind.GENERAL, "Work", "UTC"))
    else:
        actions.delete_questions(journal, series, [question.id])
    user.type("\n")
    notes = [(s.name, e.question.note) for s in journal.all_series() for e in journal.entries(s)]
    assert notes == ([("Work", "Lesson: Post is slow")] if is_moved else [])
    assert is_moved or "no longer in the journal" in user.text


@pytest.mark.parametrize(("outcomes", "kept"), [("Ben, Ann", ""), ("Anna, Ben", "70")])
def test_chances_stay_with_their_outcome_as_a_question_is_written(journal, launch, outcomes, kept):
    general_series(journal)
    user = launch()
    user.fill(LINE, "Who wins on Sat")
    user.click("Several outcomes")
    user.type("Ann, Ben")
    user.fill("Chance: Ann", "70")
    user.fill("Outcomes", outcomes + "\t")
    assert user.named(f"Chance: {outcomes.split(',')[0]}").text() == kept


def test_the_station_dialog_leaves_what_was_set_while_it_was_open(journal, launch):
    high = garden(journal, ("High",))["High"]
    user = launch()
    user.menu("Station")
    weather.set_place(journal, high.id, Place("Tampere", 61.5, 23.8), "")
    user.choose("Unit of temperature", "°F")
    user.click("OK")
    high = journal.series(high.id)
    assert (high.station.online.name, high.measure.unit.symbol) == ("Tampere", "°F")


def test_a_warning_that_today_has_closed_confirms_no_later_number(journal, launch, clock):
    series = rain_series(journal)
    clock.set("2026-03-10 10:00")
    user = launch()
    user.type("30\n")
    user.press("Escape")
    user.later(minutes=30)
    user.type("80\n")
    assert "Today has closed" in user.text
    assert journal.entries(series) == []


@pytest.mark.parametrize("home", ["Personal", "Work"])
def test_the_form_makes_no_twin_of_what_its_line_revises(journal, launch, clock, home):
    general_series(journal)
    setting_up.save_series(journal, new_series(Kind.GENERAL, "Work", "UTC"))
    series = journal.series_named(home)
    parcel = series.question_on(TODAY + timedelta(14), title="The parcel arrives in two weeks")
    say(journal, series, parcel, 0.7)
    clock.advance(days=1)
    user = launch()
    user.fill(LINE, "The parcel arrives in two weeks 40%")
    assert "This revises" in user.text
    user.click("Several outcomes")
    user.click("Add")
    assert "already" in user.text
    assert len(journal.entries(series)) == 1


def test_a_line_that_needs_the_form_takes_its_words_there(journal, launch):
    general_series(journal)
    user = launch()
    user.fill(LINE, "Who wins by Friday: Anna 40%, Ben 60% #work")
    user.click("Several outcomes")
    assert user.named("Title").text().startswith("Who wins by Friday")
    assert user.named("Tags").text() == "work"


def test_tomorrow_counts_from_when_it_is_typed(journal, launch, clock):
    series = general_series(journal)
    clock.set("2026-03-10 23:58")
    user = launch()
    user.fill(LINE, "It comes 70%")
    user.click("Several outcomes")
    user.later(minutes=4)
    user.fill("Date", "tomorrow\n")
    assert journal.entries(series)[0].question.day == TODAY + timedelta(2)


def test_a_dash_in_a_name_blanks_no_headline(qtbot):
    card = HeadlineCard()
    qtbot.addWidget(card)
    card.present(Headline("Average miss", "1", "Met Office – web 2", ""))
    assert card.detail.text() == "Met Office – web 2"


@pytest.mark.parametrize("home", ["Personal", "Work"])
def test_the_form_asks_before_it_adds_what_a_line_would_revise(journal, launch, home):
    personal = general_series(journal)
    setting_up.save_series(journal, new_series(Kind.GENERAL, "Work", "UTC"))
    series = journal.series_named(home)
    say(journal, series, series.question_on(TODAY + timedelta(3), title="It comes by Friday"), 0.7)
    user = launch()
    user.window.desk.choose(personal.id)
    user.press("Ctrl+N")
    user.fill("Title", "It comes on Friday\n")
    assert "is open already" in user.text
    before = len(journal.entries(personal))
    user.click("Add it all the same")
    assert len(journal.entries(personal)) == before + 1
