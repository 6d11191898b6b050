"""Undo, restores, renames and wrong clocks cost no member a tip, and give nobody a free one."""

from datetime import date, time

import pytest
from msgspec.structs import replace

from forecastdesk.exchange.portable import RainRules
from forecastdesk.journal import actions, faults, forecasting, outcomes, setting_up
from forecastdesk.journal.backup_names import Occasion
from forecastdesk.model.deadlines import is_late
from forecastdesk.model.errors import InputError
from forecastdesk.model.records import HOME_AWAY, Role
from forecastdesk.model.results import Stated
from forecastdesk.review.agenda import Agenda
from forecastdesk.workflows.club import secretary
from tests.club import FIXTURES, exchange
from tests.support import MORNING, TODAY, Clock, add_series, bring_in, facts, say, settle, utc


def lateness(sam, home="A"):
    entry = sam.journal.entry(sam.series, sam.match(home))
    return [(tip.forecaster, is_late(entry, tip)) for tip in entry.forecasts]


@pytest.fixture
def tipped(club, clock):
    club[1].tip("A", 0.6, 0.25, 0.15)
    exchange(club)
    clock.advance(minutes=5)
    return club


@pytest.mark.parametrize("way_back", ["undo", "restore", "clock"])
def test_tips_that_went_out_cannot_be_copied(tipped, clock, way_back):
    sam, _, ben = tipped
    backup = sam.journal.back_up(Occasion.MANUAL)
    if way_back == "clock":
        clock.advance(hours=36)
    else:
        outcomes.resolve(sam.journal, [(sam.series, sam.match("A"))], Stated(0), close=True)
    clock.advance(minutes=5)
    sam.file()
    {
        "undo": sam.journal.undo,
        "restore": lambda: sam.journal.restore(backup),
        "clock": lambda: clock.advance(hours=-36),
    }[way_back]()
    clock.advance(minutes=5)
    ben.tip("A", 0.6, 0.25, 0.15)
    sam.take(ben.file())
    assert lateness(sam) == [("Anna", False), ("Ben", True)]


def test_a_result_that_is_undone_before_any_file_went_out_closes_nothing(tipped, clock):
    sam, _, ben = tipped
    outcomes.resolve(sam.journal, [(sam.series, sam.match("A"))], Stated(0), close=True)
    sam.journal.undo()
    clock.advance(minutes=5)
    ben.tip("A", 0.6, 0.25, 0.15)
    exchange(tipped)
    assert lateness(sam) == [("Anna", False), ("Ben", False)]


def test_a_kickoff_that_is_mistyped_into_the_past_needs_a_yes(tipped):
    sam = tipped[0]
    mistyped = sam.series.moved(sam.match("A"), date(2026, 3, 10), time(3, 30))
    with pytest.raises(actions.StillOpen):
        actions.save_questions(sam.journal, sam.series, [mistyped])
    with pytest.raises(InputError, match=r"ends the tipping.*edit its date instead"):
        actions.postpone(sam.journal, [(sam.series, mistyped)])
    actions.save_questions(sam.journal, sam.series, [mistyped], close=True)
    assert sam.match("A").cutoff == mistyped.cutoff


def test_a_restore_keeps_a_members_new_name_and_a_postponement(tipped, clock):
    sam, anna, _ = tipped
    backup = sam.journal.back_up(Occasion.MANUAL)
    setting_up.edit_forecaster(sam.journal, "Anna", "Anne", Role.PERSON)
    later = sam.series.moved(sam.match("A"), date(2026, 3, 20), time(15))
    actions.postpone(sam.journal, [(sam.series, later)])
    clock.advance(days=3)
    exchange(tipped)
    anna.tip("A", 0.5, 0.3, 0.2)
    clock.advance(minutes=5)
    exchange(tipped)
    sam.journal.restore(backup)
    assert lateness(sam) == [("Anne", False), ("Anne", False)]
    assert sam.sync().problems == []


def test_a_members_restore_does_not_send_an_older_tip(tipped, clock):
    sam, anna, _ = tipped
    backup = anna.journal.back_up(Occasion.MANUAL)
    anna.tip("A", 0.1, 0.2, 0.7)
    exchange(tipped)
    clock.advance(minutes=5)
    anna.journal.restore(backup)
    exchange(tipped)
    last = sam.journal.entry(sam.series, sam.match("A")).forecasts[-1]
    assert last.belief.probabilities == (0.1, 0.2, 0.7)


@pytest.mark.parametrize("name", ["ben", "Me"])
def test_two_members_never_share_a_name(tipped, name):
    with pytest.raises(InputError, match="both tip"):
        setting_up.edit_forecaster(tipped[0].journal, "Anna", name, Role.PERSON)


def test_a_tip_on_three_outcomes_is_not_scored_on_two(club, clock):
    sam, anna, _ = club
    anna.tip("A", 0.2, 0.3, 0.5)
    actions.save_questions(sam.journal, sam.series, [replace(sam.match("A"), outcomes=HOME_AWAY)])
    for _ in range(2):
        clock.advance(minutes=1)
        anna.take(sam.file())
    held = [e for e in anna.journal.entries(anna.series) if e.question.home == "A"]
    assert sorted((len(e.question.outcomes), len(e.forecasts)) for e in held) == [(2, 0), (3, 1)]


