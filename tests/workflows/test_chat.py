import logging

import pytest

from forecastdesk.exchange.options import Ambiguous, DateOrder
from forecastdesk.model.errors import InputError
from forecastdesk.review.club import round_result
from forecastdesk.review.club.table import ClubTable
from forecastdesk.workflows.club import chat, secretary
from forecastdesk.workflows.club.announcements import NextRound
from forecastdesk.workflows.club.chat import State
from tests.chats import LEAGUE, counted, read, rows, take, telegram, whatsapp
from tests.support import bring_in, settle

THURSDAY = "03-12 19:00"


@pytest.fixture
def league(journal, clock):
    bring_in(journal, LEAGUE, "League")
    secretary.start_club(journal, journal.series_named("League"), "The Club", "Sam")
    clock.set("2026-03-30 08:00")
    return journal


def anna_says(league, text, when=THURSDAY):
    return read(league, whatsapp((when, "Anna", text)), dates=DateOrder("dmy"))


@pytest.mark.parametrize(
    ("line", "home", "tip"),
    [
        ("Bayern 60 25 15", "Bayern Munich", "60 25 15"),
        ("Bayern Munich - Bochum 2:1", "Bayern Munich", "2:1"),
        ("bayern v bochum 2-1", "Bayern Munich", "2:1"),
        ("Bayern 2-1 Bochum", "Bayern Munich", "2:1"),
        ("Bayern 2 Bochum 1", "Bayern Munich", "2:1"),
        ("*Bayern - Bochum* 2 : 1 ⚽🔥", "Bayern Munich", "2:1"),
        ("1. Bayern - Bochum: X", "Bayern Munich", "X"),
        ("Saturday:\nSchalke 04 - Mainz 1", "Schalke 04", "1"),
        ("Schalke 04 2", "Schalke 04", "2"),
        ("Köln - Stuttgart 1 zu 2", "Köln", "1:2"),
        ("Koeln 0:3", "Köln", "0:3"),
        ("koln draw", "Köln", "X"),
        ("Stuttgart to win", "Köln", "2"),
        ("Mainz 1:1", "Schalke 04", "1:1"),
        ("Anna: Bayern 1", "Bayern Munich", "1"),
        ("Korrektur: Bayern 1", "Bayern Munich", "1"),
        ("Sorry, I meant:\nBayern 1", "Bayern Munich", "1"),
        ("Effzeh - VfB 1:2", "Köln", "1:2"),
        ("Bayern 60% 25% 15% (2:0)", "Bayern Munich", "60 25 15 2:0"),
    ],
)
def test_a_line_of_sides_and_a_tip_is_sure(league, line, home, tip):
    found = anna_says(league, line)
    assert rows(found, State.SURE) == [("Anna", home, tip)]
    assert len(found.rows) == 1


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("Bayern lost 0:1 last time lol", "more than a tip"),
        ("Stuttgart -1.5", "handicap"),
        ("Bayern (-1) 1", "handicap"),
        ("Ben: Bayern 98 1 1", "not its sender"),
        ("Ben:\n98 1 1\n98 1 1\n98 1 1", "not its sender"),
        ("Bochum 2:0", "order is unclear"),
        ("Bayern 2:1?", "more than a tip"),
        ("Bayer 1:1", "“Bayer” is no team"),
        ("Bayern 3:0\nBayern 1:1", "twice"),
        ("Bayern", "no tip"),
        ("Bayern 60 40 30", "130%"),
        ("Bayern - Köln 1:0", "do not meet"),
        ("2:1 1:1", "2 tips"),
        ("*2:1", "1 tip"),
        ("Köln - Stuttgart 11", "no tip"),
        ("Bayern 2:1 Schalke 0:0 Köln 1:1", "One match"),
    ],
)
def test_what_could_mean_two_things_is_listed_and_left_out(league, line, why):
    found = anna_says(league, line)
    assert found.rows
    assert all(why in row.remark for row in found.rows)
    chat.apply(league, found)
    assert counted(league) == {}


