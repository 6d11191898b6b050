"""The same thing means the same, whichever way it comes in."""

from datetime import date, timedelta

import pytest
from msgspec.structs import replace

from forecastdesk.exchange import cells, headings
from forecastdesk.exchange.portable import NumberRules, RainRules
from forecastdesk.exchange.uses import Use
from forecastdesk.journal import actions, forecasting, outcomes, setting_up
from forecastdesk.model.amounts import Amount
from forecastdesk.model.answers import Pool
from forecastdesk.model.bets import Wager
from forecastdesk.model.deadlines import is_late
from forecastdesk.model.elements import Element, Measure
from forecastdesk.model.errors import InputError
from forecastdesk.model.kinds import Kind, on_station
from forecastdesk.model.moments import NO_DATE, from_day_number
from forecastdesk.model.records import (
    A_DATE,
    HOME_AWAY,
    HOME_DRAW_AWAY,
    YES_NO,
    Entry,
    Origin,
    Reading,
    Role,
)
from forecastdesk.model.results import Stated
from forecastdesk.model.units import Unit
from forecastdesk.reconcile import pasted
from forecastdesk.reconcile.ballots import under_way_or_next
from forecastdesk.reconcile.plan import Decisions
from forecastdesk.review import listing, threshold, usual
from forecastdesk.review.agenda import Agenda
from forecastdesk.review.match_advice import advice_on
from forecastdesk.review.routine import remark_on
from forecastdesk.review.scorecard import Scorecard
from forecastdesk.text import beliefs, bets, chat_lines, describe, estimates, tips, typed
from forecastdesk.text.one_line import read_line
from forecastdesk.workflows import import_choices, import_summary
from forecastdesk.workflows.club import secretary
from forecastdesk.workflows.club.chat import State
from tests import chats, stations
from tests.support import (
    TODAY,
    add_series,
    answer,
    bring_in,
    facts,
    general_series,
    match_series,
    measure,
    preview,
    rain_series,
    say,
    settle,
    store,
    utc,
)


@pytest.mark.parametrize(
    ("kind", "header", "row"),
    [
        (Kind.RAIN, "chance,outcome", "40,rain"),
        (Kind.DAILY, "chance,outcome", "40,yes"),
        (Kind.NUMBER, "estimate,actual", "4,5"),
    ],
)
def test_a_day_that_has_only_a_tag_keeps_it(journal, kind, header, row):
    bring_in(journal, f"date,{header},tags\n2026-03-01,{row},\n2026-03-02,,,away\n", kind=kind)
    entries = journal.entries(journal.series_named("S"))
    assert [entry.question.tags for entry in entries] == [(), ("away",)]


def test_adding_a_day_again_keeps_its_note_and_its_tags(journal):
    series = rain_series(journal)
    for tag, note in (("Home", "Fog at dawn"), ("home", "Gauge frozen"), ("cold", "fog at dawn")):
        day = series.question_on(TODAY, tags=(tag,), note=note)
        forecasting.add_question(journal, series, day, None)
    held = journal.entry_on(series, TODAY).question
    assert (held.tags, held.note) == (("Home", "cold"), "Fog at dawn\nGauge frozen")


def test_a_files_note_stands_under_the_one_that_is_there_and_only_once(journal):
    for note in ("Fog", "Fog lifted", "Fog lifted"):
        bring_in(journal, f"date,chance of rain,note\n2026-03-01,40,{note}\n", kind=Kind.RAIN)
    assert journal.entries(journal.series_named("S"))[0].question.note == "Fog\nFog lifted"


@pytest.mark.parametrize(
    ("element", "spelling", "stored"),
    [
        (Element.GUST, "knots", 18.52),
        (Element.GUST, "kph", 10),
        (Element.RAIN, "millimetres", 10),
        (Element.RAIN, "l/m2", 10),
        (Element.HIGH, "deg F", -12.222222),
    ],
)
def test_a_unit_is_spelt_alike_in_a_heading_and_after_a_number(element, spelling, stored):
    unit = headings.parse(f"{element} ({spelling})").unit
    assert Measure(element, unit).stored(10) == stored
    assert typed.amount(f"10 {spelling}", Measure.as_stored(element)).value == stored


