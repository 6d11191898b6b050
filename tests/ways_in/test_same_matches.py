"""A match, its sides, its round and a tip on it are read alike wherever they come from."""

from datetime import date, time, timedelta

import pytest
from msgspec.structs import astuple, replace

from forecastdesk.exchange import cells, club_files
from forecastdesk.exchange.options import Ambiguous, ChanceScale
from forecastdesk.exchange.sealed_lines import SealedTip, SealedTips, seal, unseal
from forecastdesk.exchange.source import Source
from forecastdesk.exchange.uses import Use
from forecastdesk.journal import actions, outcomes, setting_up
from forecastdesk.journal.journal import Journal
from forecastdesk.model.beliefs import Chances
from forecastdesk.model.errors import InputError
from forecastdesk.model.messages import Message
from forecastdesk.model.moments import NO_DATE
from forecastdesk.model.records import HOME_AWAY, HOME_DRAW_AWAY, Entry, Origin, Role
from forecastdesk.model.results import VOID, FinalScore, Stated
from forecastdesk.reconcile import pairing, pasted
from forecastdesk.reconcile.ballots import ballots_of
from forecastdesk.reconcile.bets import Matches, begun
from forecastdesk.reconcile.chat import TipFinder
from forecastdesk.reconcile.tips import Arrival, receive, replaces
from forecastdesk.review import lookup, scoreline_model
from forecastdesk.review.club import race
from forecastdesk.review.club.table import ClubTable
from forecastdesk.review.selection import Selection
from forecastdesk.text import bets, days, describe, tips, typed_times
from forecastdesk.workflows.club import secretary, tip_sheet
from forecastdesk.workflows.club.members import member_named
from tests.support import TODAY, answer, bring_in, facts, match_series, preview, say, utc

SIDES = ("Bayern München", "Dortmund"), ("Köln", "Mainz"), ("Bochum", "Bremen")


@pytest.fixture
def league(journal):
    return match_series(journal)


@pytest.fixture
def fixtures(league):
    return [Entry(league.question_on(TODAY, time(15), home=h, away=a)) for h, a in SIDES]


def test_an_away_side_whose_name_begins_like_the_home_sides(journal):
    table = "Date,Match,Score\n2026-03-01,Dundee United @ Dundee,2-0"
    with pytest.raises(Ambiguous, match="away side first"):
        bring_in(journal, table)
    bring_in(journal, table, away_first=True)
    assert facts(journal) == [("2026-03-01", "Dundee v Dundee United", [], "away")]


@pytest.mark.parametrize(
    ("tip", "scale", "chances"),
    [
        ("6 2 2", ChanceScale.TENTHS, (0.6, 0.2)),
        ("6/2/2 2:1", ChanceScale.TENTHS, (0.6, 0.2)),
        ("0.5 0.5 99", ChanceScale.PERCENT, (0.005, 0.005)),
        ("3 3 3", ChanceScale.ODDS, (0.333333, 0.333333)),
        ("1 0 0", None, (1, 0)),
    ],
)
def test_chances_in_one_cell_are_on_the_scale_of_chances_in_three(journal, tip, scale, chances):
    table = f"Date,Home,Away,Tip\n2026-11-01,A,B,{tip}"
    bring_in(journal, table, scale=scale, away_first=False)
    assert facts(journal)[0][2] == [("Me", *chances)]


@pytest.mark.parametrize(
    "text", ["Bayern 2:1, Köln 1:0, Bochum 0:0", "H D A", "Bayern, draw, Bochum"]
)
def test_pasted_tips_that_are_taken_are_not_called_unread(league, fixtures, text):
    grid = pasted.for_a_grid(league, f"Anna: {text}", fixtures, ["Me"], 0)
    assert (len(grid.tips), grid.unread) == (3, [])


@pytest.mark.parametrize("line", ["see you there", "77"])
def test_a_pasted_line_that_is_no_tip_is_named(league, fixtures, line):
    grid = pasted.for_a_grid(league, f"Anna:\n{line}", fixtures, ["Me"], 0)
    assert grid.unread == [f"Anna, “{line}”: It is no tip on these questions."]