@pytest.mark.parametrize(
    "line", ["see you at 19:30", "Bayern are awful", "who has 2 tickets?", "ok"]
)
def test_talk_is_passed_over(league, line):
    assert anna_says(league, line).rows == []


@pytest.mark.parametrize(
    "text", ["2:1 X 0:2", "2-1\nx\n0-2", "2:1, X, 0:2", "My tips: 2:1; X; 0:2"]
)
def test_a_bare_list_follows_the_round_under_way_or_next(league, text):
    chat.apply(league, anna_says(league, text))
    chat.apply(league, anna_says(league, text, "03-21 10:00"))
    assert counted(league)["Anna"] == {
        "Bayern Munich 13": "2:1",
        "Schalke 04 14": "X",
        "Köln 14": "0:2",
        "Bochum 21": "X",
        "Stuttgart 21": "0:2",
    }


def test_the_stamp_decides_the_match_and_whether_it_is_in_time(league):
    received = take(
        league,
        whatsapp(
            ("03-13 20:29", "Anna", "Bayern - Bochum 2:1"),
            ("03-13 22:30", "Anna", "Bayern - Bochum 0:1"),
            ("03-13 22:31", "Ben", "Bayern 0:0"),
            ("03-16 09:00", "Ben", "Bayern 1:1"),
        ),
    )
    assert received.late == 1
    assert counted(league) == {"Anna": {"Bayern Munich 13": "2:1"}, "Ben": {"Mainz 20": "1:1"}}


@pytest.mark.parametrize(
    "stamp",
    [
        "13/03/2026, 20:15 - ",
        "3/13/26, 8:15\u202fPM - ",
        "13.03.26, 20:15 - ",
        "\u200e[13.03.26, 20:15:59] ",
        "[3/13/26, 8:15:00 PM] ~\u202f",
        "[20:15, 13/03/2026] ",
        "[13/03, 20:15] ",
        "2026-03-13, 8:15 p.m. - ",
        "13-03-2026 20:15 - ",
    ],
)
def test_stamps_as_phones_write_them(league, stamp):
    (row,) = read(league, f"{stamp}Anna: Bayern 1\r\n").rows
    assert (row.member, f"{row.tip.message.sent:%F %H:%M}") == ("Anna", "2026-03-13 20:15")


def test_unclear_dates_are_asked_about_once(league):
    text = "11/03/2026, 19:00 - Anna: Bayern 1\n"
    with pytest.raises(Ambiguous):
        read(league, text)
    take(league, text, dates=DateOrder("dmy"))
    assert take(league, text + "12/03/2026, 19:00 - Ben: Bayern X\n").tips


def test_reading_again_adds_only_what_is_new_and_decisions_hold(league):
    first = [("03-13 09:00", "+49 171 1", "Bayern 1\nKöln 2:0 surely\nSchalke 1:0 maybe")]
    found = read(league, whatsapp(*first), who={"+49 171 1": "Anna"})
    chat.apply(league, found, {row.tip.key for row in found.rows[:2]})
    again = read(league, whatsapp(*first, ("03-13 10:00", "+49 171 1", "Bayern X")))
    assert not again.new_senders
    assert [row.state for row in again.rows] == [*[State.TAKEN] * 2, State.DECLINED, State.SURE]
    assert len(chat.apply(league, again).tips) == 1
    assert counted(league) == {"Anna": {"Bayern Munich 13": "X", "Köln 14": "2:0"}}


def test_an_older_chat_read_later_does_not_replace_the_last_word(league):
    take(league, whatsapp(("03-13 10:00", "Anna", "Bayern X")))
    take(league, telegram(("03-13 09:00", "Anna", "Bayern 1")))
    assert counted(league) == {"Anna": {"Bayern Munich 13": "X"}}


def test_undo_lets_a_chat_be_read_again(league):
    text = whatsapp(("03-13 10:00", "Anna", "Bayern X"))
    take(league, text)
    league.undo()
    assert counted(league) == {}
    assert take(league, text).tips


