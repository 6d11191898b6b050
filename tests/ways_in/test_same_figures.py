"""Figures mean the same in a field, a chat and a file."""

import json
from datetime import date, datetime

import pytest

from forecastdesk.exchange.options import Options
from forecastdesk.exchange.source import Source
from forecastdesk.exchange.uses import Use
from forecastdesk.journal import forecasting, setting_up
from forecastdesk.journal.journal import Journal
from forecastdesk.model.beliefs import Chances
from forecastdesk.model.deadlines import is_late
from forecastdesk.model.elements import Element, Measure
from forecastdesk.model.errors import InputError
from forecastdesk.model.kinds import Kind, new_series
from forecastdesk.model.moments import Outlook, day_number
from forecastdesk.model.records import A_DATE, HOME_AWAY, PLAIN_NUMBER, Entry
from forecastdesk.model.units import Unit
from forecastdesk.reconcile import pasted
from forecastdesk.review.club import race
from forecastdesk.review.club.table import ClubTable
from forecastdesk.scoring.scores import direction
from forecastdesk.text import days, describe, due_dates, estimates, show, tips
from forecastdesk.text.belief_fields import Filled
from forecastdesk.text.beliefs import belief_over
from forecastdesk.text.one_line import read_line
from forecastdesk.workflows import importing
from forecastdesk.workflows.club import announcements, chat, secretary
from tests import chats
from tests.support import (
    TODAY,
    bring_in,
    facts,
    general_series,
    match_series,
    preview,
    say,
    settle,
    utc,
)

MATCHES = new_series(Kind.MATCH, "M", "UTC")
THREE_WAY = MATCHES.question_on(TODAY, home="A", away="B")
TWO_WAY = MATCHES.question_on(TODAY, home="A", away="B", outcomes=HOME_AWAY)
READERS = [lambda text, q: belief_over(q, [text]), lambda text, q: tips.read_tip(text, q, 0.55)]


@pytest.mark.parametrize("read", READERS)
def test_a_pair_is_two_chances_only_where_it_adds_up_like_them(read):
    assert read("60/40", TWO_WAY).probabilities == pytest.approx((0.6, 0.4))
    assert read("60/25", THREE_WAY).probabilities == pytest.approx((0.6, 0.25, 0.15))
    for text in ("10/11", "14/03", "50/50"):
        with pytest.raises(InputError, match="is odds"):
            read(text, THREE_WAY)


@pytest.mark.parametrize(("text", "question"), [("X 2:1", THREE_WAY), ("2 1:1", TWO_WAY)])
def test_a_pick_that_its_score_does_not_give_is_written_out(text, question):
    tip = tips.read_tip(text, question, 0.55)
    assert (describe.as_tip(tip, question), ", tip " in describe.belief(tip, question)) == (
        text,
        True,
    )


def test_a_score_in_brackets_leaves_earlier_chances_standing():
    filled = Filled(new_series(Kind.MATCH, "L", "UTC"), THREE_WAY, [""] * 3, [False] * 3)
    tip, _ = filled.with_tip("(2:1)", Chances((0.6, 0.25, 0.15)), is_retyped=True)
    assert (tip.probabilities, tip.exact_score) == ((0.6, 0.25, 0.15), (2, 1))


@pytest.mark.parametrize(("text", "value"), [("+5", 5), ("£40", 40), ("45%", 45), ("−2,5", -2.5)])
def test_a_plain_number_is_typed_as_a_file_has_it(journal, text, value):
    question = MATCHES.question_on(TODAY, title="It", outcomes=PLAIN_NUMBER)
    series = bring_in(journal, f"Date;Estimate\n2026-03-01;{text}", kind=Kind.NUMBER).series
    imported = journal.entries(series)[0].forecasts[0].belief
    assert estimates.read(text, question).middle == imported.middle == value


