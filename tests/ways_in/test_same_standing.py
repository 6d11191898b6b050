"""What counts, what has its result and what is hidden is the same wherever it is asked."""

from datetime import date, time, timedelta

import numpy as np
import pytest
from msgspec.structs import replace

from forecastdesk.journal import actions, betting, forecasting, outcomes, setting_up
from forecastdesk.model import choice
from forecastdesk.model.club import Seat
from forecastdesk.model.deadlines import is_late
from forecastdesk.model.errors import InputError
from forecastdesk.model.kinds import Kind
from forecastdesk.model.messages import Message
from forecastdesk.model.moments import NO_DATE
from forecastdesk.model.records import Entry, Resolution, Role
from forecastdesk.model.results import OPEN, FinalScore, Stated
from forecastdesk.model.setup import Which
from forecastdesk.reconcile import pasted
from forecastdesk.reconcile.chat import TipFinder
from forecastdesk.review import sentences
from forecastdesk.review.agenda import Agenda
from forecastdesk.review.club import round_result
from forecastdesk.review.club.offers import TableOffers
from forecastdesk.review.club.table import ClubTable
from forecastdesk.review.figures import aids
from forecastdesk.review.match_advice import advice_on
from forecastdesk.review.reminders import reminders
from forecastdesk.review.scorecard import Scorecard
from forecastdesk.review.selection import Selection
from forecastdesk.text import typed
from forecastdesk.workflows.club import secretary
from tests.chats import take, whatsapp
from tests.stations import garden
from tests.support import (
    TODAY,
    bring_in,
    facts,
    general_series,
    imported,
    match_series,
    measure,
    preview,
    rain_entries,
    rain_series,
    say,
    settle,
    store,
)


@pytest.mark.parametrize("score", ["2-1", "1-1"])
def test_a_file_cannot_revise_a_forecast_once_the_score_is_in(journal, score):
    series = match_series(journal, two_way=True)
    row = "Date,Home,Away,P1,P2,Score\n2026-03-01,Ayr,Bury,{}," + score
    bring_in(journal, row.format("40%,60%"), "League")
    assert bring_in(journal, row.format("95%,5%"), "League").clashes
    assert choice.scored_on(series, journal.entries(series)[0], "Me").belief.favourite == 1


@pytest.mark.parametrize("score", ["2-1", "1-1"])
def test_a_file_does_not_move_a_match_that_has_been_played(journal, clock, score):
    series = match_series(journal, two_way=True)
    bring_in(journal, "Date,Time,Home,Away\n2026-03-10,15:00,Ayr,Bury", "League")
    say(journal, series, journal.entries(series)[0].question, 0.6)
    clock.advance(days=3)
    bring_in(journal, f"Date,Home,Away,Score\n2026-03-10,Ayr,Bury,{score}", "League")
    bring_in(journal, "Date,Time,Home,Away\n2026-03-10,07:00,Ayr,Bury", "League")
    assert journal.entries(series)[0].question.cutoff.hour == 15


@pytest.mark.parametrize("figures", [("1", "0"), ("2,1",), ("2", "2")])
def test_a_score_is_no_forecast_on_a_match_without_a_draw(cli, journal, figures):
    match_series(journal, two_way=True)
    match = "--series", "League", "--question", "Ayr - Bury", "--date", "2026-03-14"
    assert "may be a score" in cli("add", *figures, *match, ok=False).stderr
    assert "35%" in cli("add", "30-40", *match).stdout


def test_the_forecast_that_was_vouched_for_last_counts(journal, clock):
    series, day = rain_series(journal), date(2026, 3, 8)
    for chance in (0.9, 0.8):
        say(journal, series, day, chance)
    clock.advance(hours=1)
    bring_in(journal, "Date,Chance,Made\n2026-03-08,30%,2026-03-08 07:00", "Rain")
    for chance in (0.8, 0.9):
        entry = journal.entry_on(series, day)
        [late] = [each for each in entry.forecasts if each.belief.probabilities[0] == chance]
        forecasting.vouch(journal, series, entry.question, late)
        assert choice.scored_on(series, journal.entry_on(series, day), "Me").id == late.id


