"""Odds, results and fixtures in the forms that bettors and publishers use."""

import pytest

from forecastdesk.exchange.uses import Use
from forecastdesk.model.kinds import Kind
from forecastdesk.reconcile.plan import Decisions
from forecastdesk.text import prices, typed
from tests.support import answer, bring_in, facts, preview, say, utc


@pytest.mark.parametrize(
    ("texts", "decimal"),
    [
        (["1/4", "4/1"], (1.25, 5)),
        (["evens", "11/10"], (2, 2.1)),
        (["-200", "+150"], (1.5, 2.5)),
        (["−200", "150.0"], (1.5, 2.5)),
        (["150", "250", "200"], (2.5, 3.5, 3)),
        (["1.01", "101"], (1.01, 101)),
    ],
)
def test_odds_in_every_form(texts, decimal):
    assert prices.read(texts) == pytest.approx(decimal)


@pytest.mark.parametrize("odds", ["1.25,5", "1/4,4/1", "-400,+400", "-400,400"])
def test_a_file_and_a_typed_tip_agree_about_odds(journal, cli, odds):
    bring_in(journal, f"Date,Home,Away,Home odds,Away odds\n2026-01-13,A,B,{odds}")
    bring_in(journal, f"Date,Home,Away,1,2,Tip\n2026-01-14,C,D,,,{odds.replace(',', ' ')}")
    assert [row[2] for row in facts(journal)] == [[("Me", 0.8)]] * 2


@pytest.mark.parametrize(
    ("headings", "cells", "outcomes"),
    [
        ("Home,Away,Home team result", ["W", "D", "L"], ["home", "draw", "away"]),
        ("Home,Away,Away result", ["won", "drew", "lost"], ["away", "draw", "home"]),
        ("Home,Away,Score", ["1-1 (4-2 pens)", "(3) 0–0 (5)", "2-0"], ["draw", "draw", "home"]),
        (
            "Home,Away,Home goals,Away goals,Result",
            ["3,1,2", "1,1,0", "0,1,-1"],
            ["home", "draw", "away"],
        ),
        (
            "Home,Away,Home win,Draw result,Away win",
            ["1,0,0", "0,1,0", "0,0,1"],
            ["home", "draw", "away"],
        ),
    ],
)
def test_results_in_every_form(journal, headings, cells, outcomes):
    rows = [f"2026-01-1{n},H{n},A{n},{cell}" for n, cell in enumerate(cells)]
    bring_in(journal, "\n".join([f"Date,{headings}", *rows]))
    assert [row[3] for row in facts(journal)] == outcomes


def test_a_shoot_out_decides_a_two_way_match(journal):
    bring_in(journal, "Date,Home,Away,1,2,Score\n2026-01-13,A,B,60,40,1-1 (2-4 pens)")
    assert facts(journal)[0][3] == "away"


def test_won_and_lost_without_a_side_are_asked_about(journal):
    content = "Date,Home,Away,Result\n2026-01-13,A,B,won\n2026-01-14,C,D,lost"
    assert preview(journal, content).problem.option == "means"


def test_a_teams_own_log_is_turned_round_for_away_matches(journal):
    header = "Date,Team,Opponent,Venue,Result\n"
    bring_in(journal, header + "2026-01-13,Us,B,Home,W\n2026-01-20,Us,C,Away,W")
    assert [(row[1], row[3]) for row in facts(journal)] == [("Us v B", "home"), ("C v Us", "away")]


def test_the_winner_does_not_always_stand_first(journal):
    header = "Date,Winner,Loser,Winner odds,Loser odds\n"
    bring_in(journal, header + "2026-01-13,Ann,Zoe,1.25,5\n2026-01-14,Zoe,Bea,1.25,5")
    assert [row[1:] for row in facts(journal)] == [
        ("Ann v Zoe", [("Me", 0.8)], "home"),
        ("Bea v Zoe", [("Me", 0.2)], "away"),
    ]


@pytest.mark.parametrize("side", ["TBD", "To be announced", "1A", "Winner Match 49", "W49"])
def test_a_side_that_is_not_known_yet_makes_no_match(journal, side):
    plan = bring_in(journal, f"Date,Home,Away\n2026-07-01,A,B\n2026-07-09,{side},{side}")
    assert (len(facts(journal)), plan.left_out.total()) == (1, 1)


def test_dates_with_asides(journal):
    bring_in(journal, "Date,Team 1,FT,Team 2,∑FT\n(Tue) 23 Feb 2016 (W8),A,0-2,B,5-2")
    assert facts(journal) == [("2016-02-23", "A v B", [], "away")]


