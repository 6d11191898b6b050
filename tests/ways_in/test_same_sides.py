"""Words back the same side in a chat, a grid, a table and a bet."""

from datetime import date, time
from functools import partial

import pytest
from msgspec.structs import replace

from forecastdesk.exchange.options import Ambiguous
from forecastdesk.journal import actions, betting, forecasting, setting_up
from forecastdesk.journal.journal import Journal
from forecastdesk.model.bets import Settlement, Wager
from forecastdesk.model.errors import InputError
from forecastdesk.model.messages import Message
from forecastdesk.model.moments import NO_DATE
from forecastdesk.model.odds import from_odds
from forecastdesk.model.records import HOME_AWAY, Entry
from forecastdesk.reconcile import pasted, sent_ballots
from forecastdesk.reconcile.bets import Matches, begun
from forecastdesk.reconcile.chat import TipFinder
from forecastdesk.reconcile.plan import Decisions
from forecastdesk.review.club import market
from forecastdesk.review.club.table import ClubTable
from forecastdesk.text import advice, bets, tips
from forecastdesk.text.beliefs import belief_over
from forecastdesk.text.sides import SideFinder
from tests.support import (
    TODAY,
    answer,
    bring_in,
    facts,
    general_series,
    match_series,
    preview,
    say,
    settle,
)

SATURDAY = date(2026, 3, 14)
SIDES = (
    ("Northby United", "Eastwick Town"),
    ("Southmere City", "Westholm Rovers"),
    ("Oakport Albion", "Redcliff Athletic"),
)


@pytest.fixture
def league(journal):
    return match_series(journal)


@pytest.fixture
def matches(league):
    return [league.question_on(SATURDAY, time(15), home=h, away=a, round="1") for h, a in SIDES]


def picks_in(league, matches, now, words):
    found = TipFinder(league, list(map(Entry, matches))).in_message(Message("Anna", now, words))
    return [tip.belief.favourite for tip in found if tip.is_sure]


@pytest.mark.parametrize(
    "words", ["Eastwick to win", "Sieg Eastwick", "ML Eastwick", "Eastwick ML"]
)
def test_a_word_for_winning_stands_on_either_side_of_the_name(league, matches, clock, words):
    now, held = clock(), Matches(league, matches)
    assert picks_in(league, matches, now, words) == [2]
    assert tips.read_tip(words, matches[0], 0.55).favourite == 2
    assert held.typed(bets.read_line(f"{words} @ 2.0 10"), "Me", now, None).wager is Wager.AWAY
    logged = replace(begun("Northby United - Eastwick Town", "Me", now, SATURDAY), selection=words)
    assert held.linked(logged).wager is Wager.AWAY


def test_a_row_of_winners_may_say_that_they_win(league, matches, clock):
    assert picks_in(league, matches, clock(), "Northby win, draw, Redcliff") == [0, 1, 2]


def test_pasted_cells_may_have_short_names(league, matches):
    text, entries = "Northby\tdraw\nSouthmere\tWestholm", list(map(Entry, matches))
    assert pasted.for_a_grid(league, text, entries, ["Anna", "Ben"], 0).tips == {
        ("Anna", 0): "Northby",
        ("Ben", 0): "draw",
        ("Anna", 1): "Southmere",
        ("Ben", 1): "Westholm",
    }


def test_columns_of_short_names_are_asked_about(journal):
    table = "Date,Home,Away,Anna,Ben\n2026-03-14,Northby United,Eastwick Town,Northby,Eastwick"
    table += "\n2026-03-14,Oakport Albion,Redcliff Athletic,Redcliff,Oakport"
    problem = preview(journal, table).problem
    assert isinstance(problem, Ambiguous)
    assert "people's tips" in str(problem)


def test_resolve_takes_a_side_called_a_for_that_side(cli, clock):
    with Journal(cli.path, clock) as journal:
        league = match_series(journal)
        match = league.question_on(date(2026, 3, 1), home="A", away="B")
        actions.save_questions(journal, league, [match])
    cli("resolve", "A", "--series", "League", "--question", "A - B")
    with Journal(cli.path, clock) as journal:
        assert facts(journal, "League")[0][3] == "home"