def test_a_revision_that_is_not_scored_says_so(cli, clock):
    asked = "--series", "P", "--kind", "general", "--question", "Parcel", "--date", "2026-04-01"
    assert "opening" not in cli("add", "60", *asked).stdout
    assert "opening" not in cli("add", "65", *asked).stdout
    clock.advance(hours=3)
    assert "opening forecast stays scored" in cli("add", "90", *asked).stdout
    assert "opening" not in cli("add", "70", *asked, "--vouch").stdout


def test_a_bet_without_a_match_is_open_again_once_it_is_put_off(cli, journal):
    series = match_series(journal)
    log = "Date,Event,Selection,Odds,Stake,Profit\n2026-03-01,Ayr - Bury,Ayr,2.5,10,-10"
    bring_in(journal, log, "League")
    assert cli.report("League")["bets"]["Me"]["profit"] == -10
    betting.save(journal, series, replace(journal.bets(series)[0], day=date(2026, 4, 20)), "")
    assert cli.report("League")["bets"]["Me"]["open"] == 1


def test_a_bookmaker_cannot_take_a_members_name(journal):
    series = match_series(journal)
    match = series.question_on(TODAY + timedelta(4), home="Ayr", away="Bury")
    odds = imported("Book", (0.4, 0.3, 0.3), (2.4, 3.2, 3.2))
    store(journal, series, [Entry(match, (odds,))], {"Book": Role.BOOKMAKER})
    secretary.start_club(journal, series, "Club", "Sam")
    with journal.action("asking to join") as writer:
        writer.put_seat(series, Seat(name="Bob", key=b"k" * 32))
    secretary.admit(journal, series.id, b"k" * 32)
    with pytest.raises(InputError, match="person"):
        setting_up.edit_forecaster(journal, "Book", "Bob", Role.BOOKMAKER)


def test_a_remark_on_two_thresholds_does_not_give_a_tip_away(cli, journal, tmp_path):
    path = tmp_path / "rain.csv"
    path.write_text("date,rain mm\n2026-03-01,0\n2026-03-02,6\n")
    cli("import", path, "--series", "Rain", "--kind", "rain", "--station", "G")
    ten = "--series", "Ten", "--kind", "daily", "--element", "rain", "--at-least", "10"
    cli("import", path, *ten, "--station", "G")
    secretary.start_club(journal, journal.series_named("Rain"), "Club", "Sam")
    for name, is_told in (("Ann", False), ("Me", True)):
        whose = "--forecaster", name, "--date", "2026-03-11"
        cli("add", "23", "--series", "Rain", *whose)
        assert ("23%" in cli("add", "90", "--series", "Ten", *whose).stdout) == is_told


@pytest.mark.parametrize(("name", "count"), [("Me", 1), ("Book", 0)])
def test_the_tray_and_the_calendar_remind_of_the_same_results(journal, clock, name, count):
    series = match_series(journal)
    match = series.question_on(TODAY, time(15), home="A", away="B")
    say(journal, series, match, 0.5, 0.3, 0.2, forecaster=name)
    assert len(Agenda(journal, clock()).awaited()) == count
    clock.set("2026-03-10 18:00")
    assert len(reminders(Agenda(journal, clock()))) == count


def test_advice_names_a_newcomer_and_refuses_a_side_against_itself(journal):
    series, dice = match_series(journal), np.random.default_rng(0)
    played = [
        Entry(
            series.question_on(TODAY - timedelta(130 - at), home=home, away=away),
            resolution=Resolution(FinalScore(tuple(dice.poisson((1.5, 1)).tolist()))),
        )
        for at in range(120)
        for home, away in [dice.choice(list("ABCDEF"), 2, replace=False).tolist()]
    ]
    match = series.question_on(TODAY + timedelta(2), home="Promoted", away="A")
    card = Scorecard(store(journal, series, [*played, Entry(match)]), "Me")

    def advice(home):
        asked = replace(match, home=home)
        return advice_on(card, Agenda(journal, journal.now()), asked, (1, 0)).texts[0]

    assert "Promoted counts as a newcomer" in advice("Promoted")
    assert "newcomer" not in advice("B")
    assert advice("A") == "A side cannot play itself."


def test_a_base_rate_is_not_promised_where_none_will_come(cli, journal):
    series = general_series(journal)
    asked = (
        series.question_on(TODAY - timedelta(at + 2), title=f"Day {at}", outcomes=("up", "down"))
        for at in range(40)
    )
    said = (Entry(each, (imported("Me", (0.6, 0.4)),), Resolution(Stated(0))) for each in asked)
    store(journal, series, list(said))
    report = cli("report", "--series", "Personal").stdout
    assert "only equal chances" in report
    assert "shown once" not in report