def test_an_unknown_unit_is_no_amount():
    assert not typed.is_amount("10 buckets")
    with pytest.raises(InputError, match="is no amount of rain"):
        typed.amount("10 buckets", Measure(Element.RAIN, Unit.MM))


@pytest.mark.parametrize("score", ["2:1", "2-1", "2–1", "2—1", "2 : 1"])
def test_a_score_is_one_in_a_tip_a_cell_and_a_chat(journal, score):
    match = match_series(journal).question_on(TODAY, home="Northby", away="Eastwick")
    assert tips.read_tip(score, match, 0.55).exact_score == cells.goals(score) == (2, 1)
    assert chat_lines.is_bare(score)
    [listed] = chat_lines.bare_list([score], are_matches=True)
    assert typed.goals(listed) == (2, 1)


@pytest.mark.parametrize("mangled", ["2-Jan", "02. Feb", "Jan-02", "2 März"])
def test_a_score_that_a_spreadsheet_took_for_a_date_is_named(mangled):
    with pytest.raises(InputError, match="into a date"):
        cells.goals(mangled)


def test_right_says_nothing_of_a_tip_without_a_favourite(journal):
    rows = "date,question,tip,correct\n2026-03-01,It snows,50,right\n"
    as_a_tip = {"map": ((Use.TIP, "tip"), (Use.OUTCOME, "correct"))}
    assert "does not say what happened" in str(preview(journal, rows, **as_a_tip).problem)
    bring_in(journal, rows.replace("50", "30"), **as_a_tip)
    assert facts(journal) == [("2026-03-01", "It snows", [("Me", 0.3)], "no")]


@pytest.mark.parametrize(
    ("word", "wager"), [("", Wager.BOTH_SCORE), ("Y", Wager.BOTH_SCORE), ("N", Wager.NOT_BOTH)]
)
def test_both_to_score_takes_any_yes_or_no(word, wager):
    assert bets.backed("BTTS", word).wager is wager
    assert bets.backed("BTTS", "1H") is None


def test_a_day_three_weeks_off_can_be_tipped_in_the_grid_as_by_file(journal):
    tippable = journal.tippable(rain_series(journal), TODAY, journal.now())
    assert TODAY + timedelta(21) in [entry.question.day for entry in tippable]


def test_the_commands_outcomes_are_parted_by_commas_alone(cli, journal):
    asked = "--question", "Who wins", "--date", "2026-04-01", "--outcomes", "#1,Tom; Jerry"
    cli("add", "60", "40", "--series", "P", "--kind", "general", *asked)
    [entry] = journal.entries(journal.series_named("P"))
    assert entry.question.outcomes == ("#1", "Tom; Jerry")


@pytest.mark.parametrize("hour", ["18:00", "3:00", "12:15"])
def test_a_kickoff_in_a_chat_is_no_sure_tip(journal, hour):
    line = f"Bayern Munich - Bochum {hour}"
    bring_in(journal, chats.LEAGUE, "League")
    [row] = chats.read(journal, chats.telegram(("03-09 10:00", "Ann", line))).rows
    assert (row.state, row.tip.doubt) == (State.UNSURE, f"“{hour}” may be a time of day.")


@pytest.mark.parametrize(("word", "outcome"), [("ja", 0), ("Y", 0), ("wet", 0), ("no rain", 1)])
def test_a_word_names_the_same_outcome_as_a_tip_and_as_a_result(journal, word, outcome):
    day = rain_series(journal).question_on(TODAY)
    assert tips.read_tip(word, day, 0.6).favourite == cells.outcome(word, day) == outcome


def test_tips_of_only_one_and_nought_are_asked_about(journal):
    table = "date,question,tip,outcome\n2026-03-01,A,1,1\n2026-03-02,B,0,1\n"
    answer(journal, table, "Fractions")
    assert [said for _, _, said, _ in facts(journal)] == [[("Me", 1)], [("Me", 0)]]


