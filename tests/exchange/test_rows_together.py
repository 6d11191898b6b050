"""Rows that speak of one question, or of a day that is not over."""

from datetime import timedelta

import pytest

from forecastdesk.exchange.options import ChanceScale
from forecastdesk.exchange.portable import NumberRules
from forecastdesk.exchange.uses import Use
from forecastdesk.journal import actions
from forecastdesk.model.elements import Element
from forecastdesk.model.errors import InputError
from forecastdesk.model.kinds import Kind
from forecastdesk.text import describe, tips
from forecastdesk.text.beliefs import belief_over
from tests.stations import garden, values
from tests.support import TODAY, add_series, answer, bring_in, facts, match_series, preview, utc


@pytest.mark.parametrize("order", [1, -1])
def test_the_kickoff_and_the_score_come_from_whichever_row_has_them(journal, order):
    rows = ["2026-03-01,,A,B,Anna,1,H,", "2026-03-01,15:30,A,B,Ben,2,H,2-1"][::order]
    table = "\n".join(["date,time,home,away,forecaster,tip,result,score", *rows])
    [entry] = journal.entries(bring_in(journal, table, zone="UTC").series)
    assert (entry.question.cutoff, entry.result.goals) == (utc("2026-03-01 15:30"), (2, 1))


def test_right_is_asked_about_beside_a_chance_against(journal):
    table = "date,question,no,result\n2026-03-01,It arrives,70,right"
    assert preview(journal, table, map=((Use.AGAINST, "no"),)).problem.option == "means"


def test_tips_are_on_one_scale_like_other_chances(journal):
    table = "date,question,tip\n2026-03-01,A,0.5\n2026-03-02,B,45"
    assert preview(journal, table, map=((Use.TIP, "tip"),)).problem.option == "scale"
    bring_in(journal, table, map=((Use.TIP, "tip"),), scale=ChanceScale.PERCENT)
    assert facts(journal)[0][2] == [("Me", 0.005)]


def test_another_unit_in_a_heading_is_asked_about(journal):
    add_series(journal, NumberRules(unit="hours"), "S")
    table = "date,actual (mins)\n2026-03-01,8"
    assert "says “mins”" in str(preview(journal, table).problem)
    answer(journal, table, "They are in hours")
    assert values(journal, "S") == {1: 8}


def test_this_mornings_rain_makes_the_day_wet_and_decides_nothing_else(journal):
    garden(journal, ("Rain", "Heavy rain", "Rain amount"))
    bring_in(journal, f"date,rain (mm)\n{TODAY},1", "Rain")
    found = [values(journal, name) for name in ("Rain", "Heavy rain", "Rain amount")]
    assert found == [{10: "rain"}, {}, {}]


def test_a_warm_night_is_not_known_while_the_low_can_fall(journal):
    table = f"date,low (C)\n{TODAY - timedelta(1)},21\n{TODAY},21"
    bring_in(journal, table, element=Element.LOW, at_least=20, zone="UTC")
    assert values(journal, "S") == {9: "yes"}


def test_a_question_called_count_is_no_total(journal):
    table = "question,date,chance\nCount,2026-02-01,0.7\nParcel,2026-02-01,60"
    assert preview(journal, table).problem.option == "scale"


def test_a_time_is_in_utc_where_its_own_heading_says_so(journal):
    table = "Date,Chance of rain,Made (UTC)\n2025-06-02,40,2025-06-02 11:30"
    [entry] = journal.entries(bring_in(journal, table, kind=Kind.RAIN, zone="Europe/Berlin").series)
    assert entry.forecasts[0].made_at == utc("2025-06-02 11:30")


def test_a_due_time_in_another_zone_is_on_the_series_day(journal):
    bring_in(journal, "due,question,chance\n2025-06-02 23:30 -05:00,A,40", zone="Europe/Berlin")
    assert facts(journal)[0][0] == "2025-06-03"


def test_a_score_is_corrected_to_one_after_extra_time(journal):
    for score in ("2-1", "2-1 aet"):
        series = bring_in(journal, f"date,home,away,score\n2026-03-01,A,B,{score}").series
    assert describe.result(series, journal.entries(series)[0]) == "2–1 aet"


def test_todays_high_so_far_is_left_out(journal):
    table = f"date,high (C)\n{TODAY - timedelta(1)},31\n{TODAY},31"
    bring_in(journal, table, element=Element.HIGH, at_least=30, zone="UTC")
    assert values(journal, "S") == {9: "yes"}