@pytest.mark.parametrize(
    ("heading", "rows", "units"),
    [
        ("Estimate,Actual", ["8 hours,7 hours", "20,25"], ["hours", "number"]),
        ("Estimate,Actual", ["8 hours,7", "£20,£25"], ["hours", "£"]),
        ("Estimate,Actual", ["8 hours,7 hours", "9 km,pending"], ["hours", "km"]),
        ("Me,Actual", ["8 hours,7 hours", "9 km,12 km"], ["hours", "km"]),
        ("Low,Estimate,High,Actual", ["6,8 hours,10,7 hours"], ["hours"]),
        ("Chance,Estimate,Actual", [",8 hours,7 hours", "70,,"], ["hours", "yes"]),
    ],
)
def test_estimates_keep_the_units_behind_them(journal, heading, rows, units):
    lines = (f"Job {at},2026-03-0{at},{row}" for at, row in enumerate(rows, 1))
    series = bring_in(journal, "\n".join([f"Question,Due,{heading}", *lines])).series
    assert [entry.question.outcomes[0] for entry in journal.entries(series)] == units


def test_an_open_result_does_not_make_small_figures_chances(journal):
    rows = "2026-03-01,A,2,1\n2026-03-02,B,3,0\n2026-03-03,C,4,pending"
    problem = preview(journal, f"Date,Question,Forecast,Outcome\n{rows}").problem
    assert "What are the values under “Forecast”?" in str(problem)


def test_a_habit_that_never_happened_is_not_taken_for_rain(journal):
    sheet = "Date,Chance,Run,Rain (mm),Outcome\n2026-03-01,70,no,2,\n2026-03-02,60,no,0,"
    assert "the chance of?" in str(preview(journal, sheet).problem)


@pytest.mark.parametrize(
    ("title", "due"),
    [
        ("The invoice due Friday is paid within 48 hours", None),
        ("An order placed by 10 December arrives by Christmas", None),
        ("A reply comes within 48 hours, due Friday", date(2026, 3, 13)),
    ],
)
def test_of_two_deadlines_only_a_plain_one_is_taken(title, due):
    assert due_dates.due_in(title, datetime.combine(TODAY, datetime.min.time())) == due


@pytest.fixture
def club(journal):
    league = bring_in(journal, chats.LEAGUE, "League").series
    secretary.start_club(journal, league, "Pub", "Sam")
    journal.clock.set("2026-03-13 08:00")
    return journal.series(league.id)


def test_scores_with_spaces_are_no_row_of_picks(journal, club):
    found = chats.read(journal, chats.whatsapp(("03-13 07:00", "Jo", "2 1, 1 0, 0 2")))
    assert "Write a score as 2:1" in found.rows[0].tip.doubt
    assert chats.rows(found, chat.State.SURE) == []


def test_a_ballot_that_is_pasted_back_has_no_unread_lines(journal, club):
    ballot = announcements.NextRound(journal, club).ballot()
    filled = "\n".join(f"{line} 2:1" if " - " in line else line for line in ballot.splitlines())
    grid = pasted.for_a_grid(club, filled, journal.entries(club)[:3], ["Jo"], 0)
    assert (list(grid.tips.values()), grid.unread) == (["2:1"] * 3, [])


@pytest.mark.parametrize("score", ["1 (4) - 1 (2)", "(4) 1-1 (2)", "1-1 (4-2 pens)", "2-0"])
def test_the_side_that_is_named_first_goes_through_in_any_spelling(journal, score):
    series = match_series(journal, two_way=True)
    sheet = f"Date,Away,Home,Score\n2026-03-01,Eastwick,Northby,{score}"
    bring_in(journal, sheet, series.name, away_first=True)
    assert series.outcome_of(journal.entries(series)[0]) == 1


