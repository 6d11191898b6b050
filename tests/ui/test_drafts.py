"""What is typed in time stays in time through an edit that says nothing else."""

import pytest

from forecastdesk.model.deadlines import is_late
from tests.support import LINE, TODAY, facts, general_series, rain_series


@pytest.fixture
def before_midnight(journal, launch, clock):
    general_series(journal)
    clock.set("2026-03-10 23:58")
    return launch()


def day_and_lateness(user):
    [entry] = user.journal.entries(user.journal.series_named("Personal"))
    return entry.question.day.day, is_late(entry, entry.forecasts[0])


@pytest.mark.parametrize("due", ["today", "by 2026-03-10"])
@pytest.mark.parametrize("more", [".", " #home "])
def test_on_the_line(before_midnight, due, more):
    before_midnight.fill(LINE, f"The parcel arrives {due} 70%")
    before_midnight.later("2026-03-11 00:01")
    before_midnight.type(f"{more}\n")
    assert day_and_lateness(before_midnight) == (10, False)


def test_another_chance_after_midnight_is_for_that_day(before_midnight):
    before_midnight.fill(LINE, "The parcel arrives today 70%")
    before_midnight.later("2026-03-11 00:01")
    before_midnight.press("Backspace", "Backspace")
    before_midnight.type("5%\n")
    assert day_and_lateness(before_midnight) == (11, False)


@pytest.mark.parametrize(("more", "late"), [(" ", False), (" broken", True)])
def test_in_the_form(before_midnight, more, late):
    user = before_midnight
    user.fill(LINE, "The parcel arrives by 2026-03-10 70%")
    user.click("Several")
    user.later("2026-03-11 00:01")
    user.front.title.setFocus()
    user.press("End")
    user.type(f"{more}\n")
    assert day_and_lateness(user) == (10, late)


def test_a_field_that_is_emptied_for_a_new_chance_stays_with_its_day(journal, launch):
    rain_series(journal)
    user = launch()
    user.type("3")
    user.press("Backspace")
    user.later("2026-03-10 10:01")
    user.type("40\n")
    assert [row[0] for row in facts(user.journal, "Rain")] == [TODAY.isoformat()]