def test_a_payout_in_another_currency_is_refused(journal):
    log = "Date,Event,Odds,Stake,Result,Payout\n2026-03-01,A,3,£10,cashed out,€15"
    assert "keeps its bets in £" in str(preview(journal, log).problem)


def test_a_home_side_that_was_wrongly_tipped_may_have_drawn(journal):
    table = "Date,Home,Away,1,X,2,Home win\n2026-03-01,A,B,50,30,20,wrong"
    found = preview(journal, table, map=((Use.OUTCOME, "Home win"),))
    assert "which way the match went" in str(found.problem)


@pytest.mark.parametrize("order", [1, -1])
def test_a_time_and_a_date_on_one_day_are_one_occasion(journal, order):
    rows = ["2026-02-01,A,70,2026-01-31 09:00", "2026-02-01,A,30,2026-01-31"][::order]
    found = preview(journal, "\n".join(["due,question,chance,made", *rows]))
    assert "another forecast" in str(found.problem)


def test_a_heavy_favourites_odds_are_not_taken_for_chances(journal):
    found = preview(journal, "Date,Home,Away,1,X,2\n2026-03-01,A,B,1.03,17,81")
    assert found.problem.option == "scale"
    with pytest.raises(InputError, match="odds or chances"):
        belief_over(found.series.question_on(TODAY, home="A", away="B"), ["1.03", "17", "81"])


def test_a_remark_says_nothing_about_the_scale(journal):
    table = "date,question,chance\n2026-03-01,A,1\n2026-03-02,B,0\n# old scale,,45"
    assert preview(journal, table).problem.option == "scale"


def test_estimates_in_two_units_are_refused(journal):
    garden(journal)
    roles = ((Use.ESTIMATE, "Forecast (°C)"), (Use.ESTIMATE, "Office °F"))
    found = preview(journal, "Date,Forecast (°C),Office °F\n2026-03-01,10,50", "High", map=roles)
    assert "Use one unit" in str(found.problem)


@pytest.mark.parametrize(("score", "winner"), [("2-1 aet", "home"), ("1-1 (2-4 pens)", "away")])
def test_a_knockout_match_among_league_matches_gets_its_winner(journal, score, winner):
    series = match_series(journal)
    cup = series.question_on(TODAY - timedelta(2), home="A", away="B", outcomes=("home", "away"))
    actions.save_questions(journal, series, [cup])
    bring_in(journal, f"Date,Home,Away,Score\n{cup.day},A,B,{score}", "League")
    assert facts(journal, "League")[0][3] == winner


def test_a_pick_that_a_spreadsheet_has_given_a_decimal_is_a_pick(journal):
    cup = match_series(journal).question_on(TODAY, home="A", away="B", outcomes=("home", "away"))
    assert tips.read_tip("2.0", cup, 0.55).is_pick
    with pytest.raises(InputError, match="has none"):
        tips.read_tip("0", cup, 0.55)


@pytest.mark.parametrize(
    ("head", "row", "first"), [("Score tip", "0:1", 0.225), ("1,X,2,Tip", "60,25,15,0:1", 0.6)]
)
def test_a_score_is_a_tip_alone_and_belongs_to_the_chances_beside_it(journal, head, row, first):
    series = bring_in(journal, f"Date,Home,Away,{head}\n2026-03-14,A,B,{row}").series
    [tip] = journal.entries(series)[0].forecasts
    assert (tip.belief.probabilities[0], tip.belief.exact_score) == (pytest.approx(first), (0, 1))


def test_a_counter_goes_on_past_a_thousand(journal):
    rows = ["2026-03-01;998.0", "2026-03-02;1,010", "2026-03-03;1,010"]
    bring_in(journal, "\n".join(["Date;Rain YTD (mm)", *rows]), counter=True)
    assert values(journal, "S") == {2: "rain", 3: "dry"}


def test_extra_time_can_be_said_beside_a_score(journal):
    table = "date,home,away,score,et\n2026-03-01,A,B,2-1,yes"
    series = bring_in(journal, table, map=((Use.EXTRA_TIME, "et"),)).series
    assert journal.entries(series)[0].result.after_extra_time


def test_two_single_figures_are_never_chances(journal):
    series = bring_in(
        journal,
        "Date,Home,Away,Exact score\n2026-03-14,A,B,2 1",
        map=((Use.EXACT_SCORE, "Exact score"),),
    ).series
    [entry] = journal.entries(series)
    assert (entry.forecasts[0].belief.favourite, entry.forecasts[0].belief.exact_score) == (
        0,
        (2, 1),
    )
    with pytest.raises(InputError, match="Write a score as 2:1"):
        tips.read_tip("2,1", entry.question, 0.55)
