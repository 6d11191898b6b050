"""However a tip comes, it is received by one rule, and nothing but the secretary takes it away."""

import base64
import json
from contextlib import suppress
from datetime import time

import pytest
from msgspec.structs import replace

from forecastdesk.exchange.portable import RainRules
from forecastdesk.journal import actions, faults, forecasting, health, setting_up
from forecastdesk.journal.backup_names import Occasion
from forecastdesk.model import choice
from forecastdesk.model.answers import Pool
from forecastdesk.model.beliefs import Chances
from forecastdesk.model.elements import Element
from forecastdesk.model.errors import InputError
from forecastdesk.model.kinds import on_station
from forecastdesk.model.moments import DAY
from forecastdesk.model.records import Entry, Role
from forecastdesk.model.setup import Which
from forecastdesk.workflows.club import member, post, secretary
from tests import chats
from tests.club import exchange
from tests.support import (
    MORNING,
    TODAY,
    add_series,
    bring_in,
    due,
    facts,
    general_series,
    imported,
    say,
    settle,
    store,
    utc,
)

HOME, AWAY = (0.7, 0.2, 0.1), (0.1, 0.2, 0.7)


def by_file(club, chances):
    club[1].tip("A", *chances)
    club[0].take(club[1].file())


def by_table(club, chances):
    cells = ",".join(f"{100 * chance:g}" for chance in chances)
    bring_in(club[0].journal, f"date,home,away,name,1,X,2\n2026-03-11,A,B,Anna,{cells}", "League")


def by_grid(club, chances, earlier=None):
    sam = club[0]
    secretary.enter_tips(
        sam.journal, sam.series, [("Anna", sam.match("A"), Chances(chances))], earlier
    )


def home_win(sam, clock):
    clock.set("2026-03-12 08:00")
    settle(sam.journal, sam.series, sam.match("A"), goals=(1, 0))
    return sam.points()


def tips_in(player):
    return [
        (f.forecaster, f.origin) for e in player.journal.entries(player.series) for f in e.forecasts
    ]


@pytest.mark.parametrize("send", [by_file, by_table, by_grid])
def test_the_last_word_counts_and_a_repeat_adds_nothing(club, clock, send):
    for chances in (HOME, AWAY, HOME, HOME):
        send(club, chances)
    assert len(tips_in(club[0])) == 3
    assert home_win(club[0], clock) == {"Anna": 0.2633}
    send(club, (1, 0, 0))
    assert club[0].points() == {"Anna": 0.2633}
    assert len(secretary.late_tips(club[0].journal, club[0].series)) == 1


def test_a_repeating_file_does_not_undo_a_tip_that_came_another_way(club, clock):
    by_file(club, AWAY)
    by_grid(club, HOME)
    club[0].take(club[1].file())
    assert home_win(club[0], clock) == {"Anna": 0.2633}


@pytest.mark.parametrize(
    ("now", "after_the_result", "shown"),
    [
        ("2026-03-12 07:00", True, "1 (1 accepted late)"),
        ("2026-03-12 07:00", False, "1 (1 accepted late)"),
        ("2026-03-11 09:30", False, "1"),
    ],
)
def test_a_tip_dated_back_after_the_match_is_marked(club, clock, now, after_the_result, shown):
    sam = club[0]
    clock.set(now)
    if after_the_result:
        home_win(sam, clock)
    by_grid(club, HOME, utc("2026-03-11 09:00"))
    assert home_win(sam, clock) == {"Anna": 0.2633}
    assert sam.table().standings[0].cells()["Tips"] == shown


def test_tags_and_aids_stay_out_of_the_club_file(club):
    sam = club[0]
    actions.save_questions(sam.journal, sam.series, [replace(sam.match("A"), tags=("hush",))])
    setting_up.save_series(
        sam.journal, sam.series.with_aids(target_tag="hush", aliases={"hush": "A"})
    )
    assert b"hush" not in base64.b64decode(json.loads(sam.file().data)["payload"])


def test_a_refused_members_file_is_not_read(club):
    sam = club[0]
    secretary.refuse(sam.journal, sam.series.id, sam.series.club.seats[0].key)
    with pytest.raises(InputError, match="not a member"):
        by_file(club, HOME)
    assert tips_in(sam) == []