def test_beside_a_confidence_they_are_picks_and_no_confidence_is_not_the_usual_one(journal):
    bring_in(journal, "date,question,pick,confidence\n2026-03-01,A,0,80%\n2026-03-02,B,1,0%\n")
    assert [said for _, _, said, _ in facts(journal)] == [[("Me", 0.2)], [("Me", 0)]]


@pytest.mark.parametrize(
    ("unit", "spelling"), [("km/h", "kph"), ("°C", "celsius"), ("°C", "°"), ("hours", "h")]
)
def test_an_estimate_takes_the_spellings_that_a_reading_does(journal, unit, spelling):
    question = general_series(journal).question_on(TODAY, outcomes=(unit,))
    assert estimates.read(f"20 {spelling}", question).middle == 20


def test_metres_are_not_millimetres(journal):
    with pytest.raises(InputError, match="without “m”"):
        estimates.read("2 m", general_series(journal).question_on(TODAY, outcomes=("mm",)))


@pytest.mark.parametrize(
    ("kind", "use"),
    [(Kind.DAILY, Use.PROBABILITY), (Kind.NUMBER, Use.ESTIMATE), (Kind.DAILY, Use.TIP)],
)
def test_columns_that_name_nobody_go_by_their_headings(journal, kind, use):
    roles = ((use, "Forecast"), (use, "Prediction"))
    plan = bring_in(journal, "date,Forecast,Prediction\n2026-03-01,40,60\n", kind=kind, map=roles)
    assert sorted(journal.names_in(plan.series)) == ["Forecast", "Prediction"]


@pytest.mark.parametrize("stake", ["10 kr", "10 SEK", "10 ₹", "10u", "€10", "10 eur"])
def test_a_bets_line_takes_any_stake_that_its_form_does(stake):
    line = bets.read_line(f"Northby @ 2.5 {stake} at Bookmaker A")
    assert (line.stake, line.currency, line.bookmaker) == (*bets.stake(stake), "Bookmaker A")
    assert line.stake == 1000


def test_bets_on_one_event_are_one_event_however_its_dash_is_written(journal):
    rows = "2026-03-01,Aston - Burn,Aston,2,1\n2026-03-01,aston – Burn,Over 2.5,2,1"
    series = bring_in(journal, f"Date,Match,Selection,Odds,Stake\n{rows}").series
    assert list(journal.ledger(series.id, journal.now()).event) == [0, 0]


def test_one_result_is_refused_for_questions_whose_outcomes_differ(journal):
    series = match_series(journal)
    store(
        journal,
        series,
        [
            Entry(series.question_on(TODAY, home=home, away="B", outcomes=names))
            for home, names in (("A", HOME_DRAW_AWAY), ("C", HOME_AWAY))
        ],
    )
    with pytest.raises(InputError, match="different outcomes"):
        outcomes.resolve(
            journal, [(series, e.question) for e in journal.entries(series)], Stated(1)
        )


@pytest.mark.parametrize(
    ("words", "count"), [("by Friday", 1), ("by next Friday", 2), ("by Friday next week", 2)]
)
def test_only_a_bare_friday_on_a_friday_revises_todays_question(cli, clock, journal, words, count):
    cli("add", "70", "--series", "P", "--kind", "general", "--question", "It arrives by Friday")
    clock.set("2026-03-13 09:00")
    cli("add", "95", "--series", "P", "--question", f"It arrives {words}")
    assert len(journal.entries(journal.series_named("P"))) == count


def test_a_date_that_is_given_outranks_the_friday_in_the_words(cli, clock, journal):
    asked = "--series", "P", "--question", "It arrives by Friday"
    cli("add", "70", "--kind", "general", *asked)
    clock.set("2026-03-13 09:00")
    cli("add", "95", *asked, "--date", "2026-03-20")
    assert len(journal.entries(journal.series_named("P"))) == 2


def test_a_day_with_only_a_tag_and_a_result_is_found_by_its_tag(journal):
    table = "date,outcome,tags\n2026-03-01,rain,storm\n2026-03-02,rain,\n"
    data = journal.arrays(bring_in(journal, table, kind=Kind.RAIN).series.id)
    assert list(listing.wanted(data, listing.Query("#storm"))) == [True, False]