@pytest.mark.parametrize(
    ("name", "reason"), [("Nby", "stand for one team"), ("Northby", "a team's own name")]
)
def test_two_names_for_one_team_make_no_match(journal, name, reason):
    table = "Date,Home,Away\n2026-03-14,{},Eastwick"
    bring_in(journal, table.format("Northby"))
    with pytest.raises(InputError, match=reason):
        bring_in(journal, table.format(name), decisions=Decisions(same_teams={name: "Eastwick"}))


def test_a_score_in_brackets_stands_beside_odds_too(matches):
    assert tips.read_tip("6/4 5/2 2/1 (2:1)", matches[0], 0.55).exact_score == (2, 1)


@pytest.mark.parametrize(("pair", "first"), [("70/30", 0.7), ("30/70", 0.3), ("60/5", 0.6)])
def test_a_pair_of_chances_among_three_outcomes(journal, pair, first):
    asked = general_series(journal).question_on(SATURDAY, title="Who", outcomes=("a", "b", "c"))
    assert belief_over(asked, [pair]).probabilities[0] == first


def test_a_meeting_that_is_added_anew_keeps_its_place_on_the_ballot(league):
    early, late, anew = (
        league.question_on(SATURDAY, time(hour), home="A", away="B") for hour in (13, 19, 13)
    )
    note = sent_ballots.noted([early, late])
    assert sent_ballots.ids_in([note], [anew, late]) == [[anew.id, late.id]]


def test_a_level_score_beside_a_pick_is_no_way_to_tip_twice(journal, clock):
    cup = match_series(journal, two_way=True, ranks_by_pool=True)
    match = cup.question_on(SATURDAY, time(15), home="Ay", away="Bee")
    for name, tip in (("Anna", "2"), ("Ben", "2 1:1")):
        forecasting.record_forecast(journal, cup, match, tips.read_tip(tip, match, 0.55), name)
    clock.set("2026-03-15 10:00")
    settle(journal, cup, match, goals=(0, 1))
    points = {each.name: each.pool for each in ClubTable(journal.arrays(cup.id)).standings}
    assert (points["Anna"], points["Ben"]) == (2, 0)


def test_a_member_who_tips_in_odds_is_not_the_market(journal, league, matches, clock):
    say(journal, league, matches[0], 0.5, 0.3, 0.2)
    forecasting.record_forecast(journal, league, matches[0], from_odds((2.6, 3.4, 2.8)), "Ben")
    clock.set("2026-03-15 10:00")
    settle(journal, league, matches[0], goals=(1, 0))
    assert market.with_odds(ClubTable(journal.arrays(league.id))) == []


def test_the_town_where_it_is_played_is_no_tip(journal):
    bring_in(
        journal, "Date,Home,Away,Tip,City\n2026-03-14,Northby United,Eastwick Town,2:1,Northby"
    )
    assert len(facts(journal)[0][2]) == 1


def test_a_pasted_match_beside_its_pick_is_one_members_tip(league, matches):
    text = "Northby\tEastwick\tEastwick\nSouthmere\tWestholm\tSouthmere"
    found = pasted.for_a_grid(league, text, list(map(Entry, matches)), ["Anna", "Ben"], 0)
    assert found.tips == {("Anna", 0): "2", ("Anna", 1): "1"}
    found = pasted.for_a_grid(league, text, list(map(Entry, matches)), ["Anna", "Ben", "Cy"], 0)
    assert (found.tips, "may be members' picks" in found.unread[0]) == ({}, True)