def test_a_tip_can_hold_any_score_that_a_result_can(fixtures):
    assert tips.read_tip("60 0 40 101:99", fixtures[0].question, 0.55).exact_score == (101, 99)


@pytest.mark.parametrize(("tip", "favourite"), [("Bayern", 0), ("BVB", 2), ("dortmund", 2)])
def test_a_side_goes_by_a_short_name_in_a_cell_as_in_a_chat(fixtures, tip, favourite):
    assert tips.read_tip(tip, fixtures[0].question, 0.55).favourite == favourite


def test_a_name_that_fits_both_sides_is_no_pick(league):
    derby = league.question_on(TODAY, home="Real Madrid", away="Real Sociedad")
    with pytest.raises(InputError):
        tips.read_tip("Real", derby, 0.55)


@pytest.mark.parametrize(
    ("line", "favourite"),
    [("Dortmund @ Bayern 1", 0), ("Dortmund at Bayern home", 0), ("Dortmund @ Bayern 2:0", 2)],
)
def test_where_a_chat_names_the_ground_a_1_is_the_home_side(league, fixtures, line, favourite):
    [found] = _in_a_chat(league, fixtures, line)
    assert (found.belief.favourite, found.is_sure) == (favourite, False)


@pytest.mark.parametrize(
    ("word", "state"), [("postponed", "open"), ("N.A.", "open"), ("abandoned", "void")]
)
def test_a_word_under_the_goals_means_what_it_does_under_the_score(journal, word, state):
    rows = f"2026-03-01,A,B,{word},\n2026-03-01,C,D,1,0\n2026-03-01,E,F,2,2"
    bring_in(journal, f"Date,Home,Away,Home goals,Away goals\n{rows}")
    assert [each[3] for each in facts(journal)] == [state, "home", "draw"]


def test_a_round_has_one_spelling_throughout_its_stated_season(journal):
    rows = "2026-06-30,A,B,2026,Final stage\n2026-07-01,C,D,2026,FINAL STAGE"
    bring_in(journal, f"Date,Home,Away,Season,Round\n{rows}")
    entries = journal.entries(journal.series_named("S"))
    assert {entry.question.round for entry in entries} == {"Final stage"}


def test_ending_the_tipping_early_invents_no_kick_off(journal, league, fixtures):
    secretary.start_club(journal, league, "Club", "Sec")
    league, match = journal.series(league.id), fixtures[0].question
    [entry] = outcomes.resolve(journal, [(league, match)], FinalScore((1, 0)), close=True)
    assert league.kickoff_of(entry.question) is None
    again = league.question_on(TODAY, time(15), home=match.home, away=match.away)
    with pytest.raises(InputError, match="already"):
        actions.save_questions(journal, league, [again])


def test_a_sender_is_not_numbered_into_a_source(journal, league, fixtures):
    for name in ("Max", "Max 2"):
        say(journal, league, fixtures[0].question, 0.5, 0.3, 0.2, forecaster=name)
        setting_up.edit_forecaster(journal, name, name, Role.SOURCE)
    assert member_named(journal, league, "Max") == "Max 3"


@pytest.mark.parametrize(
    ("text", "day"), [("30/7/66", date(1966, 7, 30)), ("yesterday", date(2026, 3, 9))]
)
def test_a_match_that_was_played_can_be_dated_as_in_a_file(league, text, day):
    assert days.read(text, TODAY, TODAY, league.schedule.outlook) == day


def test_a_scale_that_is_stated_for_the_odds_leaves_the_tips_alone(journal):
    table = "Date,Home,Away,Odds 1,Odds X,Odds 2,Tip Anna,Tip Ben\n2026-11-01,A,B,3,3,3,60 25 15,1"
    bring_in(journal, table, scale=ChanceScale.ODDS)
    assert ("Anna", 0.6, 0.25) in facts(journal)[0][2]


def test_a_row_of_tips_may_have_picks_in_words(league, fixtures):
    line = "Bayern - Dortmund 1, Köln - Mainz draw, Bochum - Bremen A"
    found = _in_a_chat(league, fixtures, line)
    assert [(tip.belief.favourite, tip.is_sure) for tip in found] == [
        (0, True),
        (1, True),
        (2, True),
    ]