def test_redoing_a_deletion_takes_no_tip_from_a_match_that_stays(tipped):
    sam, _, ben = tipped
    actions.delete_questions(sam.journal, sam.series, [sam.match("A").id])
    sam.journal.undo()
    ben.tip("A", 0.1, 0.2, 0.7)
    sam.take(ben.file())
    with pytest.raises(faults.BuiltUpon):
        sam.journal.redo()
    assert lateness(sam) == [("Anna", False), ("Ben", False)]


def test_undo_after_joining_leaves_the_clubs_result(club, player, clock):
    sam, cleo = club[0], player("cleo")
    bring_in(cleo.journal, FIXTURES, "League")
    clock.advance(days=2)
    settle(cleo.journal, cleo.series, cleo.match("A"), 2)
    settle(sam.journal, sam.series, sam.match("A"), 0)
    cleo.take(sam.file(), "Cleo")
    cleo.journal.undo()
    assert ("A v B", "home") in [(row[1], row[3]) for row in facts(cleo.journal, "League")]


def test_vouching_for_a_tip_is_accepting_it(club, clock):
    sam, anna, _ = club
    clock.advance(days=2)
    anna.tip("A", 0.6, 0.25, 0.15)
    sam.take(anna.file())
    [late] = secretary.late_tips(sam.journal, sam.series)
    forecasting.vouch(sam.journal, sam.series, late.question, late.tip)
    assert sam.journal.entry(sam.series, late.question).forecasts == (
        replace(late.tip, vouched=True),
    )


@pytest.mark.parametrize("wrong", ["secretary", "member"])
def test_the_folder_moves_again_once_a_clock_is_mended(player, wrong):
    clocks = {"secretary": Clock(), "member": Clock()}
    sam, anna = (player(name, each) for name, each in clocks.items())
    bring_in(sam.journal, FIXTURES, "League")
    secretary.start_club(sam.journal, sam.series, "The Club", "Sam")
    anna.take(sam.file(), "Anna")
    sam.take(anna.file())
    sam.admit_all()
    anna.tip("B", 0.6, 0.25, 0.15)
    error = -3 if wrong == "secretary" else 3
    clocks[wrong].advance(days=error)
    exchange((sam, anna))
    assert lateness(sam, "B") == []
    clocks[wrong].advance(days=-error, minutes=5)
    exchange((sam, anna))
    assert lateness(sam, "B") == [("Anna", False)]


def test_a_member_cannot_be_given_the_secretarys_name_in_the_club(club):
    sam, anna, _ = club
    anna.tip(sam.journal.entries(sam.series)[0].question.home, 0.5, 0.3, 0.2)
    sam.take(anna.file())
    with pytest.raises(InputError, match="your own name"):
        setting_up.edit_forecaster(sam.journal, "Anna", "sam", Role.PERSON)


def test_a_member_with_a_seat_stays_a_person(club):
    say(
        club[0].journal,
        club[0].series,
        club[0].series.question_on(TODAY, home="C", away="D"),
        0.5,
        0.3,
        0.2,
        forecaster="Anna",
    )
    with pytest.raises(InputError, match="stays a person"):
        setting_up.edit_forecaster(club[0].journal, "Anna", "Anna", Role.SOURCE)
    bring_in(club[0].journal, "Date,Name,Question,Chance\n2026-03-20,Odds,It comes,40%", "Other")
    setting_up.edit_forecaster(club[0].journal, "Odds", "Odds", Role.BOOKMAKER)
    with pytest.raises(InputError, match="stays a person"):
        setting_up.edit_forecaster(club[0].journal, "Anna", "Odds", Role.PERSON)


def test_a_rain_series_joins_only_a_club_in_its_zone_and_then_closes_with_it(player):
    sam, anna, ben = player("sam"), player("anna"), player("ben")
    early = RainRules(start=time(10), cutoff=time(7))
    secretary.start_club(sam.journal, add_series(sam.journal, early, "League"), "Rain", "Sam")
    add_series(ben.journal, early, "League", "Pacific/Auckland")
    with pytest.raises(InputError, match="days run"):
        ben.take(sam.file(), "Ben")
    say(anna.journal, add_series(anna.journal, MORNING, "League"), date(2026, 3, 11), 0.5)
    anna.take(sam.file(), "Anna")
    assert anna.journal.entries(anna.series)[0].question.cutoff == utc("2026-03-11 07:00")


def test_a_member_whose_tip_the_secretary_typed_is_not_asked_for_it(player):
    sam, anna = player("sam"), player("anna")
    secretary.start_club(sam.journal, add_series(sam.journal, MORNING, "League"), "Rain", "Sam")
    anna.take(sam.file(), "Anna")
    sam.take(anna.file())
    sam.admit_all()

    def is_asked():
        anna.take(sam.file())
        return Agenda(anna.journal, anna.journal.now()).routine(anna.series).wants_forecast("Me")

    assert is_asked()
    say(sam.journal, sam.series, TODAY, 0.6, forecaster="Anna")
    sam.journal.clock.advance(minutes=1)
    assert not is_asked()


def test_a_member_who_is_named_like_a_rival_is_a_person(club):
    sam, anna = club[:2]
    sam.take(anna.file())
    assert sam.series.role_of("anna", Role.SOURCE) is Role.PERSON