def test_a_member_sets_no_rule_but_their_own_aids(club):
    anna = club[1]
    for changed in (
        anna.series.with_answer(pool=Pool(9, 9, 9)),
        anna.series.with_zone("Asia/Tokyo"),
        replace(anna.series, which=Which.OPENING),
    ):
        with pytest.raises(InputError, match="secretary sets"):
            setting_up.save_series(anna.journal, changed)
    with pytest.raises(InputError, match="secretary sets"):
        post.change_settings(anna.journal, anna.series.id, pick_confidence=0.9)
    setting_up.save_series(anna.journal, anna.series.with_aids(target_tag="cup"))
    anna.take(club[0].file())
    assert anna.series.aids.target_tag == "cup"


def undo_all(player):
    undone = []
    while label := player.journal.undo_label:
        with suppress(faults.BuiltUpon):
            player.journal.undo()
        undone.append(label)
    assert health.problems(player.journal.path) == []
    return undone


def test_the_secretarys_undo_outlasts_tips_and_drops_none(club):
    sam, anna, _ = club
    sam.tip("A", *AWAY)
    by_file(club, HOME)
    assert "nothing new" in sam.take(anna.file())
    assert undo_all(sam) == ["forecast", "import of file"]
    assert tips_in(sam) == [("Anna", "club")]
    assert [seat.admitted for seat in sam.series.club.seats] == [True, True]
    sam.journal.redo()
    sam.journal.redo()
    assert (len(facts(sam.journal, "League")), len(tips_in(sam))) == (4, 2)


def test_a_members_undo_outlasts_the_club_file_and_drops_nothing_of_it(club, clock):
    sam, anna, ben = club
    actions.save_questions(anna.journal, anna.series, [replace(anna.match("C"), note="mine")])
    by_file(club, HOME)
    ben.tip("A", *AWAY)
    actions.postpone(
        sam.journal, [(sam.series, sam.series.moved(sam.match("C"), TODAY + 5 * DAY, time(20)))]
    )
    exchange(club)
    points = home_win(sam, clock)
    exchange(club)
    assert undo_all(anna) == ["forecast", "edit"]
    assert anna.points() == points == {"Anna": 0.2633, "Ben": -0.3367}
    assert (anna.match("C").note, anna.match("C").day) == ("", TODAY + 5 * DAY)


def test_undoing_ones_own_forecast_keeps_a_members_tip_for_that_day(player):
    sam, anna = player("sam"), player("anna")
    secretary.start_club(sam.journal, add_series(sam.journal, MORNING, "League"), "Rain", "Sam")
    anna.take(sam.file(), "Anna")
    say(sam.journal, sam.series, TODAY, 0.4)
    say(anna.journal, anna.series, TODAY, 0.9)
    sam.take(anna.file())
    sam.admit_all()
    sam.journal.undo()
    assert tips_in(sam) == [("Anna", "club")]


def test_a_restore_keeps_the_tips_that_came_since_with_their_times(club, clock):
    sam, anna, _ = club
    backup = sam.journal.back_up(Occasion.MANUAL)
    sam.tip("A", *AWAY)
    anna.tip("A", *HOME)
    exchange(club)
    clock.set("2026-03-12 07:00")
    assert "tips that came in since the backup stay: 1." in sam.journal.restore(backup).remarks[-1]
    exchange(club)
    assert home_win(sam, clock) == {"Anna": 0.2633}


def test_after_a_restore_a_member_reads_the_club_file_again(club, clock):
    sam, anna, _ = club
    by_file(club, HOME)
    exchange(club)
    backup, points = anna.journal.back_up(Occasion.MANUAL), home_win(sam, clock)
    exchange(club)
    anna.journal.restore(backup)
    assert anna.sync().news == ["“The Club” is up to date."]
    assert anna.points() == points


def test_a_stations_rival_is_no_member_and_keeps_its_time(journal, clock):
    series = add_series(journal, MORNING, "Rain").with_station(rivals=("Met",))
    setting_up.save_series(journal, series)
    secretary.start_club(journal, series, "The Club", "Sam")
    clock.set("2026-03-13 08:00")
    plan = bring_in(journal, "date,name,chance,made\n2026-03-11,Met,70,2026-03-11 07:00", "Rain")
    assert [forecast.made_at for _, forecast in plan.forecasts] == [utc("2026-03-11 07:00")]
    assert journal.arrays(series.id).role_of("Met") is Role.SOURCE


def test_a_restore_keeps_a_tip_from_the_grid_and_not_the_secretarys_own(club):
    sam = club[0]
    backup = sam.journal.back_up(Occasion.LARGE_CHANGE)
    by_grid(club, HOME)
    sam.tip("C", *AWAY)
    sam.journal.restore(backup)
    assert [name for name, _ in tips_in(sam)] == ["Anna"]


