"""A tip means the same by chat, grid, table or file."""

from datetime import date, timedelta

import pytest
from msgspec.structs import replace

from forecastdesk.exchange import club_files
from forecastdesk.exchange.portable import MatchRules, RainRules
from forecastdesk.exchange.source import Source
from forecastdesk.journal import actions, setting_up
from forecastdesk.journal.backup_names import Occasion
from forecastdesk.journal.journal import Journal
from forecastdesk.model.club import Member, Receipt
from forecastdesk.model.moments import NO_DATE
from forecastdesk.model.records import (
    Entry,
    Role,
)
from forecastdesk.reconcile import pasted
from forecastdesk.reconcile.ballots import under_way_or_next
from forecastdesk.review.routine import Routine, Slot
from forecastdesk.workflows.club import member, post, secretary
from forecastdesk.workflows.club.chat import State
from tests import chats
from tests.support import (
    TODAY,
    add_series,
    bring_in,
    facts,
    general_series,
    match_series,
    rain_series,
    say,
    utc,
)


def test_a_day_three_weeks_off_can_be_tipped_in_the_grid_as_by_file(journal):
    tippable = journal.tippable(rain_series(journal), TODAY, journal.now())
    assert TODAY + timedelta(21) in [entry.question.day for entry in tippable]


@pytest.mark.parametrize("hour", ["18:00", "3:00", "12:15"])
def test_a_kickoff_in_a_chat_is_no_sure_tip(journal, hour):
    line = f"Bayern Munich - Bochum {hour}"
    bring_in(journal, chats.LEAGUE, "League")
    [row] = chats.read(journal, chats.telegram(("03-09 10:00", "Ann", line))).rows
    assert (row.state, row.tip.doubt) == (State.UNSURE, f"“{hour}” may be a time of day.")


def test_no_rain_in_a_grid_is_a_tip_against_rain(journal):
    series = rain_series(journal)
    days = [Entry(series.question_on(TODAY + timedelta(4)))]
    assert pasted.for_a_grid(series, "Saturday no rain", days, ["Anna"], 0).tips == {
        ("Anna", 0): "dry"
    }
    assert pasted.for_a_grid(series, "Saturday not wet", days, ["Anna"], 0).unread


def in_the_grid(journal, text):
    series = bring_in(journal, chats.LEAGUE, "League").series
    return pasted.for_a_grid(series, text, journal.entries(series)[:3], ["Me"], 0)


@pytest.mark.parametrize("heading", ["Gameweek 5", "Matchweek 5", "MD5", "GW5"])
def test_a_rounds_name_is_no_member(journal, heading):
    assert in_the_grid(journal, f"Anna:\n{heading}:\nKöln - Stuttgart 2:1").tips == {
        ("Anna", 2): "2:1"
    }


def test_two_tips_on_one_match_are_unread_in_a_grid_as_in_a_chat(journal):
    grid = in_the_grid(journal, "Anna:\nKöln - Stuttgart 2:1\nKöln - Stuttgart 0:3")
    assert (grid.tips, len(grid.unread)) == ({}, 2)


def test_a_sender_who_is_given_the_secretarys_club_name_is_the_secretary(journal):
    series = bring_in(journal, chats.LEAGUE, "League").series
    secretary.start_club(journal, series, "The Club", "Sam")
    chat = chats.telegram(("03-09 10:00", "S.", "Köln - Stuttgart 2:1"))
    assert [row.member for row in chats.read(journal, chat, who={"id:userS.": "sam"}).rows] == [
        "Me"
    ]


def test_a_file_does_not_end_the_tipping_on_a_day_that_nobody_has_tipped(journal):
    series = rain_series(journal, rules=RainRules())
    secretary.start_club(journal, series, "The Club", "Sam")
    plan = bring_in(journal, f"date,rain (mm)\n{TODAY - timedelta(1)},0\n{TODAY},7", "Rain")
    assert [each.last for each in plan.readings] == [TODAY - timedelta(1)]


def test_an_earlier_chat_tip_is_not_said_to_replace_a_later_one(journal, clock):
    series = bring_in(journal, chats.LEAGUE, "League").series
    say(journal, series, journal.entries(series)[2].question, 0.5, 0.3, 0.2, forecaster="Ann")
    found = chats.read(journal, chats.telegram(("03-09 10:00", "Ann", "Köln - Stuttgart 2:1")))
    assert [row.is_revision for row in found.rows] == [False]


def test_a_sender_with_a_rivals_name_is_a_person_of_their_own(journal):
    series = add_series(journal, RainRules(), "League").with_station(rivals=("Ben",))
    setting_up.save_series(journal, series)
    found = chats.read(journal, chats.telegram(("03-09 10:00", "Ben", "Saturday 40")))
    assert [row.member for row in found.rows] == ["Ben 2"]


def test_weekdays_in_another_order_than_the_ballots_say_which_day_a_tip_is_for(journal):
    series = rain_series(journal)
    days = [Entry(series.question_on(TODAY + timedelta(ahead))) for ahead in (4, 5)]
    grid = pasted.for_a_grid(series, "Sunday 60\nSaturday 10", days, ["Anna"], 0)
    assert grid.tips == {("Anna", 0): "10% 90%", ("Anna", 1): "60% 40%"}


