"""A minus, a time, a range and a list of chances are written alike wherever they are read."""

from datetime import date, time

import pytest

from forecastdesk.exchange import stamps
from forecastdesk.model.errors import InputError
from forecastdesk.model.records import Entry
from forecastdesk.reconcile import pasted
from forecastdesk.text import bets, chat_lines, estimates
from forecastdesk.text.one_line import read_line
from forecastdesk.text.sides import SideFinder
from forecastdesk.workflows.club.chat import State
from forecastdesk.workflows.import_choices import options_for
from tests import chats
from tests.support import TODAY, answer, bring_in, facts, general_series, preview, rain_series


def in_a_chat(journal, text):
    bring_in(journal, chats.LEAGUE, "League")
    return chats.read(journal, chats.telegram(("03-10 07:00", "Ann", text)))


@pytest.mark.parametrize("tip", ["70 30", "70 | 30", "70 · 30", "70; 30", ".7 .3", ".7"])
def test_chances_behind_a_predictions_words_are_taken_whole(journal, tip):
    series = general_series(journal)
    asked = [Entry(series.question_on(TODAY, title="The parcel arrives"))]
    grid = pasted.for_a_grid(series, f"Anna: parcel {tip}", asked, [], 0)
    assert grid.tips == {("Anna", 0): "70% 30%"}


def test_a_point_at_the_start_of_a_line_stays(journal):
    series = rain_series(journal)
    asked = [Entry(series.question_on(date(2026, 3, day))) for day in (14, 15)]
    grid = pasted.for_a_grid(series, "Anna:\n.7 .2", asked, [], 0)
    assert grid.tips == {("Anna", 0): "70% 30%", ("Anna", 1): "20% 80%"}


def test_chances_in_a_chat_may_begin_with_their_point(journal):
    found = in_a_chat(journal, "Bayern - Bochum .6 .25 .15")
    assert chats.rows(found, State.SURE) == [("Ann", "Bayern Munich", "60 25 15")]


@pytest.mark.parametrize("minus", "-−–")
def test_a_minus_is_one_in_any_type(journal, minus):
    [row] = in_a_chat(journal, f"Bayern {minus}1").rows
    assert "handicap" in row.tip.doubt
    assert (estimates.number(f"{minus}3"), bets.money(f"{minus}3")[0]) == (-3, -300)


@pytest.mark.parametrize("between", ["-", " - ", " v ", " vs. ", " gegen ", " — "])
def test_sides_that_are_not_known_are_listed_whatever_stands_between(journal, between):
    [row] = in_a_chat(journal, f"Foo{between}Bar 2-1").rows
    assert "no team" in row.tip.doubt


@pytest.mark.parametrize("clock_face", ["15:00", "3pm", "3 PM", "3:00 p.m.", "15:00 Uhr"])
def test_a_time_is_one_in_a_sentence_and_in_a_cell(clock, clock_face):
    assert read_line(f"The build is done by {clock_face} 70%", clock()).due == TODAY
    assert stamps.stamp(f"14.03.2026 {clock_face}")[:2] == (date(2026, 3, 14), time(15))


@pytest.mark.parametrize(("cell", "ends"), [("between 6 and 10", (6, 10)), ("1:30-2:00", (1.5, 2))])
def test_a_range_is_one_in_a_table_as_when_typed(journal, cell, ends):
    rows = f"2026-03-14,Report,hours,{cell},\n2026-03-01,Essay,hours,8,7.5\n2026-03-02,Talk,hours,3,2.5"
    bring_in(journal, f"Date,Question,Outcomes,Estimate,Actual\n{rows}")
    entry = journal.entries(journal.series_named("S"))[-1]
    assert entry.forecasts[0].belief.limits == ends


@pytest.mark.parametrize("cell", ["8", "6-10"])
def test_estimates_with_their_unit_are_asked_about_before_anything_has_come(journal, cell):
    answer(journal, f"Date,Question,Estimate (hours)\n2026-03-14,Report,{cell}", "Estimates")
    [entry] = journal.entries(journal.series_named("S"))
    assert entry.forecasts[0].belief.middle == 8


def test_the_scale_is_offered_for_a_cell_of_chances(journal):
    table = "Date,Question,Outcomes,Chances\n2026-03-14,Who,a|b|c,5|3|2"
    assert "scale" in options_for(preview(journal, table))


def a_teams_log(venue):
    rows = (
        f"2026-03-14,Northby,Eastwick,{venue}",
        "2026-03-21,Northby,X,H",
        "2026-03-28,Northby,Y,H",
    )
    return "\n".join(["Date,Team,Opponent,Venue", *rows])


@pytest.mark.parametrize("venue", ["A", "Away.", "(a)", "@"])
def test_a_venue_says_away_in_any_form(journal, venue):
    bring_in(journal, a_teams_log(venue))
    assert facts(journal)[0][1] == "Eastwick v Northby"


def test_a_venue_that_says_neither_is_not_home(journal):
    with pytest.raises(InputError, match="home, away or neutral"):
        bring_in(journal, a_teams_log("Wembley"))


@pytest.mark.parametrize("venue", ["Home (Wembley)", "H*", "Heimspiel"])
def test_a_venue_may_have_a_remark(journal, venue):
    bring_in(journal, a_teams_log(venue))
    assert facts(journal)[0][1] == "Northby v Eastwick"


@pytest.mark.parametrize("dash", "-–")
def test_a_side_that_begins_with_a_figure_is_no_handicap(dash):
    line = f"Bayern{dash}1. FC Köln 2:1"
    sides = SideFinder.of(("bayern", "1. fc köln"), {}).mentions(line)
    assert "handicap" not in chat_lines.said_in(line, sides).doubt


def test_a_handicap_may_end_its_sentence(journal):
    [row] = in_a_chat(journal, "Bayern -1. Banker").rows
    assert "handicap" in row.tip.doubt


def test_a_chance_is_called_one_in_any_capitals(clock):
    assert read_line("Inflation is 70% Likely", clock()).belief.probabilities[0] == 0.7