def test_a_tip_in_a_table_knows_a_teams_other_name(journal, league):
    setting_up.save_series(journal, league.with_alias("Cobblers", "Northby"))
    bring_in(
        journal,
        "Date,Home,Away,Tip\n2026-11-01,Eastwick,Northby,Cobblers",
        "League",
        map=((Use.TIP, "Tip"),),
    )
    assert facts(journal, "League")[0][2] == [("Me", 0.225, 0.225)]


def test_a_bet_finds_its_match_though_another_is_spelt_in_capitals(league):
    later = league.question_on(date(2026, 3, 17), home="NORTHBY", away="Eastwick")
    match = league.question_on(TODAY, home="Northby", away="Eastwick")
    bet = begun("Northby - Eastwick", "Me", utc("2026-03-10 08:00"))
    assert Matches(league, [match, later]).linked(bet).match_id == match.id


def test_a_match_that_only_gains_its_date_is_not_asked_about(journal, league, fixtures):
    match = fixtures[1].question
    actions.save_questions(journal, league, [match])
    actions.postpone(journal, [(league, league.moved(match, NO_DATE, None))])
    plan = bring_in(journal, "Date,Home,Away\n2026-03-25,Köln,Mainz", "League")
    assert (plan.postponed, facts(journal, "League")[0][0]) == ([], "2026-03-25")


def test_a_sealed_line_carries_all_that_a_tips_file_does():
    secret, secretarys = club_files.new_secret(), club_files.new_secret()
    said = Chances((0.5, 0.25, 0.25), (2, 4, 4), (0.4, 0.6), (2, 1), is_pick=True)
    assert all(astuple(said))
    content = SealedTips(utc("2026-03-10 08:00"), [SealedTip(7, (65535, 0), said.as_tip())])
    line = seal(secret, club_files.public_key(secretarys), content)
    assert unseal(secretarys, club_files.public_key(secret), line) == content


def _in_a_chat(league, fixtures, line):
    return TipFinder(league, fixtures).in_message(Message("Anna", utc("2026-03-10 09:00"), line))


@pytest.mark.parametrize(
    "rest", ["2:1, no wait 0:1", "home, actually 1:1", "1, nee doch 2", "2:1, nein 0:1"]
)
def test_a_tip_that_is_taken_back_on_its_line_is_unsure(league, fixtures, rest):
    assert [tip.is_sure for tip in _in_a_chat(league, fixtures, f"Köln - Mainz {rest}")] == [False]


def test_a_side_that_is_not_known_costs_no_tip_beside_it(league, fixtures):
    found = _in_a_chat(league, fixtures, "Köln 2:1, Hamburg 1:0")
    assert [tip.is_sure for tip in found] == [True, False]


@pytest.mark.parametrize("tip", ["draw 1:1", "1 1:1"])
def test_a_pick_with_a_score_is_the_same_in_a_chat_and_in_the_grid(league, fixtures, tip):
    [found] = _in_a_chat(league, fixtures, f"Köln - Mainz {tip}")
    assert found.belief == tips.read_tip(tip, fixtures[1].question, league.pick_confidence)


def test_a_word_among_the_results_is_not_short_for_a_side(fixtures):
    with pytest.raises(InputError):
        cells.outcome("Live", replace(fixtures[0].question, away="Liverpool"))


@pytest.mark.parametrize("words", ["Köln away win", "Mainz home win"])
def test_a_bet_on_one_side_never_backs_the_other(league, fixtures, words):
    matches = Matches(league, [entry.question for entry in fixtures])
    with pytest.raises(InputError, match="would back the other side"):
        matches.typed(bets.read_line(f"{words} @ 2.5 10"), "Me", utc("2026-03-10 08:00"), None)


def test_a_bet_log_names_its_sides_as_any_table_does(journal, league):
    log = "Date,Team 1,Team 2,Selection,Odds,Stake\n2026-03-01,Köln,Mainz,Köln,2.5,10"
    bring_in(journal, log, "League")
    assert [bet.event for bet in journal.ledger(league.id, journal.now()).bets] == ["Köln - Mainz"]