@pytest.mark.parametrize(
    ("tip", "meant"),
    [
        ("60 25 15", "15% 25% 60%"),
        ("60 25 15 2:1", "15% 25% 60% 1:2"),
        ("2:1", "1:2"),
        ("Eastwick 2:1", "1:2"),
        ("2 (2:1)", "1:2"),
        ("1 (2:1)", "1:2"),
    ],
)
def test_a_tip_behind_the_away_side_is_asked_about_and_turned_whole(journal, tip, meant):
    sheet = f"Date,Match,Tip\n2026-03-12,Eastwick @ Northby,{tip}\n2026-03-13,C @ D,1"
    assert "come first?" in str(preview(journal, sheet).problem)
    entries = journal.entries(bring_in(journal, sheet, away_first=True).series)
    assert [describe.as_tip(e.forecasts[0].belief, e.question) for e in entries] == [meant, "1"]


def test_a_row_of_picks_in_words_is_a_row_of_cells(journal, club):
    grid = pasted.for_a_grid(club, "home\tdraw\t2", journal.entries(club)[:3], ["A", "B", "C"], 0)
    assert grid.tips == {("A", 0): "home", ("B", 0): "draw", ("C", 0): "2"}


def test_a_tip_can_be_a_chance_with_its_range():
    question = MATCHES.question_on(TODAY, title="It", outcomes=("yes", "no"))
    assert tips.read_tip("35 (30-43)", question, 0.55).range == (0.3, 0.43)


@pytest.mark.parametrize(
    ("estimate", "unit"),
    [("6-10h", "h"), ("£40-60", "£"), ("~8 hours", "hours"), ("8 ±2 km", "km")],
)
def test_a_table_finds_a_unit_where_a_line_does(journal, estimate, unit):
    sheet = f"Question,Due,Estimate,Actual\nJob,2026-03-01,{estimate},7"
    assert journal.entries(bring_in(journal, sheet).series)[0].question.outcomes == (unit,)


def test_millions_beside_a_plain_number_are_refused(journal):
    sheet = "Question,Due,Estimate,Actual\nSales,2026-03-01,2 million,1800000"
    assert "million" in str(preview(journal, sheet).problem)


@pytest.mark.parametrize(("cell", "value"), [("8 hours", 8), ("8\xa0hours", 8), ("1.2E1", 12)])
def test_a_daily_numbers_table_may_repeat_its_unit(journal, cell, value):
    series = new_series(Kind.NUMBER, "S", "UTC").counted_in("hours")
    setting_up.save_series(journal, series)
    bring_in(journal, f"date,forecast,actual\n2026-03-01,{cell},7 hours")
    assert journal.entries(series)[0].forecasts[0].belief.middle == value


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("today", 10),
        ("Yesterday", 9),
        ("Sunday", 8),
        ("last Tuesday", 3),
        ("the 8th", 8),
        ("Sunday 8th", 8),
        ("8.3.", 8),
        ("the weekend", 8),
        ("8-Mar", 8),
        ("8/3", 8),
        ("8 March", 8),
    ],
)
def test_a_day_that_has_passed_is_the_same_in_a_field_and_as_a_result(text, day):
    question = MATCHES.question_on(TODAY, title="When", outcomes=A_DATE)
    assert days.read(text, TODAY, TODAY, Outlook.BACK) == date(2026, 3, day)
    assert estimates.read_value(text, question, TODAY).value == day_number(date(2026, 3, day))


@pytest.mark.parametrize(
    "text", ["3-5", "8:10", "1.5", "3 d", "3 - 5", "1.5 h", "Q4", "£5", "tomorrow", "next Friday"]
)
def test_bare_figures_are_no_day_that_has_passed(text):
    with pytest.raises(InputError, match="date"):
        estimates.read_value(text, MATCHES.question_on(TODAY, title="W", outcomes=A_DATE), TODAY)


@pytest.mark.parametrize("early", ["09:30", "9:45", "01:30", "8:20"])
def test_a_morning_kickoff_among_the_scores_is_no_result(journal, early):
    rows = f"2026-03-01,A,B,2:1\n2026-03-02,C,D,{early}\n2026-03-03,E,F,15:30"
    series = bring_in(journal, f"Date,Home,Away,Score\n{rows}").series
    assert [entry.result is None for entry in journal.entries(series)] == [False, True, True]