def test_a_series_that_takes_no_tips_has_no_ballot(cli):
    cli("add", "5", "--series", "N", "--kind", "number", "--unit", "km")
    assert "takes no tips" in cli("text", "ballot", "--series", "N", ok=False).stderr


def test_a_typed_total_leaves_a_day_open_that_has_a_reading_of_its_own(journal):
    series, day = garden(journal)["Rain"], date(2026, 3, 5)
    bring_in(journal, "date,rain (mm)\n2026-03-05,0\n2026-03-01,3.2", "Rain")
    outcomes.reopen(journal, [(series, series.question_on(day))])
    measure(journal, series, day - timedelta(2), day, 12)
    assert series.outcome_of(journal.entry_on(series, day)) == OPEN


def test_a_played_match_cannot_be_edited_to_a_day_to_come(journal):
    series = match_series(journal)
    match = series.question_on(date(2026, 3, 7), home="Ayr", away="Bury")
    settle(journal, series, match, goals=(2, 0))
    with pytest.raises(InputError, match="Postpone"):
        actions.save_questions(journal, series, [series.put_off(match, date(2026, 3, 28))])
    actions.save_questions(journal, series, [series.put_off(match, date(2026, 3, 8))])
    assert series.outcome_of(journal.entries(series)[0]) == 0


@pytest.mark.parametrize("words", ["Bills at Jets Jets", "Bills At Jets Jets", "Jets moneyline"])
def test_a_bet_finds_its_match_however_it_is_worded(cli, journal, words):
    legs = "2026-03-12,Bills,Jets\n" * ("Bills" in words) + "2026-03-26,Jets,Bills"
    bring_in(journal, f"Date,Home,Away\n{legs}", "League")
    cli("bet", f"{words} @ 2.0 10", "--series", "League")
    [bet] = journal.bets(journal.series_named("League"))
    assert (bet.day, bet.wager) == (date(2026, 3, 26), "home")


def test_two_odds_are_no_chances_on_a_match_with_a_draw(cli, journal):
    match_series(journal)
    match = "--series", "League", "--question", "Ayr - Bury", "--date", "2026-03-14"
    assert "look like odds" in cli("add", "1.8", "2.1", *match, ok=False).stderr
    assert "96" in cli("add", "1.8%", "2.1%", *match).stdout


def test_a_loss_that_shows_as_one_is_one_in_words_too(cli, journal):
    series = general_series(journal)
    for outcome in (0, 1):  # 55% earns 0.0475 or loses 0.0525
        question = series.question_on(TODAY - timedelta(3), title=f"Question {outcome}")
        store(
            journal,
            series,
            [Entry(question, (imported("Me", (0.55, 0.45)),), Resolution(Stated(outcome)))],
        )
    [own] = [each for each in ClubTable(journal.arrays(series.id)).standings if each.rank]
    assert own.cells()["Points"] == "−0.01"
    assert "level with 50-50" not in cli("report", "--series", "Personal").stdout


def test_skill_waits_for_the_history_of_what_was_forecast(cli, journal):
    series = match_series(journal)
    played = [
        Entry(
            series.question_on(TODAY - timedelta(at + 3), home="A", away="B"),
            resolution=Resolution(Stated(at % 3)),
        )
        for at in range(40)
    ]
    cup = series.question_on(TODAY - timedelta(2), home="C", away="D", outcomes=("home", "away"))
    store(
        journal, series, [*played, Entry(cup, (imported("Me", (0.9, 0.1)),), Resolution(Stated(0)))]
    )
    assert "shown once" in cli("report", "--series", "League").stdout


def test_what_updating_gained_does_not_depend_on_which_forecast_is_chosen(journal):
    series = rain_series(journal)
    entries = [
        Entry(
            series.question_on(TODAY - timedelta(at + 2)),
            (imported("Me", (0.5, 0.5), lead=3), imported("Me", revised, lead=0)),
            Resolution(Stated(at % 2)),
        )
        for at in range(40)
        for revised in [(0.2, 0.8) if at % 2 else (0.8, 0.2)]
    ]
    data = store(journal, series, entries)
    cards = (Scorecard(data, "Me", Selection(choice=which)) for which in Which)
    assert len({aids.updating(card).sentence for card in cards}) == 1


