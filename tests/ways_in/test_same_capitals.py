"""Capitals make no other bookmaker, season, forecaster or team."""

from datetime import time

import pytest
from msgspec.structs import replace

from forecastdesk.journal import actions, betting, setting_up
from forecastdesk.model.records import Entry, Role
from forecastdesk.reconcile.ballots import ballots_of
from forecastdesk.review.club.market import with_odds
from forecastdesk.review.club.table import ClubTable
from tests.support import TODAY, bring_in, imported, match_series, store


def bet_on(journal, series, line):
    matches = journal.matches_for_bets(series, TODAY)
    return betting.save(journal, series, *betting.understood(series, matches, line, "Me", journal))


@pytest.mark.parametrize("first", ["bet365", "Bet365"])
def test_the_market_is_the_same_for_bets_and_for_the_club(journal, clock, first):
    series = match_series(journal)
    odds = {first: (2.0, 3.5, 4.0), "Pinnacle": (2.2, 3.5, 3.6)}
    books = tuple(imported(name, (0.5, 0.25, 0.25), prices) for name, prices in odds.items())
    match = series.question_on(TODAY, time(15), home="Northby", away="Eastwick")
    store(journal, series, [Entry(match, books)], dict.fromkeys(odds, Role.BOOKMAKER))
    bet_on(journal, series, "Northby @ 2.1 10")
    clock.advance(days=1)
    bring_in(journal, "Date,Home,Away,Score\n2026-03-10,Northby,Eastwick,2:1", "League")
    assert journal.ledger(series.id, clock()).closing.tolist() == [2.0]
    assert with_odds(ClubTable(journal.arrays(series.id)))[0] == first


def test_a_bet_on_a_side_called_a_is_not_on_the_away_side(journal):
    series = bring_in(journal, "Date,Time,Home,Away\n2026-03-10,15:00,A,B").series
    assert bet_on(journal, series, "A @ 2.1 10").wager == "home"


def test_a_seasons_capitals_are_corrected_in_all_its_matches(journal):
    rows = "2026-03-14,A,B,Apertura,1\n2026-03-14,C,D,Apertura,1"
    series = bring_in(journal, f"Date,Home,Away,Season,Round\n{rows}").series
    edited = replace(journal.entries(series)[0].question, season="apertura")
    actions.save_questions(journal, series, [edited])
    assert [each.question.season for each in journal.entries(series)] == ["apertura"] * 2
    assert len(ballots_of(journal.entries(series))) == 1


def test_a_team_is_listed_once(journal):
    series = match_series(journal)
    both = [series.question_on(TODAY, home=h, away=a) for h, a in (("Ajax", "B"), ("C", "ajax"))]
    actions.save_questions(journal, series, both)
    assert journal.teams(series) == ["Ajax", "B", "C"]


def test_a_role_reaches_a_member_though_the_name_was_respelt(club, clock):
    sam, anna, _ = club
    sam.tip("A", 0.5, 0.3, 0.2, forecaster="Elo bot")
    clock.advance(days=2)
    anna.take(sam.file())
    setting_up.edit_forecaster(sam.journal, "Elo bot", "Elo Bot", Role.SOURCE)
    anna.take(sam.file())
    roles = {each.name.lower(): each.role for each in anna.journal.forecasters()}
    assert roles["elo bot"] is Role.SOURCE
