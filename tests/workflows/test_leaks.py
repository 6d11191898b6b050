"""No slip of the secretary's shows a tip that is still open."""

from datetime import time

import pytest
from msgspec.structs import replace

from forecastdesk.journal import actions
from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import DAY
from forecastdesk.model.results import VOID
from forecastdesk.workflows.club import secretary
from tests.club import exchange
from tests.support import TODAY, Cli, bring_in, due, settle


def seen_by_ben(club):
    exchange(club)
    ben = club[2]
    return [
        (f.forecaster, e.question.home)
        for e in ben.journal.entries(ben.series)
        for f in e.forecasts
    ]


@pytest.fixture
def tipped(club):
    club[1].tip("A", 0.2, 0.2, 0.6)
    assert seen_by_ben(club) == []
    return club


def test_a_result_before_the_kickoff_is_refused(tipped):
    sam = tipped[0]
    with pytest.raises(InputError, match="open until"):
        settle(sam.journal, sam.series, sam.match("A"), goals=(1, 0))
    plan = bring_in(sam.journal, "date,home,away,score\n2026-03-11,A,B,1:0", "League")
    assert not plan.resolutions
    assert seen_by_ben(tipped) == []


def test_voiding_shows_no_tip(tipped):
    sam = tipped[0]
    settle(sam.journal, sam.series, sam.match("A"), outcome=VOID)
    assert seen_by_ben(tipped) == []


def test_closing_early_on_purpose_shows_the_tips_and_ends_the_tipping(tipped, clock):
    sam, _, ben = tipped
    cli, match = Cli(sam.journal.path, clock), ("--series", "League", "--question", "A - B")
    assert "--close" in cli("resolve", "0-1", *match, ok=False).stderr
    cli("resolve", "0-1", *match, "--close")
    assert seen_by_ben(tipped) == [("Anna", "A")]
    cli("resolve", "open", *match)
    ben.tip("A", 0, 0, 1)
    exchange(tipped)
    cli("resolve", "0-1", *match)
    assert sam.points() == {"Anna": 0.2133}


def test_a_clock_far_ahead_shows_no_tip_and_locks_nobody_out(tipped, clock):
    sam, anna, _ = tipped
    clock.set("2036-03-10 08:00")
    assert seen_by_ben(tipped) == []
    clock.set("2026-03-10 09:00")
    anna.tip("A", 0.7, 0.2, 0.1)
    exchange(tipped)
    clock.set("2026-03-11 16:00")
    assert seen_by_ben(tipped) == [("Anna", "A")]
    settle(sam.journal, sam.series, sam.match("A"), goals=(1, 0))
    assert sam.points() == {"Anna": 0.2633}


@pytest.mark.parametrize("how", ["postponed", "edited"])
def test_tips_that_were_shown_stay_closed_on_a_new_date(tipped, clock, how):
    sam, _, ben = tipped
    clock.set("2026-03-11 16:00")
    assert seen_by_ben(tipped) == [("Anna", "A")]
    moved = sam.series.moved(sam.match("A"), TODAY + 7 * DAY, time(20))
    if how == "postponed":
        actions.postpone(sam.journal, [(sam.series, moved)])
    else:
        actions.save_questions(sam.journal, sam.series, [replace(moved, note="fog")])
    exchange(tipped)
    ben.tip("A", 0.2, 0.2, 0.6)
    exchange(tipped)
    assert sam.match("A").day == TODAY + 7 * DAY
    assert due(sam.journal, clock.now + DAY) == []
    clock.advance(days=7)
    settle(sam.journal, sam.series, sam.match("A"), goals=(0, 1))
    assert sam.points() == {"Anna": 0.2133}


def test_seasons_from_before_the_club_keep_their_tips(club):
    sam = club[0]
    history = "date,home,away,name,1,X,2,score\n2025-03-11,A,B,Anna,70,20,10,1:0"
    bring_in(sam.journal, history, "League")
    assert sam.points() == {"Anna": 0.2633}


def test_refusing_by_mistake_loses_no_waiting_tip(club, player, clock):
    sam, cleo = club[0], player("cleo")
    cleo.take(sam.file(), "Cleo")
    cleo.tip("A", 0.7, 0.2, 0.1)
    sam.take(cleo.file())
    secretary.refuse(sam.journal, sam.series.id, sam.series.club.seats[-1].key)
    clock.advance(days=2)
    settle(sam.journal, sam.series, sam.match("A"), goals=(1, 0))
    sam.admit_all()
    assert sam.points() == {"Cleo": 0.2633}
