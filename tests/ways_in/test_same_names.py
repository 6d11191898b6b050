"""A question, a team or a person is the same one, however it is reached."""

from datetime import date

import pytest
from msgspec.structs import replace

from forecastdesk.exchange import club_files
from forecastdesk.exchange.portable import GeneralRules
from forecastdesk.journal import actions, betting, forecasting, outcomes, rearranging, setting_up
from forecastdesk.journal.backup_names import Occasion
from forecastdesk.journal.journal import Journal
from forecastdesk.model.club import Seat, link_to
from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import DAY
from forecastdesk.model.records import HOME_AWAY, Role
from forecastdesk.model.results import VOID
from forecastdesk.workflows.club import chat, secretary
from tests import chats
from tests.support import (
    TODAY,
    add_series,
    bring_in,
    general_series,
    match_series,
    preview,
    say,
    settle,
)

LATER = TODAY + 3 * DAY


def add(journal, series, day=LATER, **details):
    return forecasting.add_question(
        journal, series, series.question_on(day, **details), None
    ).question


def test_neither_postponing_nor_editing_makes_a_prediction_twice(journal):
    series = general_series(journal)
    add(journal, series, title="It comes")
    earlier, other = add(journal, series, TODAY, title="It comes"), add(journal, series, title="No")
    with pytest.raises(InputError, match="already"):
        actions.postpone(journal, [(series, series.put_off(earlier, LATER))])
    with pytest.raises(InputError, match="already"):
        actions.save_questions(journal, series, [replace(other, title="it  comes")])


def test_a_void_prediction_can_be_asked_anew_and_still_be_edited(journal):
    series = general_series(journal)
    first = add(journal, series, title="It comes")
    settle(journal, series, first, VOID)
    add(journal, series, title="It comes")
    actions.save_questions(journal, series, [replace(first, note="Badly put")])
    assert sorted(e.question.note for e in journal.entries(series)) == ["", "Badly put"]


def test_a_stated_date_starts_a_question_of_its_own(cli):
    words = "--series", "P", "--question", "Bus is late"
    cli("add", "70", "--kind", "general", *words, "--date", "2026-03-12")
    assert "19 Mar" in cli("add", "20", *words, "--date", "2026-03-19").output


def test_commands_tell_a_match_with_a_draw_from_one_without(cli, tmp_path, clock):
    match = "--series", "M", "--question", "A - B", "--date", "2026-03-12"
    cli("add", "50", "30", "20", "--kind", "match", *match)
    with Journal(cli.path, clock) as journal:
        series = journal.series_named("M")
        add(journal, series, date(2026, 3, 12), home="A", away="B", outcomes=HOME_AWAY)
    assert "--outcomes home,away" in cli("add", "60", "40", *match, ok=False).output
    cli("add", "60", "40", *match, "--outcomes", "home,away")
    clock.advance(days=3)
    cli("resolve", "draw", *match)
    cli("resolve", "away", *match)
    assert cli.report("M")["forecasters"]["Me"]["n"] == 2


def test_an_edited_side_goes_by_its_known_name(journal):
    series = match_series(journal)
    add(journal, series, home="Bayern", away="Mainz")
    chat.teach(journal, series.id, "FCB", "Bayern")
    series, other = journal.series(series.id), add(journal, series, home="X", away="Mainz")
    with pytest.raises(InputError, match="already"):
        rearranging.edit_match(journal, series, other, replace(other, home="FCB"), everywhere=())


def test_names_are_stored_with_single_spaces(journal):
    series = bring_in(journal, "Date,Rain (mm)\n2026-03-01,2", station=" My  garden ").series
    assert journal.series(series.id).station.name == "My garden"
    assert add(journal, general_series(journal), title=" It   comes").title == "It comes"


def test_a_former_name_that_is_typed_anew_is_asked_about(journal):
    series = general_series(journal)
    question = add(journal, series, title="It comes")
    say(journal, series, question, 0.5, forecaster="Bob")
    setting_up.edit_forecaster(journal, "Bob", "Robert", Role.PERSON)
    with pytest.raises(InputError, match="now called “Robert”"):
        say(journal, journal.series(series.id), question, 0.6, forecaster="bob")


def test_a_tip_cannot_reach_a_question_of_another_series(journal):
    private = general_series(journal)
    secret, league = add(journal, private, title="Mine"), bring_in(journal, chats.LEAGUE).series
    secretary.start_club(journal, league, "Pub", "Sam")
    key, club = club_files.new_secret(), journal.series(league.id).club
    tip = club_files.Tip(link=link_to(secret.id), day=LATER, probabilities=(0.5, 0.5))
    tips = club_files.Tips("Ann", journal.now(), [tip], None)
    data = club_files.write_tips(key, club.secretary_key, tips)
    secretary.take_file(journal, league.id, club_files.envelope(data), data)
    secretary.admit(journal, league.id, club_files.public_key(key))
    assert [(e.question.title, e.forecasts) for e in journal.entries(private)] == [("Mine", ())]