def test_closing_odds_stand_in_where_a_file_has_no_others(journal):
    header = "Country,League,Season,Date,Time,Home,Away,HG,AG,Res,AvgCH,AvgCD,AvgCA\n"
    bring_in(journal, header + "USA,MLS,2026,21/02/2026,19:45,A,B,1,0,H,2,4,4")
    assert facts(journal)[0][2] == [("Market average closing", 0.5, 0.25)]


def calendar(*events):
    lines = ["BEGIN:VCALENDAR", "VERSION:2.0"]
    for number, (start, summary) in enumerate(events):
        lines += ["BEGIN:VEVENT", f"UID:{number}", f"DTSTART{start}", f"SUMMARY:{summary}"]
        lines += ["END:VEVENT"]
    return "\r\n".join([*lines, "END:VCALENDAR"])


def test_a_fixture_calendar(journal):
    content = calendar(
        (";TZID=Europe/Berlin:20260117T153000", "⚽ Köln - Mainz (2:1)"),
        (":20270814T230000Z", "League Cup: Leeds v Hull (Round 1)"),
        (";VALUE=DATE:20270815", "Members' meeting"),
    )
    plan = bring_in(journal, content, zone="Europe/London")
    assert facts(journal) == [
        ("2026-01-17", "Köln v Mainz", [], "home"),
        ("2027-08-15", "Leeds v Hull", [], "open"),
    ]
    assert next(iter(plan.questions.values())).cutoff.isoformat() == "2026-01-17T14:30:00+00:00"
    assert bring_in(journal, content.replace("20270814", "20270828")).new["question"] == 0


def test_a_kickoff_among_the_scores_is_no_result(journal):
    bring_in(journal, "Date,Home,Score,Away\n2026-01-05,A,2:1,B\n2026-03-10,C,20:45,D")
    bring_in(
        journal, "Date,Home,Score,Away\n2026-01-05,A,28:31,B\n2026-01-06,C,20:25,D", "Handball"
    )
    assert [row[3] for row in facts(journal) + facts(journal, "Handball")] == [
        *("home", "open", "away", "away")
    ]


def test_a_teams_log_whose_scores_belie_its_results_is_asked_about(journal):
    answer(journal, "Date,Team,Opponent,H/A,Result,Score\n2026-01-12,Us,C,A,W,0-3", "Result")
    assert facts(journal)[0][1:] == ("C v Us", [], "away")


@pytest.mark.parametrize("line_end", ["\r", "  \r\n", "\n"])
def test_a_calendar_with_other_line_ends(journal, line_end):
    bring_in(journal, calendar((":20270814T130000Z", "Leeds v Hull")).replace("\r\n", line_end))
    assert facts(journal) == [("2027-08-14", "Leeds v Hull", [], "open")]


@pytest.mark.parametrize(
    "table",
    [
        "date,home,away\n2026-06-06T00:00:00Z,A,B",
        "date,time,home,away\n2026-06-06,00:00 UTC,A,B",
        "date,time,home,away\n2026-06-06,02:00+02:00,A,B",
        "date,time,home,away\n2026-06-05,20:00,A,B",
    ],
)
def test_a_kickoff_keeps_its_zone_even_at_midnight(journal, table):
    [match] = bring_in(journal, table, zone="America/New_York").questions.values()
    assert (match.day.day, match.cutoff, match.timed) == (5, utc("2026-06-06 00:00"), True)


@pytest.mark.parametrize(("one", "zero"), [("1,0", "0,0"), ("1.00", "0.00")])
def test_flags_with_decimals_are_no_codes_for_a_result(journal, one, zero):
    table = f"date;home;away;Away result\n2026-03-01;A;B;{one}\n2026-03-02;C;D;{zero}"
    assert preview(journal, table).plan is None


def test_a_tips_day_is_the_series_own_when_a_match_was_played_earlier(journal, clock):
    clock.set("2026-01-19 21:00")  # 08:00 on the 20th in Sydney
    series = bring_in(journal, "date,home,away\n2026-01-21,A,B", zone="Australia/Sydney").series
    say(journal, series, journal.entries(series)[0].question, 0.5, 0.3, 0.2)
    clock.set("2026-01-25 08:00")
    found = preview(journal, "date,time,home,away,score\n2026-01-20,07:00,A,B,1-0")
    assert found.problem.option == "postponed"


