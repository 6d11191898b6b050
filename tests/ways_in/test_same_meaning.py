"""A date, a tip, a heading, a unit and a meeting mean the same wherever they are read."""

from datetime import date, time

import pytest
from msgspec.structs import replace

from forecastdesk.exchange.portable import NumberRules
from forecastdesk.exchange.uses import Use
from forecastdesk.journal import actions, betting, forecasting, setting_up
from forecastdesk.model.beliefs import Chances
from forecastdesk.model.elements import Element
from forecastdesk.model.errors import InputError
from forecastdesk.model.kinds import Kind
from forecastdesk.model.moments import Outlook
from forecastdesk.model.records import Role
from forecastdesk.model.units import Unit
from forecastdesk.review.agenda import Agenda
from forecastdesk.text import days, estimates, typed, typed_times
from forecastdesk.text.belief_fields import Filled
from forecastdesk.text.one_line import read_line
from forecastdesk.workflows.club import chat, secretary
from forecastdesk.workflows.club.members import member_named
from tests import chats
from tests.support import (
    TODAY,
    add_series,
    answer,
    bring_in,
    facts,
    general_series,
    match_series,
    preview,
    utc,
)


@pytest.mark.parametrize("day", ["17.3.27", "17/3/27", "17 Mar 27"])
def test_a_year_in_two_figures_counts_in_a_line_as_in_a_field(day, monkeypatch):
    monkeypatch.setattr("forecastdesk.text.show.day_comes_first", lambda: True)
    line = read_line(f"The parcel arrives by {day} 70%", utc("2026-03-10 08:00"))
    assert line.due == days.read(day, TODAY, TODAY, Outlook.FAR_AHEAD) == date(2027, 3, 17)


def test_a_version_is_no_date():
    assert read_line("We ship 3.11.12 70%", utc("2026-03-10 08:00")).due is None


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("60 25 15 (2:1)\n50 30 20 (1:0)\n20 30 50 (0:1)", 3),
        ("Bayern - Bochum 6/4 9/4 2/1 2:1", 1),
        ("Thu Bayern - Bochum 2:1", 1),
    ],
)
def test_what_a_field_takes_is_a_tip_in_a_chat(journal, clock, text, count):
    bring_in(journal, chats.LEAGUE.replace("Stuttgart", "Thurrock"), "League")
    clock.set("2026-03-13 12:00")
    found = chats.read(journal, chats.whatsapp(("03-13 08:00", "Ben", text)))
    assert found.counted(chat.State.SURE) == len(found.rows) == count


def test_a_bet_log_knows_a_match_tables_headings(journal):
    bring_in(journal, "Date,Host,Visitor,Person,Pick,Odds,Stake\n2026-03-01,A,B,Anna,1,2.5,10")
    [bet] = journal.bets(journal.series_named("S"))
    assert (bet.bettor, bet.event) == ("Anna", "A - B")


@pytest.mark.parametrize("verdict", ["won", "right"])
def test_a_verdict_beside_a_score_is_not_the_result(journal, verdict):
    bring_in(journal, f"Date,Home,Away,Tip,Score,Result\n2026-03-01,A,B,2,0-1,{verdict}")
    assert facts(journal)[0][3] == "away"


@pytest.mark.parametrize("word", ["TBC", "postponed"])
def test_what_is_not_known_yet_is_so_for_a_time_and_a_score(journal, word):
    rows = f"2026-03-01,15:00,A,B,1-0\n2026-03-01,15:00,E,F,1-0\n2026-03-21,{word},C,D,{word}"
    bring_in(journal, f"Date,Time,Home,Away,Score\n{rows}")
    assert facts(journal)[-1][3] == "open"


@pytest.mark.parametrize(("unit", "text"), [("hours", "1.5 hrs"), ("hour", "1:30")])
def test_hours_in_any_spelling(journal, unit, text):
    question = general_series(journal).question_on(TODAY, outcomes=(unit,))
    assert estimates.read(text, question).middle == 1.5


