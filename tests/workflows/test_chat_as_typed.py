"""Tips, bets and predictions as people word them."""

from datetime import date

import pytest

from forecastdesk.journal import betting
from forecastdesk.model.errors import InputError
from forecastdesk.text import bets
from forecastdesk.text.one_line import read_line
from tests import chats
from tests.support import TODAY, bring_in, utc

FIXTURES = """date,time,home,away,score
2026-03-10,15:00,Aston Villa,Everton,1-0
2026-03-14,15:00,Arsenal,Chelsea,
2026-03-14,15:00,Liverpool,Tottenham,
2026-03-14,15:00,Leeds,Aston Villa,
2026-03-14,15:00,Nottingham Forest,West Ham,
2026-03-18,20:00,Chelsea,Leeds,
2026-04-25,15:00,Arsenal,Liverpool,
"""


@pytest.fixture
def league(journal, clock):
    clock.set("2026-03-13 12:00")
    bring_in(journal, FIXTURES, "League")
    return journal.series_named("League")


def read(journal, text):
    rows = chats.read(journal, chats.whatsapp(("03-13 08:00", "Kev", text))).rows
    return [
        (row.state.name, row.tip.belief and chats.as_typed(row.tip.belief, row.tip.entry))
        for row in rows
    ]


@pytest.mark.parametrize(
    ("text", "tips"),
    [
        ("Arsenal 2, Chelsea 1", ["2:1"]),
        ("Arsenal 1, Liverpool 2", ["1", "2"]),
        ("Arsenal 2-1 Chelsea, Leeds 1-0 Villa", ["2:1", "1:0"]),
        ("Arsenal - Chelsea Chelsea", ["2"]),
        ("Liverpool v Spurs - Liverpool", ["1"]),
        ("Spurs to beat Liverpool", ["2"]),
        ("Nott'm Forest 2-0 Hammers", ["2:0"]),
        ("Mine:\nArsenal 2-1", ["2:1"]),
        ("This week's predictions\nArsenal 2-1", ["2:1"]),
        ("Arsenal - Chelsea 40 % 30 % 30 %", ["40 30 30"]),
        ("Chelsea 3, Leeds 1", ["3:1"]),
        ("Kev reckons\nArsenal 2-1", ["2:1"]),
        ("Morning all!\nVilla to win", ["2"]),
        ("Arsenal - Chelsea → x", ["X"]),
        ("Kev's tips\nArsenal 2-1", ["2:1"]),
        ("1 X 2 1\nlast time was 1-0 2-0 3-0", ["1", "X", "2", "1"]),
        ("HDAH", ["1", "X", "2", "1"]),
    ],
)
def test_sure(journal, league, text, tips):
    assert read(journal, text) == [("SURE", tip) for tip in tips]


@pytest.mark.parametrize(
    "text",
    [
        "Arsenal 1\nChelsea 2",
        "Arsenal 10/11",
        "Arsenal v Chelsea 14/03",
        "Liverpool 4-4-2",
        "My brother reckons\nArsenal 0-3 Chelsea",
        "Sutton's predictions\nArsenal 2-0 Chelsea",
        "> Arsenal 2-1 Chelsea\nno chance mate",
        "~Arsenal 2-1 Chelsea~",
        "Villa win!!!",
        "Villa win!\nGet in",
        "Kev's brother reckons\nArsenal 2-1",
        "League last season\nArsenal 2-1",
        "Here you go 2-1 3-0 2-0 1-1",
        "Spurs to lose",
        "Chelsea 2, Leeds 1",
        "Liverpool ❤️ x",
        "Arsenal 2 nil",
        "Cherries 2-2 Bees",
        "make that 1-2",
    ],
)
def test_listed_and_not_counted(journal, league, text):
    states = {state for state, _ in read(journal, text)}
    assert states
    assert "SURE" not in states


@pytest.mark.parametrize("text", ["Arsenal were dreadful again", "HAHAHA", "See you at 3"])
def test_talk_is_passed_over(journal, league, text):
    assert read(journal, text) == []


def bet(journal, league, text):
    return betting.understood(league, journal.matches_for_bets(league, TODAY), text, "Me", journal)[
        0
    ]


