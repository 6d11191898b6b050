"""Rules that are reached by two ways, which must agree."""

from datetime import date, time

import pytest
from msgspec.structs import replace

from forecastdesk.exchange.portable import GeneralRules
from forecastdesk.exchange.uses import Use
from forecastdesk.journal import actions, betting, forecasting, schema
from forecastdesk.model.errors import InputError
from forecastdesk.model.kinds import Kind, new_series
from forecastdesk.model.moments import DAY, NO_DATE, day_number
from forecastdesk.model.records import A_DATE
from forecastdesk.model.results import VOID
from forecastdesk.review import listing
from forecastdesk.review.agenda import Agenda
from forecastdesk.review.figure import Band
from forecastdesk.review.figures import live
from forecastdesk.review.reminders import reminders
from forecastdesk.review.routine import Routine
from forecastdesk.review.scorecard import Scorecard
from forecastdesk.text import describe, estimates, tips
from forecastdesk.workflows.club import announcements, secretary
from forecastdesk.workflows.club.chat import State
from tests import chats
from tests.support import (
    TODAY,
    Cli,
    add_series,
    answer,
    bring_in,
    facts,
    general_series,
    match_series,
    preview,
    say,
    settle,
    utc,
)


@pytest.fixture
def league(journal):
    return bring_in(journal, chats.LEAGUE, "League").series


@pytest.fixture
def club(journal, league):
    secretary.start_club(journal, league, "Last Orders football", "Sam")
    return journal.series(league.id)


def spans(journal):
    entries = journal.entries(journal.series_named("S"))
    return {each.reading.span for each in entries if each.reading and each.reading.amount.value}


@pytest.mark.parametrize("step", [1, -1])
def test_a_column_of_days_goes_by_the_dates_in_any_order(journal, step):
    rows = ["2025-08-13,0,1", "2025-08-16,12,3", "2025-08-17,0,1"][::step]
    bring_in(journal, "\n".join(["Date,Rain (mm),Days", *rows]))
    assert spans(journal) == {3}


@pytest.mark.parametrize("before", ["2025-08-15,0,1", "2025-08-01,4,"])
def test_days_that_may_count_something_else_are_asked_about(journal, before):
    answer(journal, f"Date,Rain (mm),Days\n{before}\n2025-08-16,12,2", "No")
    assert spans(journal) == {1}


def test_a_due_year_of_two_figures_lies_ahead_and_a_gauges_behind(journal):
    bring_in(journal, "Prediction,Due,Probability\nFusion sells power,31/12/45,30%")
    bring_in(journal, "Date,Rain (mm)\n31/12/45,3", "R")
    assert [facts(journal, name)[0][0] for name in "SR"] == ["2045-12-31", "1945-12-31"]


def test_a_month_may_be_cut_short_with_a_dot(journal):
    bring_in(journal, "Year,Month,Day,Rain (mm)\n2025,Jan.,3,4")
    assert facts(journal)[0][0] == "2025-01-03"


@pytest.mark.parametrize(
    "text",
    ["17 März 2027", "17-03-2027", "2027/03/17", "17 March next year", "17 Mars 27", "17/3/27"],
)
def test_a_date_is_estimated_as_a_field_takes_it(journal, text):
    question = general_series(journal).question_on(TODAY, outcomes=A_DATE)
    assert estimates.read(text, question, TODAY).middle == day_number(date(2027, 3, 17))


def test_a_daily_date_counts_from_today(journal):
    series = new_series(Kind.NUMBER, "Release", "UTC")
    series = replace(series, answer=replace(series.answer, outcomes=A_DATE))
    said = Routine(series, journal.now(), {}).read(TODAY, "20 December")
    assert said.last_day == date(2026, 12, 20)


@pytest.mark.parametrize(("odds", "stake", "won"), [("1,33", 30, "10,00"), ("150", 10, "15")])
def test_winnings_are_known_as_net_at_any_odds(journal, odds, stake, won):
    lost = "-200" if odds == "150" else "2,00"
    rows = [f"2026-01-01;A;a;{odds};{stake};{won}", f"2026-01-02;B;b;{lost};10;0"]
    plan = answer(journal, "\n".join(["Datum;Spiel;Tipp;Quote;Einsatz;Gewinn", *rows]), "lost")
    assert list(journal.ledger(plan.series.id, journal.now()).settlement) == ["won", "lost"]