def test_small_misses_are_not_reported_as_none(cli, journal):
    rows = [
        f"{TODAY - timedelta(at + 2)},{rate + 0.004:.4f},{rate:.4f}"
        for at in range(60)
        for rate in [1.085 + 0.001 * (at % 7)]
    ]
    bring_in(journal, "\n".join(["Date,Estimate,Actual", *rows]), kind=Kind.NUMBER)
    assert "misses by 0.004 on average" in cli("report", "--series", "S").stdout


@pytest.mark.parametrize("parts", [1, 5])
def test_a_split_stake_is_one_toss_of_the_coin(cli, journal, parts):
    rows = [f"2026-03-01,Ayr - Bury,Ayr,2.0,{60 // parts},won,Book {at}" for at in range(parts)]
    bring_in(journal, "\n".join(["Date,Event,Selection,Odds,Stake,Result,Bookmaker", *rows]))
    assert "±98.70" in cli("report", "--series", "S", "--bets").stdout  # 1.645 times 60


def test_words_mean_the_series_usual_kind_of_a_match_that_is_held_both_ways(journal):
    series = match_series(journal, two_way=True)
    for named in (("home", "draw", "away"), ("home", "away")):
        match = series.question_on(TODAY + timedelta(3), home="Ayr", away="Bury", outcomes=named)
        actions.save_questions(journal, series, [match])
    take(journal, whatsapp(("03-03 07:00", "Anna", "Ayr - Bury 2:1")))
    assert [e.question.has_a_draw for e in journal.entries(series) if e.forecasts] == [False]


@pytest.mark.parametrize("tip", ["❌ 80%", "80% ✗"])
def test_a_cross_beside_a_chance_is_not_passed_over(journal, tip):
    series = general_series(journal)
    entry = Entry(series.question_on(TODAY + timedelta(4), title="The parcel arrives"))
    grid = pasted.for_a_grid(series, f"Anna: The parcel arrives {tip}", [entry], [], 0)
    assert (grid.tips, len(grid.unread)) == ({}, 1)


MADE_ON_THE_NINTH = "Date,Home,Away,P1,PX,P2,Made\n2026-03-{},Ayr,Bury,50%,30%,20%,2026-03-09"


def test_a_forecast_with_only_a_date_does_not_go_along_to_an_earlier_day(journal):
    series = match_series(journal)
    bring_in(journal, MADE_ON_THE_NINTH.format(14), "League")
    moved = series.put_off(journal.entries(series)[0].question, date(2026, 3, 7))
    with pytest.raises(actions.MakesLate):
        actions.save_questions(journal, series, [moved])
    actions.save_questions(journal, series, [moved], close=True)
    assert choice.scored_on(series, journal.entries(series)[0], "Me") is None


def test_nor_does_it_when_a_file_has_the_match_played_earlier(cli, journal, tmp_path):
    match_series(journal)
    bring_in(journal, MADE_ON_THE_NINTH.format("09"), "League")
    path = tmp_path / "results.csv"
    path.write_text("Date,Home,Away,Score\n2026-03-08,Ayr,Bury,2-0")
    assert "--postponed" in cli("import", path, "--series", "League", ok=False).stderr
    cli("import", path, "--series", "League", "--postponed")
    [entry] = journal.entries(journal.series_named("League"))
    assert is_late(entry, entry.forecasts[0])


def test_a_result_is_not_taken_for_outcomes_that_have_changed(journal):
    series = match_series(journal)
    match = series.question_on(date(2026, 3, 7), home="Ayr", away="Bury")
    for each in (match, replace(match, outcomes=("home", "away"))):
        actions.save_questions(journal, series, [each])
    with pytest.raises(InputError, match="changed"):
        settle(journal, series, match, 1)


@pytest.mark.parametrize(("tip", "count"), [("62.5%", 1), ("100%", 1), ("0.62", 0)])
def test_a_chats_single_chance_is_taken_or_listed(journal, tip, count):
    series = match_series(journal, two_way=True)
    entry = Entry(series.question_on(TODAY + timedelta(3), home="Ayr", away="Bury"))
    found = TipFinder(series, [entry]).tips_and_talk(Message("Anna", None, f"Ayr - Bury {tip}"))[0]
    assert [each.is_sure for each in found] == [bool(count)]