@pytest.mark.parametrize(
    ("text", "wager"),
    [
        ("Arsenal to win vs Chelsea @ 1.9 10", "home"),
        ("Chelsea to win at Arsenal @ 1.9 10", "away"),
        ("Arsenal v Chelsea Chelsea @ 1.9 10", "away"),
        ("Leeds v Villa Villa win @ 1.9 10", "away"),
        ("BTTS Liverpool v Spurs @ 1.9 10", "both score"),
        ("Over 2.5 Arsenal v Chelsea @ 1.9 10", "over"),
        ("Draw Arsenal v Chelsea @ 1.9 10", "draw"),
        ("Arsenal £10 @ 1.9", "home"),
        ("£10 Arsenal @ 1.9", "home"),
        ("Arsenal @ 1.9, £10", "home"),
    ],
)
def test_a_bet_in_any_order(journal, league, text, wager):
    found = bet(journal, league, text)
    assert (found.day.day, found.wager, found.odds, found.stake) == (14, wager, 1.9, 1000)


def test_a_name_that_ends_in_over_is_no_line():
    assert bets.read_line("Hannover €10 @ 2.5") == bets.read_line("Hannover @ 2.5 €10")


def test_commission_is_not_ones_own_chance(journal, league):
    with pytest.raises(InputError, match="Commission"):
        bet(journal, league, "Arsenal @ 1.9 10 at Betfair 2% commission")


@pytest.mark.parametrize(
    ("words", "due"),
    [
        ("on 5 June next year", "2027-06-05"),
        ("in June next year", "2027-06-30"),
        ("by end of day Monday", "2026-03-16"),
        ("from 1 April to 30 April", "2026-04-30"),
        ("between Monday and Thursday", "2026-03-19"),
        ("on Saturday and Sunday in London", "2026-03-15"),
        ("by 31/12/40", "2040-12-31"),
        ("on Saturday or Sunday", "2026-03-15"),
        ("on Tuesday 24th", "2026-03-24"),
        ("by the 25th of next month", "2026-04-25"),
        ("by Friday and next week is free", "2026-03-13"),
        ("by Friday week", "2026-03-20"),
        ("in the next 3 days", "2026-03-14"),
        ("within 48 hours", "2026-03-13"),
        ("in the next 72h", "2026-03-14"),
        ("within 4 hours on Sunday", "2026-03-15"),
        ("within 2 hours tomorrow", "2026-03-12"),
        ("by 1 June, within 24 hours", "2026-06-01"),
        ("on Sunday within 4 hours", "2026-03-15"),
        ("by Christmas this year", "2026-12-25"),
        ("by Christmas", "2026-12-25"),
        ("before Christmas Eve 2027", "2027-12-24"),
    ],
)
def test_a_due_date_said_on_wednesday_11_march(words, due):
    assert read_line(f"It happens {words} 70%", utc("2026-03-11")).due == date.fromisoformat(due)


@pytest.mark.parametrize(
    ("text", "chance"),
    [
        ("Unemployment hits 5%", None),
        ("Train is late, 70% chance", 0.7),
        ("I'm 90% sure it is", 0.9),
    ],
)
def test_which_percentage_is_the_chance(text, chance):
    belief = read_line(text, utc("2026-03-11")).belief
    assert (belief and belief.probabilities[0]) == chance


def test_a_small_rise_is_what_is_predicted():
    now = utc("2026-03-10 08:00")
    assert read_line("House prices rise 3%", now).title == "House prices rise 3%"
    assert read_line("House prices rise 3% 70%", now).title == "House prices rise 3%"
    assert read_line("Snow falls 10% chance", now).title == "Snow falls"
    assert read_line("Sam turns up 10%", now).title == "Sam turns up"
    assert read_line("House prices rise 70%", now).title == "House prices rise"


@pytest.mark.parametrize("words", ["as ordered today, within 48 hours", "on Monday, by Christmas"])
def test_two_dates_that_could_each_be_the_deadline_give_none(words):
    assert read_line(f"It happens {words} 70%", utc("2026-03-11")).due is None
