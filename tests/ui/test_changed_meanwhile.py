"""What stands in a field is never saved for a question that has come to ask something else."""

from datetime import timedelta

import pytest
from msgspec.structs import replace

from forecastdesk.journal import actions
from forecastdesk.journal.journal import Journal
from tests.support import TODAY, facts, match_series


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