def test_a_filter_finds_a_round_by_any_of_its_spellings(journal):
    bring_in(journal, "Date,Home,Away,League,Round\n2026-03-01,A,B,Premier League,Round 1")
    questions = journal.arrays(journal.series_named("S").id).questions
    wanted = Selection(competitions=frozenset({"premier league"}), round="Round 1")
    assert wanted.covers(questions).tolist() == [True]
    assert Selection(round="2").covers(questions).tolist() == [False]


def test_a_part_that_cannot_be_read_costs_only_the_tip_before_it(league, fixtures):
    found = _in_a_chat(league, fixtures, "bayern 2:1, köln 1:1, bochum 0:2, no wait 1:0")
    assert [tip.is_sure for tip in found] == [True, True, False]


@pytest.mark.parametrize("turn", [1, -1])
def test_a_bet_or_a_tip_is_on_the_ninety_minutes_of_a_match_that_is_held_twice(
    league, fixtures, turn
):
    match = fixtures[1].question
    both = [match, replace(match, id=1, outcomes=HOME_AWAY)][::turn]
    now, matches = utc("2026-03-10 08:00"), Matches(league, both)
    typed = matches.typed(bets.read_line("Köln @ 2 10"), "Me", now, None)
    for line in ("Köln 2:1", "Köln - Mainz X"):
        [found] = _in_a_chat(league, list(map(Entry, both)), line)
        assert found.entry.question == match
    assert typed.match_id == matches.linked(begun("Köln - Mainz", "Me", now)).match_id == match.id


def test_a_files_chances_of_going_through_decide_no_match_with_a_draw(journal, league):
    say(journal, league, league.question_on(date(2026, 3, 1), home="N", away="E"), 0.3, 0.5, 0.2)
    table = "Date,Home,Away,1,2,Score\n2026-03-01,N,E,60,40,5-3 pens"
    bring_in(journal, table, "League", forecaster="Bob")
    assert sorted(each[2:] for each in facts(journal, "League")) == [
        ([("Bob", 0.6)], "home"),
        ([("Me", 0.3, 0.5)], "open"),
    ]


def test_rows_under_two_names_of_a_team_are_one_match(journal, league):
    setting_up.save_series(journal, league.with_alias("Nbys", "Northby"))
    rows = "2026-03-14,Northby,Eastwick,Anna,1\n2026-03-14,Nbys,Eastwick,Ben,2"
    bring_in(journal, f"Date,Home,Away,Name,Tip\n{rows}", "League")
    assert [(each[1], len(each[2])) for each in facts(journal, "League")] == [
        ("Northby v Eastwick", 2)
    ]


@pytest.mark.parametrize(
    ("summary", "result"),
    [
        ("Northby - Eastwick 5-3 (pens)", Stated(1)),
        ("Northby - Eastwick 2-1 (aet)", FinalScore((2, 1), None, True)),
        ("Northby - Eastwick (2-1 aet)", FinalScore((2, 1), None, True)),
        ("Northby - Eastwick 1-0 (abandoned)", Stated(VOID)),
        ("Northby 1-1 Eastwick (4-2 pens)", FinalScore((1, 1), 0)),
        ("Northby - Eastwick 2-1 (Sky Sports)", FinalScore((2, 1))),
        ("Northby - Eastwick (H)", None),
        ("Northby - Eastwick (7:30 ET)", None),
        ("Northby 2-1 Eastwick (Kane pen)", FinalScore((2, 1))),
    ],
)
def test_a_calendars_score_means_what_a_tables_does(journal, summary, result):
    event = f"BEGIN:VEVENT\nDTSTART:20260301T150000Z\nSUMMARY:{summary}\nEND:VEVENT"
    bring_in(journal, f"BEGIN:VCALENDAR\n{event}\nEND:VCALENDAR")
    [entry] = journal.entries(journal.series_named("S"))
    assert (entry.question.away, entry.result) == ("Eastwick", result)