def test_an_edit_that_may_be_late_is_unsure(league):
    late = {"edited_unixtime": "1773439200"}  # 22:00 on the 13th
    found = read(
        league,
        whatsapp(
            ("03-13 20:00", "Anna", "Bayern 1 <This message was edited>"),
            ("03-13 20:20", "Ben", "Bayern X <This message was edited>"),
        ),
        telegram(("03-13 09:00", "Cem", "Bayern 2\nKöln 1", late)),
    )
    assert rows(found, State.UNSURE) == [
        ("Cem", "Bayern Munich", "2"),
        ("Ben", "Bayern Munich", "X"),
    ]
    assert rows(found, State.SURE) == [("Cem", "Köln", "1"), ("Anna", "Bayern Munich", "1")]


def test_a_telegram_name_is_not_its_owner(league):
    take(league, telegram(("03-13 09:00", "Anna", "Bayern 1")))
    found = read(league, telegram(("03-13 10:00", "Anna", "Bayern 2", {"from_id": "user666"})))
    assert list(found.new_senders.values()) == [("Anna", "Anna 2")]


def test_the_table_marks_tips_that_could_have_been_deleted_unseen(league):
    series = league.series_named("League")
    settle(league, series, league.entries(series)[0].question, goals=(1, 0))
    take(league, telegram(("03-13 09:00", "Anna", "Bayern 1")))
    take(league, whatsapp(("03-13 09:00", "Ben", "Bayern 1")))
    table = ClubTable(league.arrays(series.id))
    assert {each.name: bool(each.caveats) for each in table.standings if each.rank} == {
        "Anna": True,
        "Ben": False,
    }


def test_a_form_with_a_column_for_each_match(league):
    take(
        league,
        "Timestamp,Your name,Bayern Munich - Bochum,Köln - Stuttgart\n"
        "2026-03-13 21:00:00,Anna,2:1,X\n",
    )
    assert counted(league) == {"Anna": {"Köln 14": "X"}}


def test_a_cut_off_export_is_named(league):
    with pytest.raises(InputError, match="cut off"):
        read(league, telegram(("03-13 09:00", "Anna", "Bayern 1"))[:-9])


def test_no_talk_reaches_the_journal_or_the_log(league, caplog):
    caplog.set_level(logging.DEBUG)
    found = anna_says(league, "my zebra is ill\nBayern 2:1 says the zebra\nKöln 1")
    chat.apply(league, found, {row.tip.key for row in found.rows})
    assert len(counted(league)["Anna"]) == 2
    kept = b"".join(each.read_bytes() for each in league.path.parent.rglob("*") if each.is_file())
    assert b"Anna" in kept
    assert b"zebra" not in kept + caplog.text.encode()


def test_what_is_sent_round_shows_no_open_tip_and_is_not_read_back(league, clock):
    clock.set("2026-03-13 21:00")
    take(
        league, whatsapp(("03-13 09:00", "Anna", "7:1 8:1 9:1"), ("03-13 09:00", "Ben", "Köln 6:0"))
    )
    series = league.series_named("League")
    settle(league, series, league.entries(series)[0].question, goals=(2, 0))
    ahead = NextRound(league, series)
    texts = [ahead.ballot(), ahead.reminder(), ahead.receipt()]
    texts.append(round_result.as_text(league.arrays(series.id)))
    assert "14 Mar, 15:30\nSchalke 04 - Mainz\nKöln - Stuttgart\n" in texts[0]
    assert "Still to tip: Ben (1 to go)." in texts[1]
    assert "✅ Anna: 2 of 2" in texts[2]
    assert "Bayern Munich 2–0 Bochum" in texts[3]
    assert not [tip for tip in ("8:1", "9:1", "6:0") if tip in "".join(texts)]
    assert read(league, whatsapp(*(("03-13 21:00", "Sam", each) for each in texts))).rows == []


