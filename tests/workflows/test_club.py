"""Three journals and one folder."""

import base64
import json
from datetime import time
from itertools import permutations

import pytest
from msgspec.structs import replace

from forecastdesk.exchange import club_files
from forecastdesk.exchange.portable import MatchRules, RainRules
from forecastdesk.exchange.source import Source
from forecastdesk.journal import actions, forecasting, outcomes, setting_up
from forecastdesk.model.beliefs import Chances
from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import DAY
from forecastdesk.model.setup import Which
from forecastdesk.workflows.club import member, secretary
from tests.club import exchange
from tests.support import MORNING, TODAY, Clock, add_series, bring_in, facts, say, settle


def test_two_rounds_end_in_one_table(club, clock):
    sam, anna, ben = club
    sam.tip("A", 0.5, 0.3, 0.2)
    anna.tip("A", 0.2, 0.2, 0.6)
    ben.tip("C", 0.4, 0.4, 0.2)
    actions.save_questions(
        anna.journal, anna.series, [replace(anna.match("A"), note="secret hunch")]
    )
    exchange(club)
    forecasting.record_forecast(
        anna.journal, anna.series, anna.match("A"), Chances((0.7, 0.2, 0.1)), reasoning="secret"
    )
    exchange(club)
    assert [state for *_, state in member.delivery(anna.journal, anna.series)] == ["Received"]
    assert ben.journal.arrays(ben.series.id).names == ["Me"]
    published = base64.b64decode(
        json.loads(next(sam.folder.glob("*.fdclub")).read_bytes())["payload"]
    )
    assert b"secret" not in published
    assert b"probabilities" not in published
    with pytest.raises(InputError):
        club_files.read_tips(ben.series.club.secret, club_files.envelope(anna.file().data))

    ben.tip("A", 0.9, 0.05, 0.05)  # made in time, but his file arrives only in part
    ben.sync()
    [bens_file] = sam.folder.glob("Ben*")
    whole = bens_file.read_bytes()
    bens_file.write_bytes(whole[:150])
    assert sam.sync().skipped == {bens_file.name: "It is half-written or damaged."}
    actions.postpone(
        sam.journal, [(sam.series, sam.series.moved(sam.match("C"), TODAY + 7 * DAY, time(20)))]
    )
    clock.set("2026-03-11 18:00")
    bens_file.write_bytes(whole)
    settle(sam.journal, sam.series, sam.match("A"), goals=(2, 0))

    exchange(club)
    assert sam.points() == {"Anna": 0.2633, "Sam": 0.1433}
    assert "Late" in member.delivery(ben.journal, ben.series)[-1][2]

    ben.tip("C", 0.2, 0.6, 0.2)
    anna.tip("B", 0.1, 0.1, 0.8)
    exchange(club)
    clock.set("2026-03-19 09:00")
    bring_in(
        sam.journal,
        "date,home,away,score\n2026-03-17,C,D,1:1\n2026-03-18,B,C,1:0\n2026-03-18,D,A,0:0",
        "League",
    )
    late = secretary.late_tips(sam.journal, sam.series)
    secretary.accept_late_tips(sam.journal, sam.series, late)

    exchange(club)
    assert sam.points() == {"Ben": 0.5392, "Sam": 0.1433, "Anna": -0.1333}
    assert sam.table().cells() == anna.table().cells() == ben.table().cells()
    assert sam.table().standings[0].cells()["Tips"] == "2 (1 accepted late)"
    assert not any("secret" in e.question.note for e in ben.journal.entries(ben.series))


def test_looking_again_changes_and_writes_nothing(club):
    club[1].tip("A", 0.5, 0.3, 0.2)
    exchange(club)
    before = (
        [each.journal.revision for each in club],
        {p: p.read_bytes() for p in club[0].folder.iterdir()},
    )
    exchange(club)
    assert (
        [each.journal.revision for each in club],
        {p: p.read_bytes() for p in club[0].folder.iterdir()},
    ) == before


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_the_order_of_files_does_not_matter(club, clock, order):
    sam, anna, ben = club
    files = []
    for who, chances in ((anna, (0.2, 0.2, 0.6)), (anna, (0.7, 0.2, 0.1)), (ben, (0.5, 0.3, 0.2))):
        who.tip("A", *chances)
        files.append(who.file())
    for at in order:
        (sam.folder / f"{at}.fdtips").write_bytes(files[at].data)
        sam.sync()
    clock.advance(days=2)
    settle(sam.journal, sam.series, sam.match("A"), goals=(1, 0))
    assert sam.points() == {"Anna": 0.2633, "Ben": 0.1433}