def test_a_teams_other_spelling_finds_its_match_when_it_is_typed(journal, league, clock):
    with journal.action("a nickname") as writer:
        writer.put_series(league := league.with_aids(aliases={"fc bayern": "Bayern Munich"}))
    words = "--question", "FC Bayern - Bochum", "--date", "2026-03-13"
    Cli(journal.path, clock)("add", 50, 30, 20, "--series", "League", *words)
    assert len(facts(journal, "League")) == 9
    typed = league.question_on(date(2026, 3, 13), home="FC Bayern", away="Bochum")
    with pytest.raises(InputError, match="already"):
        forecasting.add_question(journal, league, typed, None)


def tips_in(journal, text, sender="Jo Miller", stamp="03-13 07:00"):
    journal.clock.set("2026-03-13 08:00")
    found = chats.read(journal, chats.whatsapp((stamp, sender, text)))
    return chats.rows(found, State.SURE)


def test_a_score_behind_each_side_whose_name_ends_in_a_figure(journal, club):
    assert tips_in(journal, "Schalke 04 3, Mainz 0") == [("Jo Miller", "Schalke 04", "3:0")]


@pytest.mark.parametrize(
    ("heading", "counts"),
    [("Last week", False), ("My brother's tips", False), ("Jo's tips", True), ("League", True)],
)
def test_only_whole_names_make_a_heading_ones_own(journal, club, heading, counts):
    assert bool(tips_in(journal, f"{heading}\nKöln - Stuttgart 2:1")) == counts


def test_a_phone_that_begins_its_day_at_24(journal, club):
    journal.clock.set("2026-03-13 08:00")
    found = chats.read(journal, "13/03/2026, 24:05 - Jo: Köln - Stuttgart 2:1\n")
    assert [row.tip.message.sent for row in found.rows] == [utc("2026-03-13 00:05")]


def test_a_tip_is_read_as_it_is_shown(journal, league):
    match = journal.entries(league)[0].question
    said = tips.read_tip("60 25 15 2:1", match, 0.6)
    assert tips.read_tip(describe.belief(said, match), match, 0.6) == said


def test_a_match_that_was_added_anew_is_still_on_its_ballot(journal, club):
    announcements.NextRound(journal, club).ballot()
    first = journal.entries(club)[0].question
    with journal.action("deleting") as writer:
        writer.remove(schema.questions, [first.id])
    again = replace(first, id=first.id + 10**6)
    actions.save_questions(journal, club, [again])
    with pytest.raises(InputError, match="other side"):
        actions.save_questions(journal, club, [replace(again, home=first.away, away=first.home)])


def test_sorting_gives_no_hidden_tip_away(journal, club):
    for entry, home in zip(journal.entries(club), (0.5, 0.7, 0.1), strict=False):
        say(journal, club, entry.question, home, 0.2, 0.8 - home, forecaster="Ann")
    query = listing.Query(sort_by=listing.FORECAST, descending=False)
    assert list(listing.Listing(journal.arrays(club.id), query, journal.now()).rows[:3]) == [
        0,
        1,
        2,
    ]


def test_a_late_match_is_recalled_in_the_morning_by_calendar_and_tray(journal, league):
    match = league.question_on(TODAY, time(20, 45), home="A", away="B")
    entry = say(journal, league, match, 0.5, 0.3, 0.2)
    morning = league.schedule.reminder_for(league.due_from(entry), league.setting).moment
    assert morning == utc("2026-03-11 08:00")
    assert not reminders(Agenda(journal, utc("2026-03-11 07:59")))
    assert list(reminders(Agenda(journal, morning)).values()) == ["What happened? A – B"]