@pytest.mark.parametrize(
    ("text", "tip"),
    [
        ("1 in 4", "25% 75%"),
        ("3 out of 10", "30% 70%"),
        ("30 to 43%", "30-43%"),
        (".45", "45% 55%"),
    ],
)
def test_a_chance_among_words_is_read_as_in_a_field(journal, text, tip):
    series = general_series(journal)
    asked = [Entry(series.question_on(TODAY, title="The parcel arrives"))]
    assert pasted.for_a_grid(series, f"Anna: parcel {text}", asked, [], 0).tips == {
        ("Anna", 0): tip
    }


def test_a_match_put_off_for_months_is_no_round_of_its_own(journal):
    old = [f"2025-12-20,{home},{away},3" for home, away in ("AB", "CD")]
    rows = ["date,home,away,round", *old, "2026-03-11,E,F,3", "2026-03-14,A,C,13"]
    series = bring_in(journal, "\n".join(rows)).series
    ballots = journal.rounds_to_tip(series, journal.now())
    assert under_way_or_next(ballots, journal.now()).name == "Round 13"


def test_a_bare_list_is_not_for_a_round_that_has_been_put_off(journal):
    series = bring_in(journal, chats.LEAGUE, "League").series
    first = [(series, series.put_off(e.question, NO_DATE)) for e in journal.entries(series)[:3]]
    actions.postpone(journal, first)
    found = chats.read(journal, chats.telegram(("03-09 10:00", "Ann", "2:1 0:3 1:1")))
    assert [row.tip.entry.question.day.day for row in found.rows] == [20, 21, 21]


def test_a_number_is_not_among_what_can_be_tipped(journal):
    series = general_series(journal)
    hours = series.question_on(TODAY, title="The report takes", outcomes=("hours",))
    actions.save_questions(journal, series, [hours])
    assert journal.tippable(series, TODAY, journal.now()) == []


def test_a_tip_that_only_the_secretary_has_is_the_days_forecast(journal):
    series = rain_series(journal)
    question = replace(series.question_on(TODAY), link="club:1")
    receipt = Receipt((0.7, 0.3), link=question.link, late=False)
    club = Member(name="C", my_name="Al", secret=b"", secretary_key=b"", receipts=(receipt,))
    routine = Routine(replace(series, club=club), utc("2026-03-10 11:00"), {TODAY: Entry(question)})
    assert (routine.done("Me"), routine.is_in_doubt(Slot("Me", 0), "Me")) == (1, False)


def test_a_match_that_members_may_have_is_rearranged_by_a_new_date(club):
    sam, *_ = club
    match = sam.match("A")
    actions.save_questions(sam.journal, sam.series, [sam.series.put_off(match, date(2026, 4, 1))])
    assert sam.match("A").planned == match.cutoff


def test_a_restore_keeps_only_a_members_tips_for_the_club(journal, tmp_path, clock):
    series = match_series(journal)
    secretary.start_club(journal, series, "Club", "Sam")
    with Journal(tmp_path / "anna.fdesk", clock) as annas:
        sent = club_files.envelope(secretary.own_file(journal, series.id)[0])
        joined = member.join(annas, sent, "Club", "Anna")
        backup = annas.back_up(Occasion.MANUAL)
        private = joined.question_on(date(2026, 3, 14), home="Ay", away="Bee")
        say(annas, joined, private, 0.5, 0.3, 0.2)
        annas.restore(backup)
        assert facts(annas, "Club") == []


def test_a_sealed_tip_does_not_go_to_the_other_side_of_a_turned_match(player, clock):
    sam, anna = player("sam"), player("anna")
    series = add_series(sam.journal, MatchRules(), "League")
    match = series.question_on(TODAY + timedelta(4), home="A", away="B")
    actions.save_questions(sam.journal, series, [match])
    secretary.start_club(sam.journal, series, "League", "Sam")
    anna.take(sam.file(), "Anna")
    sam.take(anna.file())
    sam.admit_all()
    anna.take(sam.file())
    anna.tip("A", 0.7, 0.2, 0.1)
    chat = chats.telegram(("03-10 08:00", "Anna", member.sealed_line(anna.journal, anna.series.id)))
    taken = []
    for home, away in (("C", "D"), ("B", "A")):
        actions.save_questions(sam.journal, sam.series, [replace(match, home=home, away=away)])
        taken.append(sum(bool(row.tip.belief) for row in chats.read(sam.journal, chat).rows))
    assert taken == [1, 0]


def test_another_clubs_source_does_not_unseat_a_member_of_that_name(club, player):
    sam, bob = club[0], player("bob")
    office = match_series(bob.journal)
    match = office.question_on(TODAY + timedelta(3), home="X", away="Y")
    say(bob.journal, office, match, 0.4, 0.3, 0.3, forecaster="Anna")
    setting_up.edit_forecaster(bob.journal, "Anna", "Anna", Role.SOURCE)
    secretary.start_club(bob.journal, office, "Office", "Bob")
    say(sam.journal, sam.series, sam.match("A"), 0.5, 0.3, 0.2, forecaster="Anna")
    post.take_file(sam.journal, Source("f", post.own_file(bob.journal, office.id)[0]), "O", "Sam")
    assert "Anna" in sam.journal.people()