@pytest.mark.parametrize(
    ("sender", "heading", "counts"),
    [
        ("Bob", "Tips for Jo\n", False),
        ("Dr. Anna Weber", "Anna: ", True),
        ("Ben James", "James says\n", False),
        ("Kev (Tom mate)", "Tom: ", False),
        ("Jo Miller", "Jo: ", False),
        ("Jo's Dad", "Jo: ", False),
    ],
)
def test_a_sender_goes_by_a_first_name_that_is_no_other_senders(journal, sender, heading, counts):
    league = bring_in(journal, chats.LEAGUE, "League").series
    secretary.start_club(journal, league, "Pub", "Sam")
    journal.clock.set("2026-03-13 08:00")
    said = chats.whatsapp(
        ("03-13 06:00", "Jo Smith", "Morning"), ("03-13 07:00", sender, f"{heading}Bayern 2:1")
    )
    assert bool(chats.rows(chats.read(journal, said), chat.State.SURE)) == counts


def test_a_decided_prediction_is_not_asked_again_with_hindsight(cli):
    words = "--series", "P", "--question", "Parcel comes by Friday"
    cli("add", "60", "--kind", "general", *words)
    cli("resolve", "yes", *words)
    assert "already" in cli("add", "99", *words, ok=False).output


def test_a_command_asks_a_void_prediction_anew(cli):
    words = "--series", "P", "--question", "Parcel comes", "--date", "2026-03-20"
    cli("add", "60", "--kind", "general", *words)
    cli("resolve", "void", *words)
    cli("add", "70", *words)
    cli("resolve", "yes", *words)
    assert cli.report("P")["forecasters"]["Me"]["brier"] == pytest.approx(0.09)


def test_named_outcomes_are_never_passed_over(cli):
    match = "--series", "M", "--question", "A - B", "--date", "2026-03-12", "--outcomes"
    cli("add", "60", "40", "--kind", "match", *match, "home,away")
    assert "in the order" in cli("add", "20", "80", *match, "away,home", ok=False).output
    rain = "add", "80", "--series", "R", "--kind", "rain", "--outcomes"
    assert "rain, dry" in cli(*rain, "dry,rain", ok=False).output
    cli(*rain, "yes,no")
    with Journal(cli.path, cli.clock) as journal:
        assert journal.entries(journal.series_named("M"))[0].question.outcomes == HOME_AWAY


def test_open_takes_back_the_result_that_there_is(cli):
    for away, day in (("Eastwick", "2026-03-08"), ("Westham", "2026-03-15")):
        match = "--question", f"Northby - {away}", "--date", day
        cli("add", "50", "30", "--series", "M", "--kind", "match", *match)
    cli("resolve", "2:1", "--series", "M", "--question", "Eastwick")
    assert "Eastwick" in cli("resolve", "open", "--series", "M", "--question", "Northby").output


def test_a_typed_round_joins_the_files(journal):
    series = bring_in(journal, "Date,Home,Away,Round\n2026-03-13,A,B,Round 1").series
    assert add(journal, series, home="C", away="D", round="Round 1").round == "1"


def test_the_grid_asks_about_a_former_name_too(journal):
    series = match_series(journal)
    match = add(journal, series, home="A", away="B")
    tip = say(journal, series, match, 0.5, 0.3, 0.2, forecaster="Anna").forecasts[0].belief
    setting_up.edit_forecaster(journal, "Anna", "Anna B", Role.PERSON)
    with pytest.raises(InputError, match="now called"):
        secretary.enter_tips(journal, journal.series(series.id), [("Anna", match, tip)])


def test_an_import_offers_the_spellings_that_a_chat_knows(journal):
    bring_in(journal, "Date,Home,Away\n2026-03-13,Tottenham Hotspur,Fulham")
    found = preview(journal, "Date,Home,Away\n2026-03-20,Spurs,Everton")
    assert found.plan.look_alikes == {"Spurs": "Tottenham Hotspur"}


def test_an_outcome_that_is_called_open_takes_no_result_back(cli):
    words = "--series", "P", "--question", "The pass"
    cli("add", "60", "--kind", "general", *words, "--outcomes", "open,shut", "--date", "2026-03-11")
    cli("resolve", "shut", *words)
    cli("add", "70", *words, "--outcomes", "open,shut", "--date", "2026-03-13")
    assert "13 Mar" in cli("resolve", "open", *words).output