def test_yes_and_no_count_for_the_base_rate_in_any_case(journal):
    series = general_series(journal)
    asked = [
        series.question_on(TODAY, title=names[0] + "?" * at, outcomes=names)
        for at, names in enumerate((YES_NO, ("Yes", "No")))
    ]
    actions.save_questions(journal, series, asked)
    assert len(usual.alike(journal.arrays(series.id))[YES_NO]) == 2


def test_a_models_amount_contradicts_no_mark(journal):
    series, day = rain_series(journal), TODAY - timedelta(2)
    modelled = Reading(day, day, Amount(1.0), Origin.MODEL)
    store(journal, series, [Entry(series.question_on(day), reading=modelled)])
    settle(journal, series, day, 0)
    assert "contradict" not in threshold.effect_of(journal.arrays(series.id), 2)


def test_pool_points_have_their_limits_outside_the_form_too(journal):
    with pytest.raises(InputError, match="between 0 and 99"):
        setting_up.save_series(journal, match_series(journal).with_answer(pool=Pool(150, -3, 2)))


def test_only_a_match_goes_without_a_date(journal):
    series = general_series(journal)
    question = series.question_on(TODAY, title="It arrives")
    say(journal, series, question, 0.7)
    with pytest.raises(InputError, match="needs a date"):
        actions.postpone(journal, [(series, series.put_off(question, NO_DATE))])


def test_the_scoreline_model_begins_with_the_next_match_and_not_a_forgotten_one(journal):
    days = (TODAY - timedelta(back) for back in range(200, 1, -1))
    played = [f"{day},T{at % 5},U{at % 7},{at % 3}:{at % 2}" for at, day in enumerate(days)]
    rows = ["date,home,away,score", "2025-08-01,T3,U3,", *played, f"{TODAY + timedelta(1)},T0,U1,"]
    card = Scorecard(journal.arrays(bring_in(journal, "\n".join(rows)).series.id), "Me")
    advice = advice_on(card, Agenda(journal, journal.now()), None, (1, 0))
    assert (advice.match.home, advice.match.away) == ("T0", "U1")


def test_no_rain_in_a_grid_is_a_tip_against_rain(journal):
    series = rain_series(journal)
    days = [Entry(series.question_on(TODAY + timedelta(4)))]
    assert pasted.for_a_grid(series, "Saturday no rain", days, ["Anna"], 0).tips == {
        ("Anna", 0): "dry"
    }
    assert pasted.for_a_grid(series, "Saturday not wet", days, ["Anna"], 0).unread


def test_dry_does_not_say_whether_it_stayed_dry(journal):
    question = general_series(journal).question_on(TODAY, title="The barbecue stays dry")
    with pytest.raises(InputError, match="must be yes, no or void"):
        cells.outcome("dry", question)


def in_the_grid(journal, text):
    series = bring_in(journal, chats.LEAGUE, "League").series
    return pasted.for_a_grid(series, text, journal.entries(series)[:3], ["Me"], 0)


@pytest.mark.parametrize("heading", ["Gameweek 5", "Matchweek 5", "MD5", "GW5"])
def test_a_rounds_name_is_no_member(journal, heading):
    assert in_the_grid(journal, f"Anna:\n{heading}:\nKöln - Stuttgart 2:1").tips == {
        ("Anna", 2): "2:1"
    }


def test_two_tips_on_one_match_are_unread_in_a_grid_as_in_a_chat(journal):
    grid = in_the_grid(journal, "Anna:\nKöln - Stuttgart 2:1\nKöln - Stuttgart 0:3")
    assert (grid.tips, len(grid.unread)) == ({}, 2)


def test_a_sender_who_is_given_the_secretarys_club_name_is_the_secretary(journal):
    series = bring_in(journal, chats.LEAGUE, "League").series
    secretary.start_club(journal, series, "The Club", "Sam")
    chat = chats.telegram(("03-09 10:00", "S.", "Köln - Stuttgart 2:1"))
    assert [row.member for row in chats.read(journal, chat, who={"id:userS.": "sam"}).rows] == [
        "Me"
    ]