def test_a_filled_in_ballot(league, clock):
    clock.set("2026-03-13 08:00")
    ballot = NextRound(league, league.series_named("League")).ballot()
    filled = ballot.replace("Bochum", "Bochum 2:1").replace("Stuttgart", "Stuttgart X")
    found = anna_says(league, filled, "03-13 07:59")
    assert rows(found, State.SURE) == [("Anna", "Bayern Munich", "2:1"), ("Anna", "Köln", "X")]
    assert len(found.rows) == 2


def test_an_unknown_home_side_does_not_turn_the_score_round_and_can_be_taught(league):
    assert rows(anna_says(league, "Knappen - Mainz 2:0"), State.UNSURE) == [
        ("Anna", "Schalke 04", "2:0")
    ]
    chat.teach(league, league.series_named("League").id, "Knappen", "Schalke 04")
    assert rows(anna_says(league, "Knappen - Mainz 2:0"), State.SURE) == [
        ("Anna", "Schalke 04", "2:0")
    ]


@pytest.mark.parametrize(
    "messages",
    [
        [("03-14 10:00", "Ben", "ok"), ("03-14 11:00", "Anna", "Tips for Ben\nKöln 2:0")],
        [
            ("03-20 21:00", "Anna", "Bayern - Stuttgart 3:0"),
            ("03-20 21:01", "Anna", "This message was deleted"),
        ],
    ],
    ids=["for another", "hedged a round early"],
)
def test_tips_that_may_not_be_the_senders_last_word_are_unsure(league, messages):
    found = read(league, whatsapp(*messages))
    assert (found.counted(State.SURE), found.counted(State.UNSURE)) == (0, 1)


def test_a_list_that_is_mostly_late_may_be_for_the_next_round(league, clock):
    bring_in(
        league,
        "date,time,home,away\n2026-04-03,20:00,A,B\n2026-04-04,15:00,C,D\n2026-04-05,15:00,E,F",
        "League",
    )
    clock.set("2026-04-06 08:00")
    take(
        league,
        whatsapp(("03-30 09:00", "Anna", "2:2 2:2 2:2"), ("04-05 12:00", "Anna", "1:0 1:0 1:0")),
    )
    assert counted(league)["Anna"]["E 5"] == "2:2"


@pytest.mark.parametrize("name", ["Anna", "anna.", "Sam"])
def test_a_form_does_not_speak_for_someone_who_signs_their_tips(league, name):
    take(league, whatsapp(("03-13 09:00", "Anna", "Köln 2:3")))
    take(league, f"Name,Zeitstempel,Tipps\r\n{name},13.03.2026 12:00:00,Köln 5:0\r\n")
    assert counted(league) == {"Anna": {"Köln 14": "2:3"}}


def test_changing_back_within_a_minute(league):
    said = [("03-13 11:00", "Anna", f"Köln {tip}") for tip in ("2:3", "1:1", "2:3")]
    take(league, whatsapp(*said[:2]))
    found = read(league, whatsapp(*said).replace("\n", "\r"))
    assert found.rows[-1].remark == "It replaces an earlier tip."
    chat.apply(league, found)
    assert counted(league) == {"Anna": {"Köln 14": "2:3"}}


def test_a_refused_line_is_listed_only_until_it_has_been_seen(league):
    text = whatsapp(("04-13 11:00", "Anna", "Bayern - Stuttgart 1"))
    assert read(league, text).counted(State.UNUSABLE) == 1
    chat.apply(league, read(league, text), set())
    assert read(league, text).counted(State.UNUSABLE) == 0


def test_several_tips_in_a_row(league):
    found = anna_says(league, "Bayern 0-1, Schalke X; Köln 60, 20, 20")
    assert [tip for *_, tip in rows(found, State.SURE)] == ["0:1", "X", "60 20 20"]