def test_a_void_prediction_that_was_asked_anew_stays_void(journal):
    series = general_series(journal)
    first = add(journal, series, title="It comes")
    settle(journal, series, first, VOID)
    add(journal, series, title="It comes")
    with pytest.raises(InputError, match="already"):
        outcomes.reopen(journal, [(series, first)])


def test_a_round_keeps_one_spelling_through_imports_and_edits(journal):
    series = match_series(journal)
    first = add(journal, series, home="A", away="B", round="Matchday 5")
    bring_in(journal, "Date,Home,Away,Round\n2026-03-13,C,D,Matchday 5", series.name)
    assert {entry.question.round for entry in journal.entries(series)} == {"Matchday 5"}
    actions.save_questions(journal, series, [replace(first, round="Spieltag 5")])
    assert {entry.question.round for entry in journal.entries(series)} == {"Spieltag 5"}


@pytest.mark.parametrize(
    ("words", "day"),
    [("Eastwick - Northby draw", 18), ("Northby at Eastwick draw", 18), ("Eastwick to win", 14)],
)
def test_a_bet_goes_to_the_leg_that_it_names(journal, words, day):
    legs = "Date,Home,Away\n2026-03-14,Northby,Eastwick\n2026-03-18,Eastwick,Northby"
    series = bring_in(journal, legs).series
    matches = journal.matches_for_bets(series, TODAY)
    assert betting.understood(series, matches, f"{words} @ 3 10", "", journal)[0].day.day == day


def test_an_inferred_round_is_not_split_by_its_spelling(journal):
    series = bring_in(journal, "Date,Home,Away\n2026-03-13,A,B\n2026-03-13,C,D").series
    first = journal.entries(series)[0].question
    actions.save_questions(journal, series, [replace(first, round="Round 1")])
    assert {entry.question.round for entry in journal.entries(series)} == {"1"}


def test_options_that_contradict_each_other_are_refused(cli):
    cli("add", "50", "--series", "N", "--kind", "number")
    assert "not rain" in cli("add", "50", "--series", "N", "--kind", "rain", ok=False).output
    both = "--outcomes", "A,B", "--unit", "km"
    assert "or a unit" in cli("add", "50", "--series", "N", *both, ok=False).output


def test_a_bet_with_a_date_is_on_that_days_leg(journal):
    legs = "Date,Home,Away\n2026-03-14,Northby,Eastwick\n2026-03-18,Eastwick,Northby"
    series, day = bring_in(journal, legs).series, date(2026, 3, 14)
    line, matches = "Eastwick v Northby draw @ 3 10", journal.matches_for_bets(series, day)
    assert betting.understood(series, matches, line, "", journal, day)[0].day == day


def test_last_seasons_spelling_of_a_round_stays_there(journal):
    series = match_series(journal)
    add(journal, series, date(2025, 3, 13), home="A", away="B", round="Matchday 5")
    bring_in(journal, "Date,Home,Away,Round\n2026-03-13,C,D,5", series.name)
    assert [entry.question.round for entry in journal.entries(series)] == ["Matchday 5", "5"]


def test_a_team_can_take_its_nickname_as_its_name(journal):
    series = match_series(journal)
    match = add(journal, series, home="Bayern", away="Mainz")
    chat.teach(journal, series.id, "FCB", "Bayern")
    series, renamed = journal.series(series.id), replace(match, home="FCB")
    rearranging.edit_match(journal, series, match, renamed, everywhere=["home"])
    assert journal.teams(series) == ["FCB", "Mainz"]


def test_moving_does_not_make_a_prediction_twice(journal):
    home, work = general_series(journal), add_series(journal, GeneralRules(), "Work")
    add(journal, work, title="It comes")
    with pytest.raises(InputError, match="already"):
        rearranging.move(journal, home, add(journal, home, title="It comes"), work)


def test_a_restore_makes_no_two_forecasters_of_one_name(journal):
    secretary.start_club(journal, match_series(journal), "Pub", "Sam")
    club = journal.series_named("League")
    with journal.action("a seat") as writer:
        writer.put_seat(club, Seat(name="Anna K", key=b"k" * 32, admitted=True))
    match = club.question_on(LATER, home="A", away="B")
    for name in ("anna", "Anna K"):
        say(journal, club, match, 0.6, 0.2, 0.2, forecaster=name)
    backup = journal.back_up(Occasion.MANUAL)
    setting_up.edit_forecaster(journal, "anna", "Anna K", Role.PERSON)
    setting_up.edit_forecaster(journal, "Anna K", "Anna", Role.PERSON)
    journal.restore(backup)
    assert {each.name for each in journal.forecasters()} == {"Me", "anna", "Anna K"}