def test_a_level_score_for_a_match_to_come_is_left_out_like_any_other(journal):
    series = match_series(journal)
    setting_up.save_series(journal, series.with_answer(outcomes=HOME_AWAY))
    bring_in(journal, "date,home,away,score\n2026-03-14,A,B,0:0", "League")
    assert journal.entries(series)[0].resolution is None


def test_a_total_over_two_days_ends_no_mark_whichever_way_it_comes(journal):
    bring_in(journal, "date,outcome\n2026-03-01,rain\n2026-03-02,rain", kind=Kind.RAIN)
    bring_in(journal, "date,amount (mm),span\n2026-03-02,0,2")
    assert [outcome for *_, outcome in facts(journal)] == ["rain", "rain"]


def test_an_amount_ends_the_mark_under_whichever_series_it_is_typed(journal):
    station, day = stations.garden(journal, ("Rain", "Rain amount")), TODAY - timedelta(2)
    settle(journal, station["Rain"], day, 1)
    stations.read(journal, station["Rain amount"], day, "5")
    assert stations.values(journal, "Rain") == {day.day: "rain"}


def test_a_daily_forecast_of_a_date_stays_on_its_day(cli, journal):
    cli("add", "20 to 24 March", "--series", "D", "--kind", "number", "--unit", "date")
    assert journal.entries(journal.series_named("D"))[0].question.day == TODAY


def test_a_preview_offers_whose_tips_they_are(journal):
    found = preview(journal, "Date,Home,Away,Tip\n2026-03-14,A,B,2:1")
    assert import_choices.options_for(found) >= {"forecaster"}


def test_the_summary_says_when_a_score_will_overrule_a_profit(journal):
    bring_in(journal, "date,home,away,score\n2026-03-01,Aston,Burn,0:1")
    found = preview(
        journal, "Date,Match,Selection,Odds,Stake,Profit\n2026-03-01,Aston - Burn,Aston,2.5,10,15"
    )
    assert "Left to their matches' scores: 1 bet." in import_summary.counts(found.plan)


def test_a_pick_reaches_the_grid_as_a_pick(journal):
    series = general_series(journal)
    for outcomes_, sides, text in (
        (("Red", "Green", "Blue"), {}, "Green"),
        (HOME_AWAY, {"home": "A", "away": "B"}, "2"),
    ):
        question = series.question_on(TODAY, outcomes=outcomes_, **sides)
        assert describe.as_tip(tips.read_tip(text, question, 0.55), question) == text


def test_a_file_does_not_end_the_tipping_on_a_day_that_nobody_has_tipped(journal):
    series = rain_series(journal, rules=RainRules())
    secretary.start_club(journal, series, "The Club", "Sam")
    plan = bring_in(journal, f"date,rain (mm)\n{TODAY - timedelta(1)},0\n{TODAY},7", "Rain")
    assert [each.last for each in plan.readings] == [TODAY - timedelta(1)]


def test_an_earlier_chat_tip_is_not_said_to_replace_a_later_one(journal, clock):
    series = bring_in(journal, chats.LEAGUE, "League").series
    say(journal, series, journal.entries(series)[2].question, 0.5, 0.3, 0.2, forecaster="Ann")
    found = chats.read(journal, chats.telegram(("03-09 10:00", "Ann", "Köln - Stuttgart 2:1")))
    assert [row.is_revision for row in found.rows] == [False]


def test_a_sender_with_a_rivals_name_is_a_person_of_their_own(journal):
    series = add_series(journal, RainRules(), "League").with_station(rivals=("Ben",))
    setting_up.save_series(journal, series)
    found = chats.read(journal, chats.telegram(("03-09 10:00", "Ben", "Saturday 40")))
    assert [row.member for row in found.rows] == ["Ben 2"]


def test_a_files_reading_meets_the_marks_of_all_the_stations_series(journal):
    station, day = stations.garden(journal), TODAY - timedelta(2)
    settle(journal, station["Heavy rain"], day, 1)
    table = f"date,rain (mm)\n{day},7"
    [clash] = import_summary.clashes(preview(journal, table, "Rain").plan)
    assert "Heavy rain: the journal has No, the file Yes, 7 mm" in clash
    bring_in(journal, table, "Rain", Decisions(overwrite=True))
    assert stations.values(journal, "Heavy rain") == {day.day: "yes"}