def test_the_range_of_chance_ends_with_the_questions_that_are_judged(journal, clock):
    series = general_series(journal)
    for day in (TODAY, TODAY + 90 * DAY):
        entry = say(journal, series, series.question_on(day, title=f"By {day}"), 0.3)
        settle(journal, series, entry.question, 0)
    assert not journal.arrays(series.id).is_judged.any()  # a no would not be known by now
    clock.advance(days=1)
    figure = live.determination(Scorecard(journal.arrays(series.id), "Me"))
    [band] = [e for e in figure.layers if isinstance(e, Band) and e.label == "range of chance"]
    assert band.x[-1] == day_number(TODAY)


def test_a_habits_sheet_that_notes_the_rain_is_asked_about(journal):
    sheet = "Date,Chance,Went for a run,Rain mm\n2026-03-01,70,yes,0\n2026-03-02,30,no,4"
    answer(journal, sheet, "weather", "Rain")
    assert [row[3] for row in facts(journal, "Rain")] == ["dry", "rain"]
    answer(journal, sheet, "run", kind=Kind.DAILY)
    assert [row[3] for row in facts(journal)] == ["yes", "no"]


@pytest.mark.parametrize("line", ["Bayern 2, VfL Bochum 0", "Köln 2, Stuttgart only 0"])
def test_half_of_a_score_is_no_sure_pick(journal, club, line):
    assert tips_in(journal, line) == []


@pytest.mark.parametrize(("others", "counts"), [("Ben", True), ("Jo", False)])
def test_ones_first_name_is_ones_own_unless_someone_goes_by_it(journal, club, others, counts):
    journal.clock.set("2026-03-13 08:00")
    said = (
        ("03-13 06:00", others, "Hello"),
        ("03-13 07:00", "Jo Miller", "Jo: Köln - Stuttgart 2:1"),
    )
    assert bool(chats.rows(chats.read(journal, chats.whatsapp(*said)), State.SURE)) == counts


def test_home_is_the_home_side_in_whichever_order_they_are_named(journal, club):
    journal.clock.set("2026-03-13 08:00")
    found = chats.read(journal, chats.whatsapp(("03-13 07:00", "Jo", "Stuttgart - Köln home")))
    assert chats.rows(found, State.UNSURE) == [("Jo", "Köln", "1")]


def test_a_sender_cannot_be_given_a_former_name(journal, club):
    say(journal, club, journal.entries(club)[0].question, 0.5, 0.3, 0.2, forecaster="Anna")
    with journal.action("renaming") as writer:
        writer.put_series(club.with_aids(former_names={"anne": "Anna"}))
    journal.clock.set("2026-03-13 08:00")
    said = chats.whatsapp(("03-13 07:00", "Mum", "Köln - Stuttgart 2:1"))
    with pytest.raises(InputError, match="is now called “Anna”"):
        chats.read(journal, said, who={"mum": "Anne"})


def test_a_long_chat_is_backed_up_for(journal, club):
    journal.clock.set("2026-03-13 08:00")
    said = (("03-13 07:00", f"Member {at}", "Köln - Stuttgart 2:1") for at in range(100))
    chats.take(journal, chats.whatsapp(*said))
    assert [each.occasion for each in journal.backups.all()] == ["before-change"]


@pytest.mark.parametrize("place", [0, 2])
def test_a_row_without_a_kickoff_goes_to_neither_of_two_meetings(journal, place):
    rows = ["12:00,League,Bo", "18:00,Cup,Bo"]
    rows.insert(place, ",Cup,Ann" if place else ",,Ann")
    lines = (f"2026-03-14,Northby,Eastwick,{row},2:1" for row in rows)
    found = preview(journal, "\n".join(["Date,Home,Away,Time,Competition,Name,Tip", *lines]))
    assert "needs its kick-off" in str(found.problem)


def test_a_two_way_forecast_finds_the_two_way_question(journal, league):
    match = journal.entries(league)[0].question
    two_way = replace(match, id=match.id + 10**6, outcomes=("home", "away"))
    actions.save_questions(journal, league, [two_way])
    row = "2026-03-13,20:30,Bayern Munich,Bochum,60,40"
    bring_in(journal, f"Date,Time,Home,Away,Home %,Away %\n{row}", "League")
    assert journal.entry(league, two_way).forecasts