@pytest.mark.parametrize(("picks", "tips"), [(0, []), (1, ["2", "2", "2"]), (2, [])])
def test_a_rounds_columns_of_teams_are_nobodys_picks(league, matches, picks, tips):
    towns = [[side.split()[0] for side in pair] for pair in SIDES]
    text = "\n".join("\t".join([home, away, *[away] * picks]) for home, away in towns)
    found = pasted.for_a_grid(league, text, list(map(Entry, matches)), list("ABCD"), 0)
    assert list(found.tips.values()) == tips


def test_a_winner_called_a_is_not_the_away_side(journal):
    bring_in(journal, "Date,Home,Away,Winner\n2026-03-01,A,B,A\n2026-03-02,G,H,H")
    assert [outcome for *_, outcome in facts(journal)] == ["home", "away"]


def test_quoted_winners_are_not_the_senders(league, matches, clock):
    assert picks_in(league, matches, clock(), "> Northby\n> Westholm win\n> Oakport") == []


def test_a_bet_on_a_match_without_a_date_names_none(league, matches, clock):
    undated = league.moved(matches[0], NO_DATE, None)
    bet = Matches(league, [undated]).typed(bets.read_line("Northby @ 2.5 10"), "Me", clock(), None)
    assert "no date yet" in bets.how_it_settles(bet, by_its_match=True)


@pytest.mark.parametrize(
    "table",
    [
        "Tip,Dad\n2026-03-14,Northby,Eastwick,Eastwick,Northby",
        "Dave,Max\n2026-03-14,Northby,Eastwick,Northby,Northby",
        "Tip,Max\n2026-03-14,Northby,Eastwick,2:1,Northby\n2026-03-21,Oakport,Redcliff,1:0,Draw",
    ],
)
def test_members_who_back_no_guest_are_still_asked_about(journal, table):
    problem = preview(journal, f"Date,Home,Away,{table}").problem
    assert "people's tips" in str(problem)


@pytest.mark.parametrize("word", ["Home win", "Auswärtssieg"])
def test_a_result_by_the_ground_is_not_turned_round_in_a_teams_log(journal, word):
    table = f"Date,Team,Opponent,Venue,Result\n2026-02-14,Northby,Eastwick,Away,{word}"
    with pytest.raises(InputError, match="plays away"):
        bring_in(journal, table)


def test_a_logs_rounded_odds_are_those_that_were_typed(journal, cli, league, matches):
    actions.save_questions(journal, league, matches)
    cli("bet", "Northby @ 13/8 10", "--series", league.name)
    event = " - ".join(SIDES[0])
    log = f"Date,Event,Selection,Odds,Stake\n2026-03-14,{event},Northby United,2.63,10"
    bring_in(journal, log, league.name)
    assert len(journal.ledger(league.id, journal.now()).bets) == 1


def test_a_logs_formula_does_not_lose_a_bet_before_its_match(journal, league, matches):
    actions.save_questions(journal, league, matches)
    row = f"2026-03-08,{' - '.join(SIDES[0])},Northby United,2.5,10,-10"
    bring_in(journal, f"Date,Event,Selection,Odds,Stake,Profit\n{row}", league.name)
    assert list(journal.ledger(league.id, journal.now()).settlement) == [Settlement.OPEN]


def test_a_two_way_match_is_not_said_to_take_a_draw(journal):
    match = match_series(journal, two_way=True).question_on(SATURDAY, home="A", away="B")
    assert "(1 or 2) or two chances" in advice.how_to_tip([match])


def test_a_venue_does_not_turn_back_what_at_has_turned(journal):
    bring_in(journal, "Date,Match,Venue\n2026-03-21,Eastwick @ Northby,Away")
    assert facts(journal)[0][1] == "Northby v Eastwick"


@pytest.mark.parametrize(
    ("away_first", "goals"),
    [(None, [(1, 2), (3, 0)]), (False, [(2, 1), (3, 0)]), (True, [(1, 2), (0, 3)])],
)
def test_beside_a_venue_goals_stand_in_the_order_that_is_stated(journal, away_first, goals):
    rows = "2026-03-01,Eastwick,Northby,A,2:1\n2026-03-07,Eastwick,Oakport,H,3:0"
    plan = bring_in(journal, f"Date,Team,Opponent,Venue,Score\n{rows}", away_first=away_first)
    assert [each.result.goals for each in journal.entries(plan.series)] == goals