def test_backdating_withdrawing_and_borrowing_a_name_gain_nothing(club, player, clock):
    sam, anna, ben = club
    anna.tip("A", 0, 0, 1)
    sam.take(anna.file())
    clock.advance(days=2)
    for home in "AC":
        settle(sam.journal, sam.series, sam.match(home), goals=(1, 0))
    honest = sam.points()

    secret, referee = anna.series.club.secret, anna.series.club.secretary_key
    winner = club_files.Tip((1.0, 0.0, 0.0), link=anna.match("C").link, day=TODAY)
    backdated = club_files.Tips(
        "Anna", Clock("2026-03-10 12:00")(), [winner]
    )  # and without the loser
    sam.take(Source("file", club_files.write_tips(secret, referee, backdated)))
    assert sam.points() == honest == {"Anna": -0.6667}

    in_bens_name = club_files.Tips(
        "Ben", clock(), [club_files.Tip((0.0, 0.0, 1.0), link=anna.match("B").link, day=TODAY)]
    )
    forged = json.loads(club_files.write_tips(secret, referee, in_bens_name))
    with pytest.raises(InputError, match="altered"):
        sam.take(
            Source(
                "file",
                json.dumps(forged | {"sender": json.loads(ben.file().data)["sender"]}).encode(),
            )
        )
    sam.take(Source("file", json.dumps(forged).encode()))
    assert "asks to join" in sam.take(
        Source("file", club_files.write_tips(club_files.new_secret(), referee, in_bens_name))
    )
    assert "Ben" not in sam.journal.arrays(sam.series.id).names


def test_a_member_cannot_vouch_withdraw_or_resolve(club, clock):
    _, anna, _ = club
    entry = anna.tip("A", 0.5, 0.3, 0.2)
    clock.advance(days=2)
    for attempt in (
        lambda: anna.tip("C", 1, 0, 0, vouched=True),
        lambda: forecasting.delete_forecast(
            anna.journal, anna.series, entry.question, entry.forecasts[0]
        ),
        lambda: actions.delete_questions(anna.journal, anna.series, [entry.question.id]),
        lambda: settle(anna.journal, anna.series, entry.question, goals=(1, 0)),
    ):
        with pytest.raises(InputError, match="club"):
            attempt()


def test_stale_foreign_and_oversized_files_are_named_and_skipped(club, player):
    sam, anna, _ = club
    old = anna.file()
    sam.take(anna.file())
    stranger = club_files.write_tips(
        club_files.new_secret(),
        club_files.public_key(club_files.new_secret()),
        member.tips_file(anna.journal, anna.series.id),
    )
    for name, data in {"old": old.data, "foreign": stranger, "huge": bytes(6_000_000)}.items():
        (sam.folder / f"{name}.fdtips").write_bytes(data)
    assert {name: why[:22] for name, why in sam.sync().skipped.items()} == {
        "old.fdtips": "It is stale: a newer f",
        "foreign.fdtips": "It is from another clu",
        "huge.fdtips": "It is past the limit o",
    }


def test_joining_links_held_matches_and_tips_wait_for_admission(club, player, clock):
    sam, cleo = club[0], player("cleo")
    own = add_series(cleo.journal, MatchRules(), "League")
    say(cleo.journal, own, own.question_on(TODAY + DAY, home="a", away="b"), 0.5, 0.3, 0.2)
    cleo.take(sam.file(), "Cleo")
    assert len(facts(cleo.journal, "League")) == 4
    sam.take(cleo.file())
    clock.advance(days=2)
    settle(sam.journal, sam.series, sam.match("A"), goals=(1, 0))
    assert sam.points() == {}
    sam.admit_all()
    assert sam.points() == {"Cleo": 0.1433}


def test_a_waiting_tip_does_not_go_to_the_other_side_of_a_turned_match(player, clock):
    sam, cleo = player("sam"), player("cleo")
    series = add_series(sam.journal, MatchRules(), "League")
    match = series.question_on(TODAY + DAY, home="A", away="B")
    actions.save_questions(sam.journal, series, [match])
    secretary.start_club(sam.journal, series, "League", "Sam")
    cleo.take(sam.file(), "Cleo")
    cleo.tip("A", 0.7, 0.2, 0.1)
    sam.take(cleo.file())
    actions.save_questions(sam.journal, sam.series, [replace(sam.match("A"), home="B", away="A")])
    sam.admit_all()
    cleo.take(sam.file())
    for each in (sam, cleo):
        assert {title: said for _, title, said, _ in facts(each.journal, "League")}["B v A"] == []