def test_a_member_stays_one_whatever_a_file_or_the_list_of_rivals_says(journal, clock):
    series = add_series(journal, MORNING, "Rain")
    secretary.start_club(journal, series, "The Club", "Sam")
    entry = say(journal, journal.series(series.id), TODAY + DAY, 0.7, forecaster="Anna")
    setting_up.save_series(journal, journal.series(series.id).with_station(rivals=("Anna",)))
    series = journal.series(series.id)
    assert series.keeps_from("Me", "Anna", entry, clock())
    assert series.receives_from("Anna", "Me", Role.SOURCE)
    assert not series.receives_from("Odds Ltd", "Me", Role.BOOKMAKER)


def test_a_clubs_prediction_is_not_due_while_it_is_tipped_on(journal, clock):
    series = general_series(journal)
    secretary.start_club(journal, series, "The Club", "Sam")
    series = journal.series(series.id)
    say(journal, series, series.question_on(TODAY + DAY, title="It comes"), 0.6)
    assert [len(due(journal, utc(f"2026-03-{day} 12:00"))) for day in (11, 12)] == [0, 1]


def test_a_restore_keeps_a_tip_from_a_table(club):
    backup = club[0].journal.back_up(Occasion.LARGE_CHANGE)
    by_table(club, HOME)
    club[0].journal.restore(backup)
    assert [name for name, _ in tips_in(club[0])] == ["Anna"]


@pytest.mark.parametrize("send", [by_file, by_table, by_grid])
def test_no_tip_is_in_time_once_tips_were_shown_under_a_fast_clock(club, clock, send):
    sam = club[0]
    sam.tip("A", *AWAY)
    clock.set("2026-03-11 16:00")
    sam.file()
    clock.set("2026-03-11 10:00")
    send(club, HOME)
    sam.tip("A", *HOME)
    assert choice.late(sam.journal.arrays(sam.series.id)).tolist() == [False, True, True]


def test_a_file_for_another_series_does_not_decide_a_day_that_the_club_tips_on(journal):
    rain = add_series(journal, RainRules(), "Rain")
    setting_up.save_series(journal, on_station(rain.station, "Heavy", Element.RAIN, 5.0))
    secretary.start_club(journal, journal.series(rain.id), "The Club", "Sam")
    plan = bring_in(journal, "date,rain (mm)\n2026-03-09,1\n2026-03-10,6", "Heavy")
    assert [reading.last.day for reading in plan.readings] == [9]


def test_a_rival_at_a_station_can_be_a_member_of_another_club(club):
    sam = club[0]
    setting_up.save_series(
        sam.journal, add_series(sam.journal, MORNING, "Rain").with_station(rivals=("Anna",))
    )
    by_grid(club, HOME)
    assert sam.series.receives_from("Anna", "Me")


def test_a_members_own_match_does_not_renumber_the_clubs_rounds(club):
    anna = club[1]
    own = anna.series.question_on(TODAY - 6 * DAY, home="A", away="C")
    forecasting.add_question(anna.journal, anna.series, own, None)
    assert [entry.question.round for entry in anna.journal.entries(anna.series)[1:]] == list("1122")


def test_a_restore_takes_back_a_bookmakers_odds(club):
    sam = club[0]
    backup, match = sam.journal.back_up(Occasion.MANUAL), sam.match("A")
    odds = Entry(match, (imported("Bet365", (0.5, 0.3, 0.2)),))
    store(sam.journal, sam.series, [odds], {"Bet365": Role.BOOKMAKER})
    sam.journal.restore(backup)
    assert sam.journal.names_in(sam.series) == []


def test_a_sealed_line_from_a_fast_clock_does_not_outdate_the_next(club, clock):
    sam, anna, _ = club
    anna.take(sam.file())
    messages = []
    for written, sent, tip in (("14:00", "08:00", HOME), ("10:00", "10:00", AWAY)):
        clock.set(f"2026-03-10 {written}")
        anna.tip("A", *tip)
        messages.append((f"03-10 {sent}", "Anna", member.sealed_line(anna.journal, anna.series.id)))
    clock.set("2026-03-10 18:00")
    chats.take(sam.journal, chats.telegram(*messages))
    entry = sam.journal.entry(sam.series, sam.match("A"))
    assert choice.scored_on(sam.series, entry, "Anna").belief.probabilities == pytest.approx(AWAY)
