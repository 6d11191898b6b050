from collections import Counter
from itertools import groupby

import pytest

from forecastdesk.exchange.options import DateOrder
from forecastdesk.exchange.stamps import stamp
from forecastdesk.journal import actions
from forecastdesk.model.moments import NO_DATE
from forecastdesk.workflows.club import secretary
from tests.chats import LEAGUE, counted, take, whatsapp
from tests.support import answer, bring_in, due

SEASONS = ["9394", "0203", "1819", "1920", "2021", "2122", "2223", "2324"]


def rounds(journal, name="S"):
    return [entry.question.round for entry in journal.entries(journal.series_named(name))]


@pytest.mark.parametrize("is_weekly", [False, True], ids=["whole", "weekly"])
@pytest.mark.parametrize("season", SEASONS)
def test_a_bundesliga_season_has_34_rounds_of_nine(journal, clock, shared, season, is_weekly):
    def week(line):
        return is_weekly and stamp(line.split(",")[1], DateOrder("dmy")).day.isocalendar()[:2]

    head, *lines = (shared / f"football/D1_{season}.csv").read_text("latin-1").splitlines()
    lines = [",".join(line.split(",")[:8]) for line in (head, *lines) if line.strip(",")]
    for _, part in groupby(lines[1:], week):
        bring_in(journal, "\n".join([lines[0], *part]), dates=DateOrder("dmy"))
    assert Counter(rounds(journal)) == {str(number): 9 for number in range(1, 35)}


def test_a_rearranged_match_goes_into_the_round_that_lacks_its_sides(journal):
    bring_in(journal, LEAGUE.replace("2026-03-14,15:30,Köln", "2026-03-25,19:00,Köln"))
    assert "".join(rounds(journal)) == "112221333"


def test_a_stated_round_wins(journal):
    bring_in(journal, "date,round,home,away\n2026-03-13,7,A,B\n2026-03-13,9,C,D")
    assert rounds(journal) == ["7", "9"]


@pytest.fixture
def league(journal):
    bring_in(journal, LEAGUE, "League")
    secretary.start_club(journal, journal.series_named("League"), "The Club", "Sam")
    return journal


def test_a_match_without_a_date_waits_and_its_true_kick_off_decides(league, clock):
    series = league.series_named("League")
    match = league.entries(series)[0].question
    actions.postpone(league, [(series, series.moved(match, NO_DATE, None))])
    clock.set("2026-04-20 08:00")
    assert match.id not in [entry.question.id for _, entry in due(league, clock.now)]
    take(
        league,
        whatsapp(
            ("03-13 09:00", "Anna", "Bayern - Bochum 1"),
            ("04-15 18:00", "Ben", "Bayern - Bochum X"),
            ("04-15 22:00", "Cem", "Bayern - Bochum 0:1"),
        ),
    )
    result = "date,time,home,away,score\n2026-04-15,19:00,Bayern Munich,Bochum,0:1"
    answer(league, result, "The same", "League")

    assert counted(league) == {"Anna": {"Bayern Munich 15": "1"}, "Ben": {"Bayern Munich 15": "X"}}
    assert league.entry(series, match).question.round == "1"