def test_a_file_finds_a_question_whose_unit_is_spelt_otherwise(journal):
    table = "Date,Title,From,To,Outcomes\n2026-05-03,Report takes,6,10,{}"
    bring_in(journal, table.format("hours"), kind=Kind.GENERAL)
    new = [preview(journal, table.format(unit)).plan.new["question"] for unit in ("h", "pages")]
    assert new == [0, 1]


@pytest.mark.parametrize(
    ("heading", "options"),
    [
        ("Chance of no frost", {"element": Element.LOW, "below": 0}),
        ("Chance of <1 mm", {"kind": Kind.RAIN, "threshold": 1}),
        ("Chance of not raining", {"kind": Kind.RAIN}),
    ],
)
def test_a_negated_chance_is_asked_about(journal, heading, options):
    answer(journal, f"Date,{heading}\n2026-03-01,90", "does not happen", **options)
    assert facts(journal)[0][2] == [("Me", 0.1)]


def test_a_unit_that_overrules_two_like_headings_does_so_for_both(journal):
    table = "Date,Forecast (mm),Rain (mm)\n2026-03-01,1,1"
    bring_in(journal, table, kind=Kind.NUMBER, element=Element.RAIN, unit=(Unit.INCH,))
    series = journal.series_named("S")
    [entry] = journal.entries(series)
    assert entry.forecasts[0].belief.middle == series.value_of(entry)


def test_a_result_finds_its_meeting_of_two_on_one_day(journal):
    series = match_series(journal)
    for hour in (13, 19):
        match = series.question_on(date(2026, 3, 2), time(hour), home="Cubs", away="Mets")
        forecasting.add_question(journal, series, match, None)
    untimed = preview(journal, "date,home,away,score\n2026-03-02,Cubs,Mets,0:3", "League")
    assert untimed.plan.size == 0
    bring_in(journal, "date,time,home,away,score\n2026-03-02,19:00,Cubs,Mets,0:3", "League")
    assert [outcome for *_, outcome in facts(journal, "League")] == ["open", "away"]


def test_a_bet_whose_match_is_deleted_waits_for_nothing(journal, clock):
    bring_in(journal, chats.LEAGUE, "League")
    series = journal.series_named("League")
    matches = journal.matches_for_bets(series, TODAY)
    bet = betting.understood(series, matches, "Bayern @ 2 10", "Me", journal)
    saved = betting.save(journal, series, *bet)
    actions.delete_questions(journal, series, [saved.match_id])
    clock.advance(days=5)
    assert [each.waits_for for each in Agenda(journal, journal.now()).due_bets()] == [""]


def test_a_name_stands_for_a_member_and_never_for_a_bookmaker(journal):
    rows = "2026-03-01,A,B,Annie,1\n2026-03-01,A,B,Bet365,2"
    bring_in(journal, f"Date,Home,Away,Name,Tip\n{rows}")
    setting_up.edit_forecaster(journal, "Annie", "Anna", Role.PERSON)
    setting_up.edit_forecaster(journal, "Bet365", "Bet365", Role.BOOKMAKER)
    series = journal.series_named("S")
    names = [member_named(journal, series, name) for name in ("annie", "Bet365")]
    assert names == ["Anna", "Bet365 2"]


def test_a_bet_logs_team_is_no_bettor_and_brackets_hide_no_heading(journal):
    bring_in(journal, "Date,Team name,Selection,Odds,Stake,Chance (est.)\n2026-03-01,A,Win,2,10,55")
    [bet] = journal.bets(journal.series_named("S"))
    assert (bet.bettor, bet.chance) == ("Me", 0.55)


def test_two_figures_behind_a_month_are_only_a_near_year():
    with pytest.raises(InputError, match="write it in full"):
        read_line("Guests on 20 March 45 70%", utc("2026-03-10"))
    assert days.read("by 15 April", TODAY, TODAY, Outlook.FAR_AHEAD) == date(2026, 4, 15)