def test_a_column_of_three_chances_is_a_tip(journal):
    bring_in(journal, "date,home,away,prediction\n2026-03-01,A,B,60 25 15\n2026-03-02,C,D,20 30 50")
    assert [tips for _, _, tips, _ in facts(journal)] == [[("Me", 0.6, 0.25)], [("Me", 0.2, 0.3)]]


MERE_WINNERS = [
    "Date,Winner,Loser\n2026-01-13,B,A",
    "Date,Home,Away,1,2,Result\n2026-01-13,A,B,60,40,away",
    "Date,Home,Away,1,2,Score\n2026-01-13,A,B,60,40,4-5 pens",
]


@pytest.mark.parametrize("content", MERE_WINNERS)
def test_who_went_through_decides_a_match_with_a_draw_only_when_told_to(journal, content):
    bring_in(journal, "Date,Home,Away\n2026-01-13,A,B", kind=Kind.MATCH)
    [clash] = bring_in(journal, content).clashes_in_words
    assert "only that B won" in clash
    assert [row[3] for row in facts(journal)] == ["open"]
    bring_in(journal, content, decisions=Decisions(overwrite=True))
    assert [row[3] for row in facts(journal)] == ["away"]


@pytest.mark.parametrize("content", MERE_WINNERS)
@pytest.mark.parametrize(("score", "outcome"), [("1-1", "draw"), ("0-1", "away")])
def test_who_went_through_is_no_news_beside_a_score_that_fits(journal, content, score, outcome):
    bring_in(journal, f"Date,Home,Away,Score\n2026-01-13,A,B,{score}")
    plan = bring_in(journal, content, decisions=Decisions(overwrite=True))
    assert (plan.clash_count, [row[3] for row in facts(journal)]) == (0, [outcome])


@pytest.mark.parametrize(
    "hour",
    [
        "7:00",
        "7:00 (ET)",
        "7:30 ET",
        "7:10 (CT)",
        "7:05 PM PT",
        "7:07",
        "7:10",
        "19:00 ET",
        "7:07 ET",
        "6:38 p.m. AEDT",
    ],
)
def test_a_time_beside_a_fixture_in_a_calendar_is_no_score(journal, hour):
    bring_in(journal, calendar((":20260310T230000Z", f"Hawks v Bulls {hour}")))
    assert facts(journal) == [("2026-03-10", "Hawks v Bulls", [], "open")]


def test_a_time_with_its_zone_is_no_score_among_high_ones(journal):
    bring_in(journal, "Date,Home,Away,Score\n2026-03-09,A,B,71:88\n2026-03-10,C,D,7:30 ET")
    assert [row[3] for row in facts(journal)] == ["away", "open"]


def test_one_beside_nought_is_certain_in_a_table_as_when_typed(journal):
    bring_in(journal, "Date,Home,Away,1,X,2\n2026-03-12,A,B,1,0,\n2026-03-12,C,D,0,,1")
    assert [row[2] for row in facts(journal)] == [[("Me", 1, 0)], [("Me", 0, 0)]]
    assert typed.chance_set(["1", "0", ""]) == (1, 0, 0)


@pytest.mark.parametrize("cell", ["10-1", "10 1", "10|1", "24-21"])
def test_an_exact_score_alone_is_a_pick_however_high(journal, cell):
    bring_in(journal, f"Date,Home,Away,Exact score\n2026-03-12,A,B,{cell}")
    assert facts(journal)[0][2] == [("Me", 0.55, 0.225)]


def test_high_scores_are_no_times_among_their_like(journal):
    bring_in(journal, "Date,Home,Away,Score\n2026-03-08,A,B,31:17\n2026-03-09,C,D,23:20 ET")
    bring_in(journal, calendar((":20260309T230000Z", "Adler 2:10 Haie")))
    assert [row[3] for row in sorted(facts(journal))] == ["home", "away", "home"]


def test_one_file_holds_a_match_with_a_draw_and_without(journal):
    bring_in(journal, "Date,Home,Away\n2026-03-12,A,B", kind=Kind.MATCH)
    rows = "2026-03-12,A,B,home|away,70 30\n2026-03-12,A,B,home|draw|away,50 30 20"
    uses = ((Use.OUTCOMES, "Outcomes"),)
    bring_in(journal, f"Date,Home,Away,Outcomes,Tip\n{rows}", map=uses)
    assert sorted(row[2] for row in facts(journal)) == [[("Me", 0.5, 0.3)], [("Me", 0.7)]]