def test_a_station_asks_for_an_event_once(journal):
    station = stations.garden(journal)["Frost"].station
    again = on_station(station, "Ice", Element.LOW, 0.0, is_below=True)
    with pytest.raises(InputError, match="“Frost” asks that already"):
        setting_up.save_station(journal, station, [again])


def test_only_a_match_has_a_score(journal):
    series = general_series(journal)
    with pytest.raises(InputError, match="Only a match"):
        settle(journal, series, series.question_on(TODAY, title="It arrives"), goals=(2, 1))


def test_weekdays_in_another_order_than_the_ballots_say_which_day_a_tip_is_for(journal):
    series = rain_series(journal)
    days = [Entry(series.question_on(TODAY + timedelta(ahead))) for ahead in (4, 5)]
    grid = pasted.for_a_grid(series, "Sunday 60\nSaturday 10", days, ["Anna"], 0)
    assert grid.tips == {("Anna", 0): "10% 90%", ("Anna", 1): "60% 40%"}


@pytest.mark.parametrize(
    ("text", "tip"),
    [
        ("1 in 4", "25% 75%"),
        ("3 out of 10", "30% 70%"),
        ("30 to 43%", "36.5% 63.5%"),
        (".45", "45% 55%"),
    ],
)
def test_a_chance_among_words_is_read_as_in_a_field(journal, text, tip):
    series = general_series(journal)
    asked = [Entry(series.question_on(TODAY, title="The parcel arrives"))]
    assert pasted.for_a_grid(series, f"Anna: parcel {text}", asked, [], 0).tips == {
        ("Anna", 0): tip
    }


def test_a_row_of_forecasts_is_parted_between_them():
    cells_ = ["1 in 4", "3 out of 10", "8 mm", "about 8", "8 ± 2", "7 (6 to 10)", "-3", "40 %", "5"]
    assert beliefs.each_in(" ".join(cells_)) == cells_


@pytest.mark.parametrize(
    "text", ["1 April to 30 November", "1 April to 20 May", "1 March to 20 May"]
)
def test_a_date_without_a_year_is_the_same_on_the_line_and_in_its_field(journal, text):
    question = general_series(journal).question_on(date(2026, 11, 30), outcomes=A_DATE)
    said = estimates.read(text, question, TODAY)
    assert said == read_line(f"The roof is done {text}", utc("2026-03-10")).belief
    assert {from_day_number(each).year for each in said.limits} == {2026}


def test_a_date_that_has_not_come_is_no_result_in_a_file(journal):
    found = preview(journal, "due,question,estimate,actual\n2026-03-01,Done,2026-02-01,2030-01-01")
    assert "has not come yet" in str(found.problem)


def test_a_time_under_utc_is_on_the_series_day_in_any_table(journal):
    bring_in(
        journal, "Date (UTC),outcome\n2026-03-01 23:30,yes", kind=Kind.DAILY, zone="Europe/Berlin"
    )
    assert facts(journal)[0][0] == "2026-03-02"


def test_two_meetings_in_a_day_are_not_taken_for_one(journal):
    found = preview(journal, "date,time,home,away\n2026-03-01,13:00,A,B\n2026-03-01,19:00,A,B")
    assert "on the same day at another time" in str(found.problem)


def test_outcomes_with_forecasts_cannot_change_places(journal):
    series = general_series(journal)
    question = series.question_on(TODAY, title="Who wins", outcomes=("Anna", "Ben", "Neither"))
    say(journal, series, question, 0.7, 0.2, 0.1)
    actions.save_questions(journal, series, [replace(question, outcomes=("Anne", "Ben", "None"))])
    with pytest.raises(InputError, match="not reordered"):
        actions.save_questions(
            journal, series, [replace(question, outcomes=("Ben", "Anne", "None"))]
        )