def test_two_large_figures_are_chances_whatever_was_said_before(journal):
    match, earlier = (
        match_series(journal).question_on(TODAY, home="A", away="B"),
        Chances((0.5, 0.3, 0.2)),
    )
    blank = Filled(journal.series_named("League"), match, [""] * 3, [False] * 3)
    said, _ = blank.with_tip("60 25", earlier, is_retyped=True)
    assert said == Chances((0.6, 0.25, 0.15))
    with pytest.raises(InputError, match="no likely score"):
        blank.with_tip("60-25", earlier, is_retyped=True)


def test_by_the_14th_is_the_next_in_a_field_too():
    assert days.read(
        "by the 14th", date(2026, 3, 27), date(2026, 3, 20), Outlook.FAR_AHEAD
    ) == date(2026, 4, 14)


@pytest.mark.parametrize(("unit", "cell", "value"), [("£", "£40", 40), ("hours", "1:30", 1.5)])
def test_a_cell_takes_the_figures_that_a_field_does(journal, unit, cell, value):
    series = add_series(journal, NumberRules(unit=unit), "S")
    bring_in(journal, f"Date,Actual\n2026-03-01,{cell}", map=((Use.VALUE, "Actual"),))
    assert series.value_of(journal.entries(series)[0]) == value


def test_the_womens_match_does_not_take_the_place_of_the_mens(journal):
    table = "date,time,home,away,competition\n2026-03-12,19:00,Ajax,PSV,Men\n"
    bring_in(journal, table)
    assert bring_in(journal, table + "2026-03-12,13:00,Ajax,PSV,Women").new["question"] == 1
    assert (
        preview(journal, table.replace("19:00", "16:00").replace("Men", "Youth")).plan.new[
            "question"
        ]
        == 1
    )


def test_24_00_never_becomes_the_start_of_its_day():
    with pytest.raises(InputError, match="23:59"):
        typed_times.wall_time("24:00")
    assert typed_times.end_time("24:00") == time(0)
    assert read_line("I finish by 24:00 70%", utc("2026-03-10 08:00")).due == TODAY


def test_30_70_is_30_percent():
    assert [typed.chance(text) for text in ("30/70", "30/60")] == [0.3, 0.5]


@pytest.mark.parametrize(("thousands", "limits"), [(True, (1200, 1500)), (False, (1.2, 1.5))])
def test_a_range_in_a_cell_has_its_files_thousands(journal, thousands, limits):
    table = "Date;Estimate;Actual\n2026-03-01;1,200-1,500;7\n2026-03-02;8;7"
    bring_in(journal, table, kind=Kind.NUMBER, thousands=thousands)
    assert journal.entries(journal.series_named("S"))[0].forecasts[0].belief.limits == limits


def test_a_competition_keeps_one_spelling(journal):
    table = (
        "date,home,away,competition\n2026-03-12,A,B,Premier League\n2026-03-12,C,D,premier league"
    )
    series = bring_in(journal, table).series
    match = series.question_on(date(2026, 3, 12), home="E", away="F", competition="PREMIER LEAGUE")
    actions.save_questions(journal, series, [match])
    assert {entry.question.competition for entry in journal.entries(series)} == {"Premier League"}
    corrected = replace(journal.entries(series)[0].question, competition="Premier league")
    actions.save_questions(journal, series, [corrected])
    assert {entry.question.competition for entry in journal.entries(series)} == {"Premier league"}


def test_a_loss_behind_its_currency_is_one(journal):
    rows = "2026-01-01,A,2.5,10,€ 15\n2026-01-02,B,2,10,\n2026-01-03,C,2,10,€ -10"
    assert bring_in(journal, f"Date,Bet,Odds,Stake,Profit\n{rows}").new["bet"] == 3


def test_a_clubs_match_without_a_kick_off_is_not_due_at_noon(journal):
    series = match_series(journal)
    secretary.start_club(journal, series, "Club", "Sam")
    series = journal.series(series.id)
    match = series.question_on(TODAY, home="A", away="B")
    moments = utc("2026-03-10 13:00"), utc("2026-03-11 00:00")
    assert [series.is_over(match, each) for each in moments] == [False, True]