def test_a_season_has_one_spelling(journal):
    rows = "2026-03-01,A,B,Spring,1\n2026-03-01,C,D,spring,1"
    bring_in(journal, f"Date,Home,Away,Season,Round\n{rows}")
    assert len(ballots_of(journal.entries(journal.series_named("S")))) == 1


@pytest.mark.parametrize(("day", "named"), [(date(2026, 3, 21), ""), (date(2026, 4, 4), "2")])
def test_a_typed_match_joins_its_season_as_an_imported_one_does(journal, day, named):
    series = bring_in(journal, "Date,Home,Away,Season\n2026-03-14,A,B,Apertura 2026").series
    match = series.question_on(day, home="B", away="A", season="apertura 2026", round=named)
    actions.save_questions(journal, series, [match])
    rounds = [(each.question.season, each.question.round) for each in journal.entries(series)]
    assert rounds == [("Apertura 2026", "1"), ("Apertura 2026", "2")]


def test_a_tip_sheet_keeps_a_match_without_a_draw(journal, league):
    match = league.question_on(TODAY, home="Northby", away="Eastwick", outcomes=HOME_AWAY)
    sheet = "Date,Name,Home,Away,Outcomes,Tip\n2026-03-10,Anna,Northby,Eastwick,home|away,60 40"
    found = tip_sheet.read(journal, league, [match], Source("sheet", sheet.encode()))
    assert found.tips == {("Anna", 0): "60% 40%"}


def test_a_form_needs_more_than_the_midnight_that_a_spreadsheet_adds(cli, tmp_path):
    about = "--question", "Northby - Eastwick", "--date", "2026-03-10"
    cli("add", "40", "30", "--series", "L", "--kind", "match", *about)
    form = tmp_path / "form.csv"
    form.write_text("Timestamp,Name,Tips\n2026-03-10 00:00:00,Anna,Northby - Eastwick 2:1")
    assert "needs its time of day" in cli("import", form, "--series", "L", ok=False).output


@pytest.mark.parametrize(
    ("heading", "cells_"), [("Result", "away"), ("Home goals,Away goals", "3,0")]
)
def test_a_teams_away_row_is_not_turned_where_it_names_the_ground(journal, heading, cells_):
    with pytest.raises(InputError, match="plays away"):
        bring_in(journal, f"Date,Team,Opponent,Venue,{heading}\n2026-03-01,N,E,A,{cells_}")


@pytest.mark.parametrize("signs", ["H,D,A", "1,0,2", "1,x,2"])
def test_members_names_stand_above_any_signs(journal, signs):
    rows = f",,,Anna,,,Ben,,\nDate,Home,Away,{signs},{signs}\n2026-11-01,N,E,60,25,15,20,30,50"
    bring_in(journal, rows)
    assert facts(journal)[0][2] == [("Anna", 0.6, 0.25), ("Ben", 0.2, 0.3)]


def test_a_title_is_no_members_name(journal):
    rows = "League 2026\nDate,Home,Away,H,D,A,H,D,A\n2026-11-01,N,E,60,25,15,20,30,50"
    bring_in(journal, rows)
    assert len(facts(journal)[0][2]) == 2


def test_a_typed_match_joins_its_round_however_late_it_is_played(journal, league):
    for day, home, name in ((6, "A", "3"), (40, "B", "Round 3")):
        match = league.question_on(TODAY + timedelta(day), home=home, away="C", round=name)
        actions.save_questions(journal, league, [match])
    assert len(ballots_of(journal.entries(league))) == 1


def test_resolve_tells_two_meetings_apart(cli, clock):
    with Journal(cli.path, clock) as journal:
        league, day = match_series(journal), date(2026, 3, 1)
        meetings = [league.question_on(day, time(hour), home="A", away="B") for hour in (14, 20)]
        twin = league.question_on(day, home="C", away="D", outcomes=HOME_AWAY)
        timed = league.question_on(day, time(20), home="C", away="D")
        actions.save_questions(journal, league, [*meetings, twin, timed])
    cli("resolve", "2-1", "--series", "League", "--question", "A - B", "--time", "20:00")
    cli("resolve", "1-1", "--series", "League", "--question", "C - D")
    with Journal(cli.path, clock) as journal:
        results = {e.question.id: e.result for e in journal.entries(league) if e.result}
    assert results == {meetings[1].id: FinalScore((2, 1)), timed.id: FinalScore((1, 1))}


