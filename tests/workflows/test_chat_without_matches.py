"""A club on rain or on predictions tips by chat."""

from datetime import date

import pytest
from msgspec.structs import replace

from forecastdesk.exchange.portable import GeneralRules
from forecastdesk.journal import actions
from forecastdesk.model.errors import InputError
from forecastdesk.review.club.table import ClubTable
from forecastdesk.workflows.club import announcements, member, post, secretary
from tests import chats
from tests.support import MORNING, add_series, measure, say, settle

ASKED = {
    "Pub reopens": ("yes", "no"),
    "Cup winner": ("Town", "City"),
    "Vote": ("Red", "Blue", "Green"),
}


def club_on(journal, rules):
    secretary.start_club(journal, add_series(journal, rules, "League"), "Club", "Sam")
    return journal.series_named("League")


@pytest.fixture
def predictions(journal):
    series = club_on(journal, GeneralRules())
    asked = [series.question_on(date(2026, 3, 15), title=t, outcomes=o) for t, o in ASKED.items()]
    actions.save_questions(journal, series, asked)
    return series


def read(journal, clock, text, when="03-13 08:00"):
    """Each line's state, its question and the tip's first chance."""
    clock.set(f"2026-{when}:30")
    return [
        (
            row.state.name,
            row.tip.entry and (row.tip.entry.question.title or row.tip.entry.question.day.day),
            row.tip.belief and round(row.tip.belief.probabilities[0], 3),
        )
        for row in chats.read(journal, chats.whatsapp((when, "Eve", text))).rows
    ]


def test_a_filled_ballot_of_predictions_is_sure(journal, clock, predictions):
    ballot = announcements.NextRound(journal, predictions).ballot()
    filled = ballot.replace("reopens", "reopens 70").replace("City)", "City) City")
    assert read(journal, clock, filled.replace("Green)", "Green): 20 50 30")) == [
        ("SURE", "Pub reopens", 0.7),
        ("SURE", "Cup winner", 0.45),
        ("SURE", "Vote", 0.2),
    ]


@pytest.mark.parametrize(
    ("line", "found"),
    [
        ("Friday 80", [("UNSURE", 13, 0.8)]),
        ("tomorrow 85%", [("UNSURE", 14, 0.85)]),
        ("Saturday 80% rain", [("UNSURE", 14, 0.8)]),
        ("Friday dry 80%", [("UNUSABLE", 13, None)]),
        ("Sunday no rain 90%", [("UNUSABLE", 15, None)]),
        ("Saturday 80% dry", [("UNUSABLE", 14, None)]),
        ("Sunday 10\nMonday 20", [("SURE", 15, 0.1), ("SURE", 16, 0.2)]),
        ("morgen 10\nheute 90", [("SURE", 14, 0.1), ("SURE", 13, 0.9)]),
        ("Saturday 7.30\nSunday 8.15", [("UNSURE", 14, 0.073), ("UNSURE", 15, 0.082)]),
        ("Friday is fine by me", []),
    ],
)
def test_a_day_in_a_line(journal, clock, line, found):
    club_on(journal, MORNING)
    assert read(journal, clock, line) == found


def test_a_closed_day_on_the_ballot_is_late_and_not_next_weeks(journal, clock):
    series = club_on(journal, MORNING)
    clock.set("2026-03-15 20:00")
    ballot = announcements.NextRound(journal, series).ballot()
    filled = ballot.replace("Monday", "Monday 30").replace("Friday", "Friday 40")
    assert read(journal, clock, filled, "03-16 11:00") == [("SURE", 16, 0.3), ("SURE", 20, 0.4)]


def test_outcomes_that_have_gone_out_keep_their_order(journal, predictions):
    announcements.NextRound(journal, predictions).ballot()
    cup = journal.entries(predictions)[1].question
    with pytest.raises(InputError, match="not reordered"):
        actions.save_questions(journal, predictions, [replace(cup, outcomes=("City", "Town"))])


def test_a_rain_member_can_return_to_the_series_that_they_had(player):
    sam, anna = player("sam"), player("anna")
    measure(sam.journal, club_on(sam.journal, MORNING), date(2026, 3, 8), date(2026, 3, 8), 3)
    anna.take(sam.file(), "Anna")
    member.leave(anna.journal, anna.series.id)
    anna.take(sam.file(), "Anna")
    assert anna.series.has_referee


def test_a_question_put_off_after_its_tips_were_shown_makes_no_earlier_round(
    journal, clock, predictions
):
    pub, cup, vote = (entry.question for entry in journal.entries(predictions))
    actions.postpone(journal, [(predictions, predictions.put_off(pub, date(2026, 3, 12)))])
    actions.postpone(journal, [(predictions, predictions.put_off(vote, date(2026, 3, 13)))])
    for question, chances in ((pub, (0.6, 0.4)), (cup, (0.6, 0.4)), (vote, (0.6, 0.2, 0.2))):
        say(journal, predictions, question, *chances)
    clock.set("2026-03-14 12:00")
    post.own_file(journal, predictions.id)
    actions.postpone(journal, [(predictions, predictions.put_off(vote, date(2026, 3, 25)))])
    clock.set("2026-03-16 12:00")
    for question in (pub, cup):
        settle(journal, predictions, question, 0)
    table = ClubTable(journal.arrays(predictions.id))
    assert not table.before_the_latest_round[table.rows].any()


@pytest.mark.parametrize(
    ("line", "state"),
    [("1/4", "UNSURE"), ("1/20", "UNSURE"), ("20/70", "SURE"), ("1 0.7", "UNSURE")],
)
def test_a_row_that_may_be_one_fraction_or_hold_one_is_unsure(journal, clock, line, state):
    series = club_on(journal, GeneralRules())
    actions.save_questions(
        journal, series, [series.question_on(date(2026, 3, 15), title=t) for t in "AB"]
    )
    assert read(journal, clock, line)[0][0] == state