def test_a_member_is_no_german_weekday(journal):
    series = rain_series(journal)
    week = [Entry(series.question_on(TODAY + timedelta(at))) for at in range(1, 7)]
    assert not pasted.for_a_grid(series, "Sam: 70\nDon: 30", week, ["Me"], 0).tips


def test_a_report_at_a_lead_names_that_lead_and_a_result_the_opening_range(cli, clock):
    asked = "--series", "P", "--kind", "general", "--date", "2026-03-15", "--question"
    cli("add", "70", *asked, "Parcel")
    cli("add", "6-10", *asked, "Hours", "--unit", "hours")
    clock.advance(hours=3)
    cli("add", "11-15", *asked, "Hours")
    clock.advance(days=7)
    cli("resolve", "yes", "--series", "P", "--question", "Parcel")
    assert (
        "your opening range" in cli("resolve", "12", "--series", "P", "--question", "Hours").stdout
    )
    assert "made 5 days ahead" in cli("report", "--series", "P", "--lead", "5").stdout


def test_outcomes_in_other_capitals_are_the_same_question(cli, journal):
    asked = "add", "60", "--series", "P", "--kind", "general", "--question"
    cli(*asked, "Who wins", "--outcomes", "Ann,Bob", "--date", "2026-03-25")
    cli(*asked, "Who wins by 25 March", "--outcomes", "ann,bob")
    assert len(journal.entries(journal.series_named("P"))) == 1


def test_a_rounds_message_is_not_headed_by_a_rearranged_match(journal):
    series = match_series(journal)
    played = (
        (1, "A", "1"),
        (1, "B", "1"),
        (8, "C", "2"),
        (8, "D", "2"),
        (12, "E", "1"),
        (15, "F", "3"),
    )
    entries = [
        Entry(
            series.question_on(date(2026, 2, day), time(15), home=home, away="Z", round=name),
            (imported("Me", (0.5, 0.3, 0.2)),),
            Resolution(Stated(0)),
        )
        for day, home, name in played
    ]
    assert "Round 3" in round_result.as_text(store(journal, series, entries))


def test_an_unchanged_file_adds_nothing_after_its_match_has_moved_earlier(journal):
    series = match_series(journal)
    bring_in(journal, MADE_ON_THE_NINTH.format(15), "League")
    moved = series.put_off(journal.entries(series)[0].question, date(2026, 3, 14))
    actions.save_questions(journal, series, [moved])
    assert not preview(journal, MADE_ON_THE_NINTH.format(15), "League").plan.forecasts


def test_a_new_member_takes_over_a_former_name_before_their_first_tip(journal):
    series = match_series(journal)
    secretary.start_club(journal, series, "Club", "Sam")
    row = "Date,Home,Away,Name,P1,PX,P2\n2026-03-14,Ayr,Bury,Bob,{}"
    bring_in(journal, row.format("60%,20%,20%"), "League")
    setting_up.edit_forecaster(journal, "Bob", "Robert", Role.PERSON)
    with journal.action("asking to join") as writer:
        writer.put_seat(series, Seat(name="Bob", key=b"k" * 32))
    secretary.admit(journal, series.id, b"k" * 32)
    bring_in(journal, row.format("10%,10%,80%"), "League")
    assert facts(journal, "League")[0][2] == [("Bob", 0.1, 0.1), ("Robert", 0.6, 0.2)]


def test_a_bet_keeps_its_day_while_its_match_has_none(cli, journal):
    bring_in(journal, "Date,Home,Away\n2026-03-14,Northby,Eastwick", "League")
    series = journal.series_named("League")
    cli("bet", "Northby 2-1 Eastwick @ 8 10", "--series", "League")
    actions.postpone(
        journal, [(series, series.put_off(journal.entries(series)[0].question, NO_DATE))]
    )
    undated = journal.entries(series)[0].question
    actions.save_questions(journal, series, [replace(undated, outcomes=("home", "away"))])
    [bet] = journal.bets(series)
    assert (bet.day, bet.match_id) == (date(2026, 3, 14), undated.id)