def test_another_kickoff_does_not_revise_the_stored_match(journal, league, clock):
    words = "--question", "Köln - Stuttgart", "--date", "2026-03-14", "--time", "20:00"
    refused = Cli(journal.path, clock)("add", 50, 30, 20, "--series", "League", *words, ok=False)
    assert "starts at 15:30" in refused.stderr


def test_the_list_marks_a_late_revision(journal, clock):
    series = general_series(journal)
    question = say(journal, series, series.question_on(TODAY, title="It comes"), 0.6).question
    clock.advance(days=1)
    entry = say(journal, series, question, 0.9)
    listed = listing.Listing(journal.arrays(series.id), listing.Query(), journal.now())
    assert listed.texts(0, entry)[2] == "60% → 90% (late)"


def test_a_bare_list_of_times_is_no_sure_tip(journal):
    series = add_series(journal, GeneralRules(), "League")
    days = [series.question_on(date(2026, 3, 14), title=title) for title in ("Parcel", "Boiler")]
    actions.save_questions(journal, series, days)
    assert len(tips_in(journal, "30\n25")) == 2
    assert tips_in(journal, "9.30\n12/25") == []


@pytest.mark.parametrize("words", ["Stuttgart - Köln 1", "Stuttgart at Köln 2:1"])
def test_a_bet_in_an_order_with_the_away_side_first_is_asked_about(journal, league, words):
    matches = journal.matches_for_bets(league, TODAY)
    with pytest.raises(InputError, match="Stuttgart play away"):
        betting.understood(league, matches, f"{words} @ 2 10", "", journal)


def test_the_profit_of_a_short_price_is_a_whole_win(journal):
    plan = bring_in(journal, "Date,Selection,Odds,Stake,Profit\n2026-01-01,a,1.01,10,0.10")
    assert list(journal.ledger(plan.series.id, journal.now()).settlement) == ["won"]


def test_a_relatives_line_under_a_members_name_is_unsure(journal, club):
    assert tips_in(journal, "Anna: Köln - Stuttgart 2:1", "Anna's Dad") == []


@pytest.mark.parametrize(
    ("heading", "counts"),
    [("Pokal", False), ("DFB Pokal\nViertelfinale", False), ("Bundesliga", True)],
)
def test_a_tip_under_another_competition_is_unsure(journal, heading, counts):
    rows = "2026-03-14,Bundesliga,Köln,Stuttgart\n2026-03-17,DFB Pokal,Köln,Stuttgart"
    bring_in(journal, f"Date,Competition,Home,Away\n{rows}", "League")
    assert bool(tips_in(journal, f"{heading}\nKöln - Stuttgart 2:1")) == counts


def test_a_fatebook_date_is_read_as_any_tables(journal):
    head = "Question title,Forecast created by,Forecast (scale = 0-1),Forecast created at"
    head += ",Question created at,Question resolve by"
    row = "Parcel,Al,0.7,2026-03-01,2026-03-01,2026-03-14T00:00:00Z"
    plan = bring_in(journal, f"{head}\n{row}", zone="America/New_York")
    [entry] = journal.entries(plan.series)
    assert (entry.question.day, entry.forecasts[0].lead) == (date(2026, 3, 14), 13)


def test_a_search_of_spaces_exports_the_history_too(journal):
    series = bring_in(journal, "Date,Chance,Rain (mm)\n2026-03-01,,2\n2026-03-02,40,0").series
    listed = listing.Listing(journal.arrays(series.id), listing.Query(" "), journal.now())
    assert (len(listed), len(listed.to_export([0]))) == (1, 2)


def test_resolved_is_no_outcome_beside_an_empty_column_for_those(journal):
    bring_in(journal, "Prediction,Due,Probability,Outcome,Resolved\nIt comes,2026-06-01,70%,,no")
    assert facts(journal)[0][3] == "open"


def test_at_least_settles_which_chance_is_read(journal):
    sheet = "Date,Chance >1mm,Chance >5mm,Rain (mm)\n2026-03-01,60,20,3"
    bring_in(journal, sheet, at_least=5)
    assert facts(journal)[0][2:] == ([("Me", 0.2)], "dry")