def test_a_rival_is_renamed_in_any_spelling_and_is_never_the_owner(journal):
    series = stations.garden(journal, rivals=("met office",))["Rain"]
    say(journal, series, TODAY, 0.4, forecaster="Met Office")
    setting_up.edit_forecaster(journal, "Met Office", "UKMO", Role.SOURCE)
    assert journal.series(series.id).rivals == ("UKMO",)
    with pytest.raises(InputError, match="your own rival"):
        setting_up.save_series(journal, series.with_station(rivals=("me",)))


def test_one_figure_is_not_the_result_of_several_questions(journal):
    high = stations.garden(journal)["High"]
    days = [(high, high.question_on(TODAY - timedelta(back))) for back in (2, 3)]
    with pytest.raises(InputError, match="cannot be the result here"):
        outcomes.record_figure(journal, days, "12")


def test_a_day_that_is_open_for_a_gap_is_not_explained_as_a_total(journal):
    series, day = rain_series(journal), TODAY - timedelta(1)
    reading = Reading(day, day, Amount(0.1, is_lower_limit=True))
    assert "gap" in remark_on(series, [Entry(series.question_on(day), reading=reading)])


def test_a_match_put_off_for_months_is_no_round_of_its_own(journal):
    old = [f"2025-12-20,{home},{away},3" for home, away in ("AB", "CD")]
    rows = ["date,home,away,round", *old, "2026-03-11,E,F,3", "2026-03-14,A,C,13"]
    series = bring_in(journal, "\n".join(rows)).series
    ballots = Agenda(journal, journal.now()).rounds_to_tip(series)
    assert under_way_or_next(ballots, journal.now()).name == "Round 13"


def test_a_threshold_is_not_edited_into_another_series_event(journal):
    with pytest.raises(InputError, match="“Rain” asks that already"):
        setting_up.save_series(journal, stations.garden(journal)["Heavy rain"].with_threshold(0.2))


def test_a_total_can_be_corrected_in_the_amounts_row(journal):
    station = stations.garden(journal, ("Rain", "Rain amount"))
    measure(journal, station["Rain"], TODAY - timedelta(3), TODAY - timedelta(1), 12)
    assert 3 in Agenda(journal, journal.now()).routine(station["Rain amount"]).spans


def test_a_range_of_dates_that_has_just_passed_is_questioned():
    with pytest.raises(InputError, match="has just passed"):
        read_line("Parcel arrives 3 to 5 March", utc("2026-03-10"))


def test_a_date_that_is_mended_before_anyone_has_tipped_rearranges_nothing(journal):
    series = bring_in(journal, "date,home,away\n2026-03-11,A,B\n2026-03-11,C,D").series
    slip, tipped = (entry.question for entry in journal.entries(series))
    say(journal, series, tipped, 0.5, 0.3, 0.2, forecaster="Anna")
    moved = [series.put_off(each, date(2026, 3, 21)) for each in (slip, tipped)]
    actions.save_questions(journal, series, moved)
    assert [entry.question.planned for entry in journal.entries(series)] == [None, tipped.cutoff]


def test_every_match_that_closes_soon_is_on_the_agenda(journal):
    rows = [f"{TODAY},20:00,Home {at}x,Away {at}x" for at in range(14)]
    series = bring_in(journal, "\n".join(["date,time,home,away", *rows]), zone="UTC").series
    assert len(Agenda(journal, journal.now()).upcoming(series).soon) == 14


def test_a_forecast_of_three_days_ago_is_not_todays_for_being_imported_today(journal):
    series = bring_in(
        journal, f"date,chance of rain,lead\n{TODAY},40,3", kind=Kind.RAIN, zone="UTC"
    ).series
    assert not Agenda(journal, journal.now()).routine(series).has_fresh(TODAY, "Me")


def test_taking_a_rivals_name_ends_the_rivalry(journal):
    series = stations.garden(journal, rivals=("Anna",))["Rain"]
    setting_up.edit_forecaster(journal, "Me", "Anna", Role.PERSON)
    assert journal.series(series.id).rivals == ()


def test_only_a_tag_that_can_be_typed_is_completed():
    assert typed.tag_completion("I run #h", ["2026goals", "home"]) == ("I run #", "home")
    assert typed.tag_completion("I run #2", ["2026goals"])[1] == ""