def test_a_calendars_score_behind_the_away_side_is_asked_about(journal):
    event = "DTSTART:20260301T150000Z\nUID:1\nSUMMARY:Eastwick @ Northby 3-1"
    calendar = f"BEGIN:VCALENDAR\nBEGIN:VEVENT\n{event}\nEND:VEVENT\nEND:VCALENDAR"
    assert "come first?" in str(preview(journal, calendar).problem)


def test_marked_odds_are_a_tip_in_any_form():
    assert tips.read_tip("@6/4 @9/4 @2/1", THREE_WAY, 0.55).odds == (2.5, 3.25, 3)


def test_a_wide_score_is_no_kickoff(journal):
    series = bring_in(
        journal, "Date,Home,Away,Score\n2026-03-01,A,B,2:1\n2026-03-02,C,D,0:10"
    ).series
    assert [entry.result.goals for entry in journal.entries(series)] == [(2, 1), (0, 10)]


def test_mentions_beside_a_list_are_no_odds(journal, club):
    said = chats.whatsapp(("03-13 07:00", "Jo", "@491711234567 @491719876543\n1 X 2"))
    assert [tip for *_, tip in chats.rows(chats.read(journal, said), chat.State.SURE)] == list(
        "1X2"
    )


@pytest.mark.parametrize(
    ("edited", "counts_from"),
    [("2026-03-13T07:30:00", "07:30"), ("1970-01-01T01:00:00", "06:00"), (None, "06:00")],
)
def test_an_edit_counts_in_an_export_without_unix_times(journal, club, edited, counts_from):
    times = {"date": "2026-03-13T06:00:00", "edited": edited}
    message = {"type": "message", "from": "Jo", "from_id": "user1", "text": "Bayern 2:1", **times}
    export = json.dumps({"name": "Pub", "type": "private_group", "messages": [message]})
    assert chats.read(journal, export).rows[0].tip.counts_from == utc(f"2026-03-13 {counts_from}")


def test_a_result_on_the_28th_lies_in_the_month_before():
    question = MATCHES.question_on(TODAY, title="When", outcomes=A_DATE)
    assert estimates.read_value("the 28th", question, TODAY).value == day_number(date(2026, 2, 28))


def test_a_tip_that_repeats_the_one_that_counts_is_not_called_late(journal, club):
    match = journal.entries(club)[0].question
    say(journal, club, match, 0.6, 0.2, 0.2, forecaster="Anna")
    journal.clock.advance(days=1)
    say(journal, club, match, 0.1, 0.1, 0.8, forecaster="Anna")
    entry = say(journal, club, match, 0.6, 0.2, 0.2, forecaster="Anna")
    assert (entry.forecasts[-1].belief.favourite, is_late(entry, entry.forecasts[-1])) == (0, False)


def test_the_clubs_closed_tips_show_a_pick_beside_a_level_score(journal):
    series = match_series(journal, two_way=True)
    match = series.question_on(TODAY, home="A", away="B")
    forecasting.record_forecast(journal, series, match, tips.read_tip("2 1:1", match, 0.55))
    journal.clock.advance(days=1)
    settle(journal, series, match, 0)
    *_, listed = race.closed_tips(ClubTable(journal.arrays(series.id)))[0]
    assert listed == [("Me", "Away, tip 1–1")]


@pytest.mark.parametrize(
    ("text", "limits"), [("between 6 and 10 hours", (6, 10)), ("1:30-2:30 hours", (1.5, 2.5))]
)
def test_an_estimate_has_the_same_forms_in_a_line_and_in_a_field(journal, text, limits):
    line = read_line(f"The 9:30 train takes {text}", journal.now())
    question = general_series(journal).question_on(TODAY, outcomes=line.outcomes)
    assert line.title == "The 9:30 train takes"
    assert line.belief.limits == estimates.read(text, question).limits == limits


def test_a_month_is_no_unit(journal):
    assert read_line("It takes 10 to 24 März", journal.now()).belief is None