@pytest.mark.parametrize(
    ("when", "text", "why"),
    [
        ("03-15 19:30", "Bayern 6:1 😍", "last result"),
        ("03-14 15:30", "Köln 1:0", "very minute"),
        ("03-14 10:00", "1:0 2:2", "still open"),
    ],
)
def test_what_its_time_makes_unsure(league, when, text, why):
    series = league.series_named("League")
    settle(league, series, league.entries(series)[0].question, goals=(6, 1))
    found = anna_says(league, text, when)
    assert {(row.state, why in row.remark) for row in found.rows} == {(State.UNSURE, True)}


def test_the_ballots_own_headings_name_no_team(journal, clock):
    bring_in(journal, "date,time,home,away\n2026-03-13,20:30,Marseille,Lyon", "League")
    secretary.start_club(journal, journal.series_named("League"), "Lyon 69", "Sam")
    assert (
        anna_says(journal, NextRound(journal, journal.series_named("League")).ballot()).rows == []
    )


@pytest.mark.parametrize(
    ("messages", "why"),
    [
        ([("03-13 08:00", "Anna", "null"), ("03-13 09:00", "Anna", "Köln 1")], "deleted"),
        ([("03-14 18:00", "Ben", "ok"), ("03-14 09:00", "Anna", "Köln 1")], "out of order"),
        ([("03-14 18:00", "Anna", "Köln 1:1")], "only just played"),
    ],
)
def test_the_rest_of_the_chat_can_make_a_tip_unsure(league, messages, why):
    last = read(league, whatsapp(*messages)).rows[-1]
    assert (last.state, why in last.remark) == (State.UNSURE, True)


def test_a_late_tip_that_is_refused_waits_no_longer(league):
    take(league, whatsapp(("03-13 23:00", "Anna", "Bayern - Bochum 1")))
    series = league.series_named("League")
    secretary.refuse_late_tips(league, series, secretary.late_tips(league, series))
    assert (secretary.late_tips(league, series), counted(league)) == ([], {})


def test_adding_for_a_member_neither_shows_nor_repeats_their_tip(league, cli, clock):
    clock.set("2026-03-13 12:00")
    take(league, whatsapp(("03-13 09:00", "Anna", "Bayern 3:1")))
    add = (
        "add",
        "20",
        "30",
        "--series",
        "League",
        "--question",
        "Bayern Munich - Bochum",
        "--date",
        "2026-03-13",
        "--forecaster",
        "Anna",
    )
    assert "3–1" not in cli(*add).output + cli(*add).output
    assert len(league.entries(league.series_named("League"))[0].forecasts) == 2


@pytest.mark.parametrize(
    "text",
    ["H D A", "h\nd\na", "home, draw, away", "Northby, draw, Man Utd", "Northby\nDraw\nman utd"],
)
def test_a_list_of_picks_can_be_in_letters_words_or_winners(journal, clock, text):
    fixtures = ("Northby,Eastwick", "Redcliff,Oakport", "Newcastle,Manchester United")
    bring_in(
        journal, "\n".join(["date,home,away", *(f"2026-03-14,{m}" for m in fixtures)]), "League"
    )
    clock.set("2026-03-13 08:00")
    assert [tip for *_, tip in rows(anna_says(journal, text), State.SURE)] == ["1", "X", "2"]
    assert not rows(anna_says(journal, "Man Utd, draw, Northby"), State.SURE)
    assert not anna_says(journal, "Happy new year! pub at 7-8?").rows


def test_a_draw_among_other_lines_is_not_passed_over(league):
    assert len(anna_says(league, "Bayern 2:1\ndraw").rows) == 2


@pytest.mark.parametrize(("word", "tip"), [("Home", "1"), ("D", "X"), ("Auswärtssieg", "2")])
def test_a_word_behind_both_sides_is_a_pick(league, word, tip):
    found = anna_says(league, f"Bayern - Bochum {word}")
    assert rows(found, State.SURE) == [("Anna", "Bayern Munich", tip)]


def test_fractional_odds_are_a_tip_in_a_chat_too(league):
    assert len(rows(anna_says(league, "Bayern - Bochum 6/4 5/2 2/1"), State.SURE)) == 1