def test_a_kickoff_at_the_days_end_is_not_taken_for_its_start():
    with pytest.raises(InputError, match="next day"):
        typed.kickoff("24:00")


def test_a_tipped_match_keeps_its_sides_where_they_are(journal):
    series = bring_in(journal, "date,home,away,1,X,2\n2026-03-11,Crew,Derby,20,30,50").series
    swapped = replace(journal.entries(series)[0].question, home="Derby", away="Crew")
    with pytest.raises(InputError, match="for the other side"):
        actions.save_questions(journal, series, [swapped])


def test_add_finds_a_question_by_its_outcomes_too(cli, journal):
    asked = "--series", "P", "--question", "The repair", "--date", "2026-04-01"
    cli("add", "10", "90", *asked, "--kind", "general", "--outcomes", "Anna,Ben")
    assert "6 to 10 hours" in cli("add", "6-10", *asked, "--unit", "hours").output
    assert (
        "order Anna, Ben"
        in cli("add", "20", "80", *asked, "--outcomes", "Ben,Anna", ok=False).output
    )


def test_marking_rain_does_not_make_a_forecast_of_heavy_rain_late(journal, clock):
    station = stations.garden(journal)
    settle(journal, station["Rain"], TODAY, 0)
    clock.advance(hours=1)
    say(journal, station["Heavy rain"], TODAY, 0.6)
    clock.advance(days=1)
    stations.read(journal, station["Rain"], TODAY, "7")
    heavy = journal.entry_on(station["Heavy rain"], TODAY)
    assert not is_late(heavy, heavy.forecasts[0])


@pytest.mark.parametrize("by_file", [False, True])
@pytest.mark.parametrize("under", ["Rain", "Heavy rain"])
def test_a_forecast_after_a_mark_stays_late_when_a_reading_ends_it(journal, clock, under, by_file):
    station = stations.garden(journal)
    settle(journal, station["Rain"], TODAY, 0)
    say(journal, station["Rain"], TODAY, 0.99)
    clock.advance(days=1)
    if by_file:
        bring_in(journal, f"date,rain (mm)\n{TODAY},0", under, Decisions(overwrite=True))
    else:
        stations.read(journal, station[under], TODAY, "7")
    rain = journal.entry_on(station["Rain"], TODAY)
    assert rain.resolution is None
    assert is_late(rain, rain.forecasts[0])


def test_a_revised_date_that_has_just_passed_is_questioned(journal):
    question = general_series(journal).question_on(date(2026, 3, 20), outcomes=A_DATE)
    with pytest.raises(InputError, match="has just passed"):
        estimates.read("3 to 5 March", question, TODAY)


def test_add_goes_by_the_unit_in_any_spelling(cli, journal):
    asked = "--series", "P", "--question", "The job", "--date", "2026-04-01"
    cli("add", "6-10", *asked, "--kind", "general", "--unit", "hours")
    cli("add", "6-12", *asked, "--unit", "h")
    assert len(journal.entries(journal.series_named("P"))) == 1
    stations.garden(journal)
    assert "not in F" in cli("add", "50", "--series", "High", "--unit", "F", ok=False).output


def test_a_bare_list_is_not_for_a_round_that_has_been_put_off(journal):
    series = bring_in(journal, chats.LEAGUE, "League").series
    first = [(series, series.put_off(e.question, NO_DATE)) for e in journal.entries(series)[:3]]
    actions.postpone(journal, first)
    found = chats.read(journal, chats.telegram(("03-09 10:00", "Ann", "2:1 0:3 1:1")))
    assert [row.tip.entry.question.day.day for row in found.rows] == [20, 21, 21]


def test_a_number_cannot_be_renamed_into_a_date(journal):
    series = add_series(journal, NumberRules(unit="steps"), "Steps")
    with pytest.raises(InputError, match="cannot become dates"):
        setting_up.save_series(journal, series.counted_in("date"))


def test_a_number_is_not_among_what_can_be_tipped(journal):
    series = general_series(journal)
    hours = series.question_on(TODAY, title="The report takes", outcomes=("hours",))
    actions.save_questions(journal, series, [hours])
    assert journal.tippable(series, TODAY, journal.now()) == []