@pytest.mark.parametrize("tipster", ["Book", "Me"])
def test_a_cup_tie_in_between_leaves_the_round_whole(journal, tipster):
    series = match_series(journal)

    def played(day, hour, home, name, competition="League", by="Me"):
        details = {"home": home, "away": "Z", "round": name, "competition": competition}
        question = series.question_on(date(2026, 2, day), time(hour), **details)
        return Entry(question, (imported(by, (0.5, 0.3, 0.2)),), Resolution(Stated(0)))

    league = played(7, 15, "A", "1"), played(14, 15, "B", "2"), played(15, 15, "C", "2")
    cup = played(14, 18, "D", "1", "Cup", tipster)
    data = store(journal, series, [*league, cup], {"Book": Role.BOOKMAKER})
    assert "B – Z" in round_result.as_text(data)
    assert ("Cup" in TableOffers.of(ClubTable(data)).competitions) == (tipster == "Me")


def test_one_forecast_has_no_skill_to_show(journal):
    series = rain_series(journal)
    history = [
        Entry(series.question_on(TODAY - timedelta(at + 3)), resolution=Resolution(Stated(at % 2)))
        for at in range(60)
    ]
    data = store(journal, series, [*history, *rain_entries(series, [0.1], [1])])
    assert sentences.headlines(Scorecard(data, "Me"))[2].value == "–"


@pytest.mark.parametrize("score", ["2-1", "2–1", "2 - 1", "2 : 1", "2 :  1"])
def test_a_scores_figure_is_no_part_of_a_name(journal, score):
    series = match_series(journal)
    entry = Entry(series.question_on(TODAY + timedelta(3), home="Bayern", away="1. FC Köln"))
    grid = pasted.for_a_grid(series, f"Anna 2 :\nBayern {score} Köln", [entry], [], 0)
    assert grid.tips == {("Anna 2", 0): "2:1"}


def test_a_one_among_fractions_is_in_doubt():
    assert typed.read_otherwise_alone(["0.2", "1", "0", "0.9"]) == {"1"}
    assert not typed.read_otherwise_alone(["20", "1", "0", "90"])


def test_a_reading_that_is_set_aside_and_removed_makes_no_forecast_late(journal):
    series = garden(journal)["Rain"]
    chosen = [(series, series.question_on(TODAY))]
    measure(journal, series, TODAY, TODAY, 3)
    outcomes.reopen(journal, chosen)
    outcomes.remove_readings(journal, chosen)
    entry = say(journal, series, TODAY, 0.4)
    assert not is_late(entry, entry.forecasts[0])


def test_a_bookmaker_races_only_on_what_the_members_tipped(journal):
    series = match_series(journal)
    entries = [
        Entry(
            series.question_on(TODAY - timedelta(at + 2), home=f"A{at}", away="Z"),
            tuple(imported(name, (0.5, 0.3, 0.2)) for name in ("Book", "Me")[: 2 if at < 2 else 1]),
            Resolution(Stated(0)),
        )
        for at in range(10)
    ]
    table = ClubTable(store(journal, series, entries, {"Book": Role.BOOKMAKER}))
    assert len(table.records["Book"]) == 2


def test_the_commonest_tag_is_found_among_many(journal):
    series = general_series(journal)
    tags = [*(f"a{at:03}" for at in range(200)), *["work"] * 3]
    entries = [
        Entry(
            series.question_on(TODAY - timedelta(2), title=f"Thing {at}", tags=(tag,)),
            (imported("Me", (0.6, 0.4)),),
            Resolution(Stated(0)),
        )
        for at, tag in enumerate(tags)
    ]
    assert list(Scorecard(store(journal, series, entries), "Me").record.by_commonest_tags(1)) == [
        "work"
    ]


def test_a_chat_is_not_read_in_another_zone_than_is_stated(cli, journal, tmp_path):
    bring_in(journal, "Date,Home,Away\n2026-03-14,Ayr,Bury", "League", zone="UTC")
    path = tmp_path / "chat.txt"
    path.write_text(whatsapp(("03-03 07:00", "Anna", "Ayr 2:1")))
    refusal = cli("import", path, "--series", "League", "--zone", "America/New_York", ok=False)
    assert "keeps its days in UTC" in refusal.stderr


def test_a_revision_gives_its_question_its_tag(cli, journal):
    asked = "--series", "P", "--kind", "general", "--question", "Parcel", "--date", "2026-04-01"
    cli("add", "60", *asked, "--tag", "home")
    cli("add", "70", *asked, "--tag", "post")
    assert journal.entries(journal.series_named("P"))[0].question.tags == ("home", "post")