@pytest.mark.parametrize(("text", "chance"), [("35 30-43", 0.35), ("60 40", 0.6), ("1 in 4", 0.25)])
def test_a_tip_on_a_yes_or_no_is_read_as_its_field_is(journal, text, chance):
    question = general_series(journal).question_on(TODAY, title="Snow")
    assert tips.read_tip(text, question, 0.55).probabilities[0] == chance


@pytest.mark.parametrize(("unit", "count"), [("°C", 1), ("€", 2)])
def test_a_code_for_a_missing_temperature_is_none_without_a_station_too(journal, unit, count):
    rows = "2026-03-01,5,-99.9\n2026-03-02,5,6"
    bring_in(journal, f"Date,Estimate ({unit}),Actual ({unit})\n{rows}", kind=Kind.NUMBER)
    assert journal.arrays(journal.series_named("S").id).questions.has_outcome.sum() == count


@pytest.mark.parametrize("ends", ["0.3|0.43", "0|1", "30|90"])
def test_a_files_range_must_be_one_that_could_be_typed(journal, ends):
    table = f"Date,Chance of rain,Range\n2026-03-01,80,{ends}"
    with pytest.raises(InputError, match="range"):
        bring_in(journal, table, kind=Kind.RAIN, map=((Use.RANGE, "Range"),))


def test_an_answer_counts_in_any_spelling_of_its_heading(journal):
    bring_in(
        journal, "Date,Home,Away,Tip,Conf\n2026-11-01,A,B,1,30", map=((Use.CONFIDENCE, "conf"),)
    )
    assert facts(journal)[0][2] == [("Me", 0.3, 0.35)]


@pytest.mark.parametrize(
    ("element", "unit"), [(Element.RAIN, Unit.INCH), (Element.HIGH, Unit.FAHRENHEIT)]
)
def test_an_estimate_survives_a_change_of_unit_and_back(element, unit):
    ours, theirs = Measure.as_stored(element), Measure(element, unit)
    values = [tenths / 10 for tenths in range(400)]
    for one, other in ((ours, theirs), (theirs, ours)):
        assert [one.converted(other.converted(each, one), other) for each in values] == values


def test_an_export_is_not_offered_to_a_series_in_another_unit(cli, tmp_path):
    cli("add", "7", "--series", "Sleep", "--kind", "number", "--unit", "hours")
    cli("export", tmp_path / "a.csv", "--series", "Sleep")
    cli("add", "9000", "--series", "Steps", "--kind", "number", "--unit", "steps")
    with Journal(cli.path, cli.clock) as journal:
        request = importing.Request(Source.from_path(tmp_path / "a.csv"), "Naps", Options())
        found = importing.preview_where_it_fits(journal, request, journal.series_named("Steps"))
    assert (found.problem, found.series.name) == (None, "Naps")


@pytest.mark.parametrize("text", ["€40", "40 €", "40 EUR"])
def test_a_currency_is_the_same_by_its_sign_and_its_name(text):
    price = new_series(Kind.GENERAL, "P", "UTC").question_on(TODAY, title="Fare", outcomes=("EUR",))
    assert belief_over(price, [text]).middle == 40


@pytest.mark.parametrize("unit", ["€/l", "€ a month", "€ net"])
def test_a_sum_fits_a_rate_in_its_currency(unit):
    price = new_series(Kind.GENERAL, "P", "UTC").question_on(TODAY, title="Fuel", outcomes=(unit,))
    assert belief_over(price, ["€1.80"]).middle == 1.8


@pytest.mark.parametrize("unit", ["£k", "£m", "£ million", "£bn", "£'000", "£ (thousands)"])
def test_a_sum_is_not_taken_for_thousands_of_its_currency(unit):
    price = new_series(Kind.GENERAL, "P", "UTC").question_on(TODAY, title="House", outcomes=(unit,))
    with pytest.raises(InputError):
        belief_over(price, ["£250000"])


def test_a_negative_sum_keeps_its_currency(journal):
    bring_in(journal, "Date,Question,Estimate,Actual\n2026-03-01,Balance,-€5,-€6")
    entry = journal.entries(journal.series_named("S"))[0]
    assert (entry.question.outcomes, entry.forecasts[0].belief.middle) == (("€",), -5)