def test_a_corrected_or_withdrawn_result_reaches_the_members(club, clock):
    sam, anna, _ = club
    clock.advance(days=2)
    seen = []
    for goals in ((1, 0), (0, 1)):
        settle(sam.journal, sam.series, sam.match("A"), goals=goals)
        anna.take(sam.file())
        seen.append(facts(anna.journal, "League")[0][3])
    outcomes.reopen(sam.journal, [(sam.series, sam.match("A"))])
    anna.take(sam.file())
    assert [*seen, facts(anna.journal, "League")[0][3]] == ["home", "away", "open"]


def test_friends_compete_on_rain_too(player, clock):
    sam, anna = player("sam"), player("anna")
    home = add_series(sam.journal, MORNING, "League").with_station(place="Home")
    setting_up.save_series(sam.journal, home)
    secretary.start_club(
        sam.journal,
        home,
        "Rain club",
        "Sam",
    )
    anna.take(sam.file(), "Anna")
    say(anna.journal, anna.series, TODAY, 0.9)
    say(sam.journal, sam.series, TODAY, 0.4)
    sam.take(anna.file())
    sam.admit_all()
    clock.advance(days=1)
    settle(sam.journal, sam.series, TODAY, amount_mm=3.0)
    anna.take(sam.file())
    assert sam.points() == anna.points() == {"Anna": 0.24, "Sam": -0.11}
    assert anna.series.station.place == ""


def test_a_later_kickoff_from_a_file_does_not_reopen_published_tips(club, clock):
    sam, anna, _ = club
    bring_in(sam.journal, "date,home,away\n2026-03-12,E,F", "League")
    anna.take(sam.file())
    clock.set("2026-03-12 13:00")
    anna.tip("E", 1, 0, 0)
    sam.take(anna.file())
    clock.advance(days=1)
    bring_in(sam.journal, "date,time,home,away,score\n2026-03-12,15:30,E,F,1:0", "League")
    assert sam.points() == {}


def test_a_spreadsheet_cannot_date_a_members_tip_back(club, clock):
    sam = club[0]
    clock.advance(days=2)
    tips = (
        "date,home,away,name,1,X,2,made,vouched,score\n2026-03-11,A,B,Anna,100,0,0,2026-03-10 "
        "09:00,yes,1:0"
    )
    assert bring_in(sam.journal, tips, "League").late_tips == 1
    assert (sam.points(), bring_in(sam.journal, tips, "League").size) == ({}, 0)


def test_a_file_from_a_wrong_clock_locks_nobody_out(club, clock):
    sam, anna, _ = club
    clock.advance(days=400)
    from_the_future = anna.file()
    clock.advance(days=-400)
    with pytest.raises(InputError, match="clocks"):
        sam.take(from_the_future)
    anna.tip("A", 0.5, 0.3, 0.2)
    assert sam.take(anna.file()) == "Anna: 1 new tip."


def test_joining_never_replaces_ones_own_readings(player):
    sam, anna = player("sam"), player("anna")
    secretary.start_club(
        sam.journal, add_series(sam.journal, RainRules(), "League"), "Rain club", "Sam"
    )
    settle(
        anna.journal, add_series(anna.journal, RainRules(), "League"), TODAY - DAY, amount_mm=7.0
    )
    with pytest.raises(InputError, match="would replace"):
        anna.take(sam.file(), "Anna")


def test_a_club_cannot_be_set_to_score_the_opening_tip(club):
    sam = club[0]
    with pytest.raises(InputError, match="last tip"):
        setting_up.save_series(sam.journal, replace(sam.series, which=Which.OPENING))


def test_the_secretarys_name_in_the_club_is_the_owner_on_every_path(club):
    sam, *_ = club
    sam.tip("A", 0.5, 0.3, 0.2, forecaster="Sam")
    secretary.enter_tips(
        sam.journal, sam.series, [("sam", sam.match("C"), Chances((0.1, 0.2, 0.7)))]
    )
    assert sam.journal.names_in(sam.series) == ["Me"]


def test_a_day_that_the_secretary_deletes_is_open_for_the_member_too(player, clock):
    sam, anna = player("sam"), player("anna")
    secretary.start_club(sam.journal, add_series(sam.journal, MORNING, "League"), "Club", "Sam")
    clock.advance(days=1)
    day = settle(sam.journal, sam.series, TODAY, 0).question
    anna.take(sam.file(), "Anna")
    actions.delete_questions(sam.journal, sam.series, [day.id])
    anna.take(sam.file())
    assert anna.journal.entry_on(anna.series, TODAY).resolution is None