@pytest.mark.parametrize(
    "command", [("resolve", "2-1"), ("resolve", "2 1"), ("add", "60", "25", "15")]
)
def test_a_command_does_not_guess_whose_figure_comes_first(cli, command):
    about = "--series", "L", "--date", "2026-03-09"
    cli("add", "50", "30", "20", *about, "--question", "Northby - Eastwick", "--kind", "match")
    refusal = cli(*command, *about, "--question", "Eastwick @ Northby", ok=False)
    assert "the order is unclear" in refusal.output
    for alike_both_ways in ("home", "1-1", "2:2 aet"):
        cli("resolve", alike_both_ways, *about, "--question", "Eastwick @ Northby")


@pytest.mark.parametrize(("tip", "chances"), [("2:1", [0.55]), ("2", [0.45]), ("X", [])])
def test_a_files_pick_holds_for_a_match_without_a_draw(journal, tip, chances):
    league = match_series(journal)
    match = league.question_on(date(2026, 3, 14), home="Ash", away="Birch", outcomes=HOME_AWAY)
    actions.save_questions(journal, league, [match])
    bring_in(journal, f"Date,Name,Home,Away,Tip\n2026-03-14,Anna,Ash,Birch,{tip}", "League")
    assert [chance for _, chance in facts(journal, "League")[0][2]] == chances


def test_a_name_may_come_back_to_its_first_word():
    finder = SideFinder.of(["san martín de san juan", "boca juniors"], {})
    assert len(finder.mentions("San Martín de San Juan v Boca Juniors Boca Juniors")) == 3


def test_a_log_may_name_the_opponent_before_its_team(journal):
    rows = "2026-03-01,Eastwick,Northby,home,0:3\n2026-03-07,Weston,Northby,away,0:2"
    plan = bring_in(journal, f"Date,Opponent,Team,Venue,Score\n{rows}", away_first=True)
    assert [each.result.goals for each in journal.entries(plan.series)] == [(3, 0), (0, 2)]


@pytest.mark.parametrize("heading", ["Chance,Outcomes", "Tip,Outcomes"])
def test_a_lone_chance_is_for_the_side_that_the_user_says(journal, heading):
    table = f"Date,Match,{heading}\n2026-03-01,Eastwick @ Northby,70%,home|away"
    answer(journal, table, "The away side's")
    assert facts(journal)[0][1:3] == ("Northby v Eastwick", [("Me", 0.3)])


def test_add_takes_no_score_for_two_chances(cli):
    about = "--series", "L", "--kind", "match", "--question", "A - B", "--date", "2026-03-14"
    assert "may be a score" in cli("add", "2", "1", *about, ok=False).output


@pytest.mark.parametrize("sides", ["Match\tJets @ Bills", "Away,Home\tJets,Bills"])
@pytest.mark.parametrize(("reply", "chance"), [("The away side's", 0.3), ("The home side's", 0.7)])
def test_beside_a_score_a_lone_chance_is_asked_about_too(journal, sides, reply, chance):
    rows = "Date,{},Chance,Score\n2026-03-01,{},70%,10-24".format(*sides.split("\t"))
    answer(journal, rows, reply, away_first=True)
    assert facts(journal)[0][1:4] == ("Bills v Jets", [("Me", chance)], "home")


def test_an_answer_about_scores_turns_no_mapped_chance_and_no_pick(journal):
    rows = "Date,Match,Chance,Score\n2026-03-01,Jets @ Bills,70%,10-24"
    answer(journal, rows, "The home side's", away_first=True)
    bring_in(journal, "Date,Match,Tip\n2026-03-14,Jets @ Bills,1.0", "Picks")
    assert (facts(journal)[0][2], facts(journal, "Picks")[0][2][0][1]) == ([("Me", 0.7)], 0.55)


