import pytest
from msgspec.structs import replace

from forecastdesk.journal import setting_up
from forecastdesk.model.records import Role
from forecastdesk.review import sentences
from forecastdesk.review.club import market, race, round_result
from forecastdesk.review.club.table import ClubTable, Scope
from forecastdesk.review.scorecard import Scorecard
from forecastdesk.review.selection import Selection
from tests.support import bring_in

TIPS = """date,home,away,league,name,1,X,2,exact score,score
2026-01-10,A,B,First,Anna,70,20,10,2:0,2:0
2026-01-10,A,B,First,Ben,50,30,20,3:1,2:0
2026-01-17,B,A,First,Anna,70,20,10,1:0,0:1
2026-01-17,B,A,First,Ben,20,30,50,0:3,0:1
2026-01-17,B,A,First,Cleo,10,20,70,,0:1
"""
ODDS = "Div,Date,HomeTeam,AwayTeam,B365H,B365D,B365A\nD1,10/01/26,A,B,1.8,3.5,4.5\nD1,17/01/26,B,A,2.5,3.2,2.8"


@pytest.fixture
def data(journal):
    bring_in(journal, TIPS)
    return journal.arrays(bring_in(journal, ODDS).series.id)


def ranked(table):
    return [(s.rank, s.name, round(s.points, 3)) for s in table.standings if s.rank]


def test_the_table(data):
    table = ClubTable(data)
    assert ranked(table) == [(1, "Ben", 0.287), (2, "Cleo", 0.263), (3, "Anna", -0.073)]
    members = {s.name: (s.moved, s.form, s.pool) for s in table.standings if s.rank}
    assert members == {"Ben": (1, "▲▲", 5), "Cleo": (0, "·▲", 2), "Anna": (-2, "▲▽", 4)}
    assert {s.name: s.mark for s in table.standings if not s.rank} == {
        "Bet365": "bookmaker",
        "The base rate": "yardstick",
        "Equal chances": "yardstick",
    }
    assert "within luck" in table.verdict()


@pytest.mark.parametrize(
    "scope",
    [
        Scope(Selection(round="2")),
        Scope(since_joined="Cleo"),
        Scope(answered_by=frozenset({"Anna", "Cleo"})),
    ],
)
def test_narrowing_the_table(data, scope):
    assert ranked(ClubTable(data, scope)) == [
        (1, "Cleo", 0.263),
        (2, "Ben", 0.143),
        (3, "Anna", -0.337),
    ]


def test_head_to_head_names_the_match_that_made_the_difference(data):
    table = ClubTable(data)
    assert race.decisive(table, "Ben", "Anna")[0] == [
        "B – A, 17 Jan 2026",
        "0–1",
        "20 · 30 · 50",
        "70 · 20 · 10",
        "+0.48",
    ]
    assert "That is within luck" in race.head_to_head(table, "Ben", "Anna").sentence


def test_paper_profit_stakes_only_above_the_price(data):
    # Anna backs the home side twice; Ben the first draw (30% at 3.5), then the away win.
    assert market.Market(ClubTable(data), "Anna", "Bet365").profit == pytest.approx([0.8, -1])
    assert market.Market(ClubTable(data), "Ben", "Bet365").profit == pytest.approx([-1, 1.8])


def test_pool_points_can_rank_the_table(journal, data):
    series = replace(data.series, answer=replace(data.series.answer, ranks_by_pool=True))
    setting_up.save_series(journal, series)
    table = ClubTable(journal.arrays(series.id))
    assert [(s.rank, s.name, s.pool) for s in table.standings if s.rank] == [
        (1, "Ben", 3 + 2),
        (2, "Anna", 4 + 0),
        (3, "Cleo", 2),
    ]
    assert table.columns.index("Pool") < table.columns.index("Points")


def test_paper_profit_for_a_pick_is_a_bet_on_that_pick(journal):
    bring_in(journal, "date,home,away,name,tip,score\n2026-01-10,A,B,Anna,1:3,1:3")
    table = ClubTable(journal.arrays(bring_in(journal, ODDS).series.id))
    (row,) = market.Market(table, "Anna", "Bet365").disagreements()
    assert row[-1] == "+3.50"


def test_without_rounds_the_result_is_of_the_week_that_the_ballot_had(journal):
    days = ("2026-02-24", "2026-03-03", "2026-03-04", "2026-03-05")
    rows = (f"Question {day},{day},Anna,90,yes" for day in days)
    plan = bring_in(journal, "\n".join(["question,due,name,chance,outcome", *rows]))
    assert "1. Anna 0.96 (+0.72)" in round_result.as_text(journal.arrays(plan.series.id))


def test_a_match_that_is_brought_forward_leaves_the_form_in_the_rounds_order(journal):
    rows = ("07,1,A,B,2", "14,2,C,D,2", "09,3,E,F,1", "21,3,G,H,1", "21,3,I,J,1")
    head = "date,round,home,away,tip,name,score"
    plan = bring_in(journal, "\n".join([head, *(f"2026-02-{row},Anna,1:0" for row in rows)]))
    assert [s.form for s in ClubTable(journal.arrays(plan.series.id)).standings if s.rank] == [
        "▽▽▲"
    ]


@pytest.mark.parametrize(("made_up_on", "gain"), [("02-04", "+0.18"), ("02-11", "+0.36")])
def test_a_rearranged_match_is_announced_once(journal, made_up_on, gain):
    rows = ("01-24,1,A,B", "01-24,1,G,H", f"{made_up_on},1,C,D", "01-31,2,A,C", "02-14,3,E,F")
    head = "date,round,home,away,tip,name,score"
    plan = bring_in(journal, "\n".join([head, *(f"2026-{row},1,Anna,1:0" for row in rows)]))
    assert f"({gain})" in round_result.as_text(journal.arrays(plan.series.id))


def test_paper_profit_is_on_the_ninety_minutes(journal):
    bring_in(journal, "date,home,away,name,tip,score\n2026-01-10,A,B,Anna,1:3,1:3 aet")
    table = ClubTable(journal.arrays(bring_in(journal, ODDS).series.id))
    assert list(market.Market(table, "Anna", "Bet365").profit) == [-1]


def test_a_verdict_takes_the_same_evidence_on_every_page(journal):
    tips = [f"{name},80,10,10" for name in ("Me", "Ann", "Ben", "Cy")]
    rows = [
        f"2026-01-{day:02},A,B,{tip},1:0"
        for day in range(1, 21)
        for tip in (*tips, "Bookie,40,30,30")
    ]
    plan = bring_in(journal, "\n".join(["date,home,away,name,1,X,2,score", *rows]))
    setting_up.edit_forecaster(journal, "Bookie", "Bookie", Role.BOOKMAKER)
    data = journal.arrays(plan.series.id)
    for rival, threshold in (("Bookie", 40), ("Ann", 20 * 4 * 3)):
        comparisons = (
            Scorecard(data, "Me").beside(rival),
            Scorecard(data, rival).beside("Me"),
            ClubTable(data).comparison("Me", rival),
        )
        assert [each.threshold for each in comparisons] == [threshold] * 3


def test_a_gain_too_small_to_show_is_none_in_any_sentence(journal):
    rows = "2026-01-10,A,B,Me,33.5,33.5,33,1:0\n2026-01-10,A,B,Bob,33.3,33.4,33.3,1:0"
    data = journal.arrays(bring_in(journal, f"date,home,away,name,1,X,2,score\n{rows}").series.id)
    assert "less than 0.01 points ahead" in ClubTable(data).verdict()
    assert sentences.standing(Scorecard(data, "Me").uniform).startswith("level with")