@pytest.mark.parametrize(
    "text", ["0.2\n0.9\n1", "Jo:\n0.2\n0.9\n1", "Alpha 0.2\nBravo 0.9\nDelta 1"]
)
def test_a_1_among_fractions_is_held_back_however_it_is_pasted(text):
    series = new_series(Kind.GENERAL, "P", "UTC")
    entries = [Entry(series.question_on(TODAY, title=each)) for each in ("Alpha", "Bravo", "Delta")]
    grid = pasted.for_a_grid(series, text, entries, ["Jo"], 0)
    assert (list(grid.tips), "It needs a %" in grid.unread[0]) == ([("Jo", 0), ("Jo", 1)], True)


@pytest.mark.parametrize(
    "said",
    [Chances((0.35, 0.65), range=(0.3, 0.43)), Chances((0.005, 0.995), range=(0.003, 0.009))],
)
def test_a_range_off_its_centre_is_read_as_it_is_written(said):
    question = new_series(Kind.GENERAL, "P", "UTC").question_on(TODAY, title="It")
    assert tips.read_tip(describe.as_tip(said, question), question, 0.55) == said


@pytest.mark.parametrize("heading", ["Estimate CHF", "Estimate$", "Estimate (net) $"])
def test_francs_are_not_taken_for_a_series_euros(cli, journal, heading):
    cli("add", "40", "--series", "S", "--kind", "number", "--unit", "€")
    journal.look_for_outside_changes()
    assert "Is that the same?" in str(preview(journal, f"Date,{heading}\n2026-03-01,50").problem)


def test_a_pick_that_is_called_1_casts_no_doubt_on_fractions():
    series = new_series(Kind.GENERAL, "P", "UTC")
    asked = {"A": ("yes", "no"), "B": ("yes", "no"), "C": ("1", "2", "3")}
    entries = [Entry(series.question_on(TODAY, title=t, outcomes=o)) for t, o in asked.items()]
    assert len(pasted.for_a_grid(series, "0.2\n0.9\n1", entries, ["Jo"], 0).tips) == 3


@pytest.mark.parametrize(
    ("heading", "unit"),
    [
        ("(hours)", "hours"),
        ("(in hours)", "hours"),
        ("CHF", "CHF"),
        ("(median)", "number"),
        ("(millions) €", "number"),
    ],
)
def test_a_heading_gives_predictions_a_unit_that_is_known(journal, heading, unit):
    bring_in(journal, f"Date,Question,Estimate {heading},Actual\n2026-03-01,The move,8,11")
    assert journal.entries(journal.series_named("S"))[0].question.outcomes == (unit,)


def test_a_members_1_is_not_made_certain_by_anothers_fraction(journal):
    rows = "Date,Name,Question,Tip\n2026-03-14,Anna,It,0.7\n2026-03-14,Ben,It,1"
    assert "It needs a %" in str(preview(journal, rows, me="Anna").problem)


def test_a_tip_that_is_an_outcomes_name_is_a_pick_in_a_table_too(journal):
    bring_in(journal, "Date,Question,Outcomes,Tip\n2026-03-14,When,2027|2028,2028")
    assert facts(journal)[0][2] == [("Me", 0.45)]


@pytest.mark.parametrize("points", [0.005, 0.25 - 0.245, 0.1 - 0.105, 0.0049])
def test_a_gain_shows_as_nothing_only_if_it_counts_as_none(points):
    assert (show.number(points, 2) == "0.00") == (direction(points) == 0)


@pytest.mark.parametrize("word", ["bn", "B", "mrd", "trillion", "Millionen"])
def test_an_estimate_in_billions_is_not_scored_against_a_plain_number(journal, word):
    rows = f"Date,Question,Estimate,Actual\n2026-03-01,Sales,2 {word},2100000000"
    assert "Give it without" in str(preview(journal, rows).problem)