def test_no_preview_promises_a_tip_that_is_only_a_repeat(journal, league, fixtures):
    first, second = (tips.read_tip(each, fixtures[0].question, 0.55) for each in ("2:1", "0:1"))
    entry = fixtures[0]
    for belief, origin in ((first, Origin.CHAT), (second, Origin.TYPED)):
        [(_, tip)] = receive(league, [Arrival(entry, "Anna", belief)], origin, journal.now()).tips
        entry = replace(entry, forecasts=(*entry.forecasts, tip))
    again = Arrival(entry, "Anna", first)
    promised = [
        replaces(league, again, each, journal.now(), None) for each in (Origin.CHAT, Origin.TYPED)
    ]
    assert promised == [False, True]


def test_a_side_beside_a_pasted_tip_names_its_match(league, fixtures):
    grid = pasted.for_a_grid(league, "Dortmund\t1:2\nKöln\t0:1", fixtures, ["Anna", "Ben"], 0)
    assert {name for name, _ in grid.tips} == {"Anna"}


def test_a_block_of_sides_is_picks(league, fixtures):
    grid = pasted.for_a_grid(league, "Dortmund\tX\nKöln\tMainz", fixtures, ["Anna", "Ben"], 0)
    assert list(grid.tips.values()) == ["Dortmund", "X", "Köln", "Mainz"]


def test_a_calendar_keeps_what_it_says_of_both_sides(journal):
    event = "BEGIN:VEVENT\nDTSTART:20260301T150000Z\nSUMMARY:N (W) - E (W) | Sky\nEND:VEVENT"
    bring_in(journal, f"BEGIN:VCALENDAR\n{event}\nEND:VCALENDAR")
    assert facts(journal)[0][1] == "N (W) v E (W)"


@pytest.mark.parametrize(
    ("is_tipped", "outcomes", "table"),
    [
        (False, HOME_DRAW_AWAY, "Date,Home,Away,1,2\n2026-03-01,N,E,60,40"),
        (True, HOME_AWAY, "Date,Home,Away,Name,Tip\n2026-03-01,N,E,Bob,1"),
    ],
)
def test_other_outcomes_alone_make_no_second_match(journal, league, is_tipped, outcomes, table):
    match = league.question_on(date(2026, 3, 1), home="N", away="E", outcomes=outcomes)
    actions.save_questions(journal, league, [match])
    if is_tipped:
        say(journal, league, match, 0.6)
    assert bring_in(journal, table, "League").new["question"] == 0


def test_a_time_finds_a_match_without_a_kickoff_in_both_commands(cli, clock):
    with Journal(cli.path, clock) as journal:
        league = match_series(journal)
        match = league.question_on(date(2026, 3, 1), home="A", away="B")
        actions.save_questions(journal, league, [match])
    words = "--series", "League", "--question", "A - B", "--date", "2026-03-01", "--time", "15:00"
    cli("add", 50, 30, 20, *words)
    cli("resolve", "2-1", *words)
    with Journal(cli.path, clock) as journal:
        [held] = journal.entries(league)
    assert (len(held.forecasts), held.result) == (1, FinalScore((2, 1)))


def test_a_team_keeps_its_first_spelling(league):
    held = [Entry(league.question_on(TODAY, home=name, away="Ax")) for name in ("Köln", "köln")]
    assert sorted(pairing.teams_in(held).values()) == ["Ax", "Köln"]


def test_a_kickoff_is_kept_to_the_minute_and_a_tips_time_to_the_second():
    assert typed_times.kickoff("15:30:20") == typed_times.end_time("15:30:20") == time(15, 30)
    assert typed_times.exact_time("15:30:20") == time(15, 30, 20)