def test_a_unit_in_two_spellings_is_one_question_in_a_file(journal):
    rows = "Paint,2026-06-01,Al,8,hours,7\nPaint,2026-06-01,Bo,9,h,7"
    plan = bring_in(journal, f"Question,Due,Name,Estimate,Outcomes,Actual\n{rows}")
    assert [len(entry.forecasts) for entry in journal.entries(plan.series)] == [2]


def test_tips_for_a_member_whose_name_holds_the_senders_are_unsure(journal, club):
    journal.clock.set("2026-03-13 08:00")
    said = (
        ("03-13 06:00", "Paula", "Hi"),
        ("03-13 07:00", "Paul", "Von Paula\nKöln - Stuttgart 2:1"),
    )
    assert not chats.rows(chats.read(journal, chats.whatsapp(*said)), State.SURE)


def test_any_bet_that_a_void_match_voided_is_settled_by_it(journal, league):
    log = "Date,Match,Market,Selection,Odds,Stake\n2026-03-14,Köln - Stuttgart,Corners,Over 9.5,2,1"
    bring_in(journal, log, "League")
    match = next(e.question for e in journal.entries(league) if e.question.home == "Köln")
    settle(journal, league, match, VOID)
    assert list(journal.ledger(league.id, journal.now()).is_by_goals) == [True]


def test_a_calendar_dates_a_match_that_was_postponed_without_one(journal):
    def fixture(day):
        return f"id,date,time,home,away\nm1,{day},15:00,A,B"

    series = bring_in(journal, fixture("2026-03-14"), map=((Use.ID, "id"),)).series
    match = journal.entries(series)[0].question
    with journal.action("postponing") as writer:
        writer.put_questions(series, [series.moved(match, NO_DATE, None)])
    days = []
    for day in ("2026-03-14", "2026-04-02"):
        bring_in(journal, fixture(day), map=((Use.ID, "id"),))
        days.append(journal.entries(series)[0].question.day)
    assert days == [NO_DATE, date(2026, 4, 2)]


def test_a_unit_may_stand_behind_each_number(journal):
    rows = "Paint,2026-03-01,6-10 hours,7 h\nWalk,2026-03-02,9 km,12 km"
    series = bring_in(journal, f"Question,Due,Estimate,Actual\n{rows}").series
    found = [
        (e.question.outcomes, e.forecasts[0].belief.middle, e.result.value)
        for e in journal.entries(series)
    ]
    assert found == [(("hours",), 8, 7), (("km",), 9, 12)]


def test_no_counter_holds_each_amount_to_a_days_limit(journal):
    sheet = "Date,Yearly rain (mm)\n2026-03-01,2\n2026-03-02,9002\n2026-03-03,0"
    assert "between 0 and" in str(preview(journal, sheet, counter=False).problem)


def test_a_bare_cutoff_is_the_series_own_day_beside_times_in_utc(journal):
    sheet = "Date (UTC),Question,Chance,Cut-off\n2026-03-05,It comes,70,2026-03-04"
    series = bring_in(journal, sheet, zone="America/Los_Angeles").series
    assert journal.entries(series)[0].question.cutoff.date() == date(2026, 3, 5)


def test_0_is_a_draw_in_a_row_of_picks(journal, club):
    assert [tip for *_, tip in tips_in(journal, "1 0 2")] == ["1", "X", "2"]


def test_a_prediction_is_not_added_twice(journal):
    series = general_series(journal)
    forecasting.add_question(journal, series, series.question_on(TODAY, title="It comes"), None)
    with pytest.raises(InputError, match="already"):
        forecasting.add_question(journal, series, series.question_on(TODAY, title="it comes"), None)


def test_a_ballot_without_draws_offers_none(journal):
    series = match_series(journal, two_way=True)
    actions.save_questions(journal, series, [series.question_on(TODAY + DAY, home="A", away="B")])
    assert "(1 or 2) or two chances" in announcements.NextRound(journal, series).ballot()