@pytest.mark.parametrize(
    ("behind", "wager"),
    [("- Northby to win", "home"), ("= 2", "away"), ("- draw", "draw"), ("- 1", None)],
)
def test_a_mark_parts_a_bet_from_its_match_unless_it_may_be_a_minus(journal, behind, wager):
    bring_in(journal, "Date,Home,Away\n2026-03-14,Northby,Eastwick")
    series = journal.series_named("S")
    line, matches = f"Northby v Eastwick {behind} @ 2.0 10", journal.matches_for_bets(series, TODAY)
    assert betting.understood(series, matches, line, "", journal)[0].wager == wager


def test_a_tip_may_name_a_team_that_its_row_gives_by_a_nickname(journal):
    bring_in(journal, "Date,Home,Away\n2026-03-14,Northby,Eastwick")
    setting_up.change_series(
        journal, journal.series_named("S").id, lambda s: s.with_alias("Reds", "Northby")
    )
    bring_in(journal, "Date,Home,Away,Tip\n2026-03-14,Reds,Eastwick,Northby")
    assert facts(journal)[0][1:3] == ("Northby v Eastwick", [("Me", 0.55, 0.225)])


@pytest.mark.parametrize(
    ("cell", "are_cells"), [("Draw 1:1", True), ("evens 5/2 3/1", True), ("no idea", False)]
)
def test_a_pasted_row_of_cells_is_never_one_members_list(league, matches, cell, are_cells):
    text, entries = f"{cell}\t1\t2\nX\t2\t1", list(map(Entry, matches))[:3]
    found = pasted.for_a_grid(league, text, entries, list("ABC"), 0)
    assert [found.tips.get((name, 1)) for name in "ABC"] == (
        list("X21") if are_cells else [None] * 3
    )


def test_a_numbered_list_with_tabs_is_one_members(league, matches):
    text, entries = "Tips\n1.\t2:1\n2.\t1:1\n3.\t0:0", list(map(Entry, matches))[:3]
    found = pasted.for_a_grid(league, text, entries, list("ABC"), 0)
    assert found.tips == {("A", 0): "2:1", ("A", 1): "1:1", ("A", 2): "0:0"}


@pytest.mark.parametrize(
    ("text", "pick"),
    [("{0} 2:1", 0), ("{1} 1:2", 2), ("1 1:2", 0), ("{0} 1:2", None), ("{1} 2:1", None)],
)
def test_a_team_beside_a_score_is_a_pick_only_if_it_wins_by_it(matches, text, pick):
    read = partial(tips.read_tip, text.format(matches[0].home, matches[0].away), matches[0], 0.55)
    if pick is None:
        with pytest.raises(InputError, match="only name the match"):
            read()
    else:
        assert read().favourite == pick


def test_a_row_of_cells_under_a_heading_is_nobodys_list(league, matches):
    found = pasted.for_a_grid(
        league, "Round 5\n1\tX\t2", list(map(Entry, matches))[:3], list("ABC"), 0
    )
    assert (found.tips, "row of cells" in found.unread[0]) == ({}, True)


def test_three_chances_in_a_row_are_one_tip(league, matches):
    text = "My tips\n50\t30\t20\t2:1\n2.1\t3.4\t3.5\n10\t20\t70"
    found = pasted.for_a_grid(league, text, list(map(Entry, matches))[:3], list("ABC"), 0)
    assert list(found.tips) == [("A", 0), ("A", 1), ("A", 2)]


def test_a_pick_beside_a_level_score_turns_with_its_sides(matches):
    cup_tie = replace(matches[0], outcomes=("home", "away"))
    assert tips.home_first("1 1:1", tips.read_tip("1 1:1", cup_tie, 0.55)).favourite == 1


def test_add_takes_no_pick_for_a_chance(cli):
    about = "--series", "L", "--kind", "match", "--question", "A - B", "--date", "2026-03-14"
    assert "may be a pick" in cli("add", "1", *about, "--outcomes", "home,away", ok=False).output