@pytest.mark.parametrize("named", ["7", "Round 7", "7. Spieltag"])
def test_rounds_are_counted_on_from_one_that_was_typed_in_words(journal, league, named):
    for day, sides, name in ((4, "AB", named), (4, "CD", named), (11, "AC", ""), (11, "BD", "")):
        match = league.question_on(TODAY + timedelta(day), home=sides[0], away=sides[1], round=name)
        actions.save_questions(journal, league, [match])
    assert [each.question.round for each in journal.entries(league)][2:] == ["8", "8"]


@pytest.mark.parametrize("score", ["1-2", "3 - 5", "13-17"])
def test_a_score_is_no_range_of_chances_for_a_match_without_a_draw(cli, score):
    about = "--series", "Cup", "--kind", "match", "--question", "Aa - Bb", "--date", "2026-03-12"
    assert (
        "looks like a score"
        in cli("add", score, *about, "--outcomes", "home,away", ok=False).output
    )


def test_a_level_score_says_who_went_through(journal, league):
    match = league.question_on(TODAY - timedelta(1), home="Ash", away="Birch", outcomes=HOME_AWAY)
    [entry] = outcomes.resolve(journal, [(league, match)], FinalScore((0, 0), 1))
    assert describe.result(league, entry) == "0–0, Birch won"
    assert race.about(ClubTable(journal.arrays(league.id)), 0)[1] == "0–0, Birch won"


def test_a_level_score_that_awaits_its_winner_is_a_result_to_lose(journal, league):
    rows = "2025-10-04,Northby,Southam,home|away,2:0\n2026-03-07,Northby,Southam,home|away,1:1"
    bring_in(journal, f"Date,Home,Away,Outcomes,Score\n{rows}\n2026-03-08,A,B,home|away,", "League")
    with pytest.raises(InputError, match="That could be"):
        lookup.to_resolve(journal, league, lookup.Wanted("Northby - Southam"), "open")
    moves = [(league, league.put_off(e.question, TODAY)) for e in journal.entries(league)[1:]]
    with pytest.raises(InputError, match="would lose"):
        actions.postpone(journal, moves)
    again = "Date,Home,Away,Outcomes\n2026-04-20,Northby,Southam,home|away"
    assert preview(journal, again, "League").plan.postponed == []


def test_a_cancelled_event_is_no_fixture(journal):
    events = (
        f"BEGIN:VEVENT\nDTSTART:20260314T150000Z\nSUMMARY:{sides}\nSTATUS:{status}\nEND:VEVENT\n"
        for sides, status in (("A - B", "CANCELLED"), ("C - D", "CONFIRMED"))
    )
    bring_in(journal, f"BEGIN:VCALENDAR\n{''.join(events)}END:VCALENDAR")
    assert [title for _, title, *_ in facts(journal)] == ["C v D"]


def test_a_match_that_is_held_with_a_draw_and_without_is_one_score(journal):
    head = "Date,Home,Away,Outcomes,Score\n"
    rows = "2026-03-01,A,B,home|draw|away,3-0\n2026-03-01,A,B,home|away,3-0\n2026-03-01,C,D,home|away,1-0"
    series = bring_in(journal, head + rows).series
    assert len(journal.entries(series)) == 3
    assert scoreline_model.scores_known(journal.arrays(series.id)) == 2


@pytest.mark.parametrize(("reply", "said"), [("winner", ("Me", 0.1, 0.1)), ("home", ("Me", 0.8))])
def test_a_confidence_beside_an_exact_score_is_asked_about(journal, reply, said):
    answer(journal, "Date,Home,Away,Exact score,Confidence\n2026-03-14,A,B,0:2,80%", reply)
    assert facts(journal)[0][2] == [said]


def test_two_meetings_on_one_day_are_two_scores(journal):
    head = "Date,Time,Home,Away,Competition,Outcomes,Score\n"
    rows = "2026-03-01,12:00,A,B,League,home|draw|away,1-0\n2026-03-01,19:00,A,B,Cup,home|away,0-3"
    assert (
        scoreline_model.scores_known(journal.arrays(bring_in(journal, head + rows).series.id)) == 2
    )
