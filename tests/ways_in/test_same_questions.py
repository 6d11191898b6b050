"""A question's rules hold in the window, in a command and in a file."""

from datetime import UTC, date, datetime, time, timedelta

import pytest
from msgspec.structs import replace

from forecastdesk.exchange import stamps
from forecastdesk.exchange.options import WhichDay
from forecastdesk.exchange.portable import NumberRules
from forecastdesk.exchange.source import Source
from forecastdesk.journal import actions, forecasting, outcomes, setting_up
from forecastdesk.model.answers import Pool
from forecastdesk.model.beliefs import Chances
from forecastdesk.model.errors import InputError
from forecastdesk.model.kinds import Kind, new_series
from forecastdesk.model.moments import DAY, NO_DATE, Outlook, day_number
from forecastdesk.model.records import (
    A_DATE,
    HOME_AWAY,
    HOME_DRAW_AWAY,
    YES_NO,
    Entry,
)
from forecastdesk.model.results import VOID, Stated
from forecastdesk.model.schedules import Daily
from forecastdesk.review import lookup, twins, usual
from forecastdesk.review.agenda import Agenda
from forecastdesk.review.match_advice import advice_on
from forecastdesk.review.scorecard import Scorecard
from forecastdesk.text import days, estimates, typed_names
from forecastdesk.text.one_line import read_line
from forecastdesk.workflows.club import secretary
from forecastdesk.workflows.importing import series_name_for
from tests.support import (
    TODAY,
    add_series,
    bring_in,
    facts,
    general_series,
    match_series,
    say,
    settle,
    store,
)


def test_the_commands_outcomes_are_parted_by_commas_alone(cli, journal):
    asked = "--question", "Who wins", "--date", "2026-04-01", "--outcomes", "#1,Tom; Jerry"
    cli("add", "60", "40", "--series", "P", "--kind", "general", *asked)
    [entry] = journal.entries(journal.series_named("P"))
    assert entry.question.outcomes == ("#1", "Tom; Jerry")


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


def test_yes_and_no_count_for_the_base_rate_in_any_case(journal):
    series = general_series(journal)
    asked = [
        series.question_on(TODAY, title=f"Question {at}", outcomes=names)
        for at, names in enumerate((YES_NO, ("Yes", "No")))
    ]
    actions.save_questions(journal, series, asked)
    assert len(usual.alike(journal.arrays(series.id))[YES_NO]) == 2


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


def test_a_level_score_for_a_match_to_come_is_left_out_like_any_other(journal):
    series = match_series(journal)
    setting_up.save_series(journal, series.with_answer(outcomes=HOME_AWAY))
    bring_in(journal, "date,home,away,score\n2026-03-14,A,B,0:0", "League")
    assert journal.entries(series)[0].resolution is None


def test_a_daily_forecast_of_a_date_stays_on_its_day(cli, journal):
    cli("add", "20 to 24 March", "--series", "D", "--kind", "number", "--unit", "date")
    assert journal.entries(journal.series_named("D"))[0].question.day == TODAY


def test_only_a_match_has_a_score(journal):
    series = general_series(journal)
    with pytest.raises(InputError, match="Only a match"):
        settle(journal, series, series.question_on(TODAY, title="It arrives"), goals=(2, 1))


def test_outcomes_with_forecasts_cannot_change_places(journal):
    series = general_series(journal)
    question = series.question_on(TODAY, title="Who wins", outcomes=("Anna", "Ben", "Neither"))
    say(journal, series, question, 0.7, 0.2, 0.1)
    actions.save_questions(journal, series, [replace(question, outcomes=("Anne", "Ben", "None"))])
    with pytest.raises(InputError, match="not reordered"):
        actions.save_questions(
            journal, series, [replace(question, outcomes=("Ben", "Anne", "None"))]
        )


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


def test_a_number_cannot_be_renamed_into_a_date(journal):
    series = add_series(journal, NumberRules(unit="steps"), "Steps")
    with pytest.raises(InputError, match="cannot become dates"):
        setting_up.save_series(journal, series.counted_in("date"))


def test_a_mark_at_its_end_makes_no_other_prediction(journal):
    series = general_series(journal)
    say(journal, series, series.question_on(TODAY, title="The parcel arrives"), 0.7)
    with pytest.raises(InputError, match="already"):
        say(journal, series, series.question_on(TODAY, title="The parcel arrives?"), 0.6)


def test_a_day_that_is_still_open_has_not_passed(journal):
    habit = replace(new_series(Kind.DAILY, "Run", "UTC"), schedule=Daily(time(12), 1))
    yesterday = habit.question_on(TODAY - DAY)
    entry = forecasting.record_prediction(journal, habit, yesterday, Chances((0.5, 0.5)), ())
    assert len(entry.forecasts) == 1


def test_a_dated_row_that_begins_like_a_comment_is_a_question(journal):
    bring_in(journal, "Question,Year,Month,Day,Chance\n#2 seed wins,2026,11,1,70\n# a note,,,,")
    assert [each[:2] for each in facts(journal)] == [("2026-11-01", "#2 seed wins")]


@pytest.mark.parametrize("written", ["2028-Apr-14", "14-Apr-2028", "2028/04/14"])
def test_a_whole_date_is_the_same_in_a_sentence_a_field_and_a_cell(journal, written):
    line = read_line(f"The bridge opens by {written} 60%", journal.now())
    in_a_field = days.read(written, TODAY, TODAY, Outlook.AHEAD)
    assert line.due == in_a_field == stamps.stamp(written).day == date(2028, 4, 14)


@pytest.mark.parametrize(
    ("table", "outlook"),
    [
        ("Question,Probability\nSnow,70", Outlook.FAR_AHEAD),
        ("Question,Probability,Outcome\nSnow,70,yes", Outlook.BACK),
    ],
)
def test_the_day_of_undated_predictions_lies_ahead_unless_they_have_results(
    journal, table, outlook
):
    with pytest.raises(WhichDay) as asked:
        bring_in(journal, table)
    assert asked.value.outlook is outlook


def test_a_clubs_prediction_is_judged_when_it_falls_due(journal, clock):
    series = general_series(journal)
    secretary.start_club(journal, series, "Club", "Sec")
    series = journal.series(series.id)
    say(journal, series, series.question_on(TODAY + DAY, title="Snow"), 0.7)
    for is_judged in (False, True):
        clock.advance(days=1)
        assert journal.arrays(series.id).is_judged.tolist() == [is_judged]


def test_a_version_is_no_due_date(journal):
    assert read_line("Release 2026.4.1 ships tomorrow 70%", journal.now()).due == TODAY + DAY


def test_an_import_minds_its_kind_as_add_does(cli, tmp_path):
    cli("add", "60", "--series", "R", "--kind", "rain")
    (table := tmp_path / "a.csv").write_text("Date,Chance\n2026-03-01,70")
    refused = cli("import", table, "--series", "R", "--kind", "match", ok=False)
    assert "is of the kind rain" in refused.output


def test_a_file_is_named_after_the_series_that_saved_it():
    held = [new_series(Kind.DAILY, name, "UTC") for name in ("Read", "Run (5 km)")]
    names = [series_name_for(Source(name, b"x"), held) for name in ("Run _5 km.csv", "My_log.csv")]
    assert names == ["Run (5 km)", "My log"]


def test_a_bare_month_in_a_field_is_its_last_day():
    assert days.read("April", TODAY, TODAY, Outlook.FAR_AHEAD) == date(2026, 4, 30)


def test_a_correct_resolution_says_what_happened(journal):
    bring_in(journal, "Date,Question,Tip,Confidence,Correct resolution\n2026-02-06,Q1,no,80%,no")
    assert facts(journal)[0][3] == "no"


def test_a_prediction_from_earlier_is_judged_on_its_day(journal, clock):
    series = general_series(journal)
    say(journal, series, series.question_on(TODAY + DAY, title="Snow"), 0.7)
    clock.advance(days=1)
    assert journal.arrays(series.id).is_judged.all()


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ('"Yes, early" , No', ("Yes, early", "No")),
        ('"Weird Al, Other', ('"Weird Al', "Other")),
        ('7" single, 12" single', ('7" single', '12" single')),
    ],
)
def test_outcomes_are_read_back_as_they_are_shown(text, names):
    assert (
        typed_names.outcomes(text)
        == typed_names.outcomes(typed_names.outcomes_as_typed(names))
        == names
    )


def test_of_two_held_wordings_the_one_that_is_typed_is_meant(journal):
    series = general_series(journal)
    both = [series.question_on(TODAY, title=title) for title in ("Snow", "Snow?")]
    store(journal, series, list(map(Entry, both)))
    assert lookup.to_resolve(journal, series, lookup.Wanted("Snow?"), "yes").title == "Snow?"


def test_in_a_club_an_old_draft_is_no_prediction(journal, clock):
    secretary.start_club(journal, general_series(journal), "Club", "Sec")
    series, typed_at = journal.series_named("Personal"), journal.now()
    question = series.question_on(TODAY, title="Snow")
    clock.advance(days=2)
    with pytest.raises(InputError, match="has passed"):
        forecasting.record_prediction(journal, series, question, Chances((0.5, 0.5)), (), typed_at)


@pytest.mark.parametrize(
    ("change", "reason"), [("deleted", "no longer in the journal"), ("postponed", "has changed")]
)
def test_a_left_over_figure_decides_no_question_that_has_gone(journal, change, reason):
    series = general_series(journal)
    question = series.question_on(TODAY - DAY, title="The move", outcomes=("hours",))
    actions.save_questions(journal, series, [question])
    if change == "deleted":
        actions.delete_questions(journal, series, [question.id])
    else:
        actions.postpone(journal, [(series, series.put_off(question, TODAY + DAY))])
    with pytest.raises(InputError, match=reason):
        outcomes.record_left_over(
            journal, [(series, question)], "7", stood=Entry(question), typed_at=None
        )


@pytest.mark.parametrize("due", ["28", "the 28th", "by the 28th", "Tuesday the 28th"])
def test_a_day_without_a_month_is_the_next_such_beside_a_line_as_in_it(journal, due):
    series, now = general_series(journal), datetime(2026, 4, 26, 8, tzinfo=UTC)
    question = twins.new_question(series, read_line("It comes 70%", now), due, now, can_ask=True)
    assert question.day == read_line("It comes by the 28th 70%", now).due == date(2026, 4, 28)


@pytest.mark.parametrize(("today", "meant"), [((4, 2), (3, 31)), ((3, 2), (1, 31))])
def test_looking_back_it_is_the_last_such(today, meant):
    assert days.read("the 31st", None, date(2026, *today), Outlook.BACK) == date(2026, *meant)


@pytest.mark.parametrize("way", ["reopened", "resolved", "postponed"])
def test_a_void_prediction_that_was_asked_anew_does_not_come_back(journal, way):
    series = general_series(journal)
    void, anew = (series.question_on(TODAY + DAY, title="It ships") for _ in range(2))
    say(journal, series, void, 0.7)
    settle(journal, series, void, VOID)
    say(journal, series, anew, 0.8)
    ways = {
        "reopened": lambda: outcomes.reopen(journal, [(series, void)]),
        "resolved": lambda: settle(journal, series, void, 0),
        "postponed": lambda: actions.postpone(journal, [(series, void)]),
    }
    with pytest.raises(InputError, match="already"):
        ways[way]()


def test_a_minute_of_a_match_is_no_day_and_a_day_is_one_that_its_month_has():
    now = datetime(2026, 4, 28, 8, tzinfo=UTC)
    assert read_line("A goal before the 60th 40%", now).due is None
    assert read_line("Paid by the 31st of next month 70%", now.replace(month=3)).due.month == 4
    assert days.read("31", None, now.date(), Outlook.FAR_AHEAD) == date(2026, 5, 31)


@pytest.mark.parametrize("text", ["March 3-5", "3-5 March", "3rd to 5th March", "3 March 14"])
def test_a_range_of_days_is_no_date_in_another_year(journal, text):
    question = general_series(journal).question_on(TODAY, title="Parcel", outcomes=A_DATE)
    with pytest.raises(InputError, match=r"no range|write it in full"):
        estimates.read_value(text, question, TODAY)
    for plain in ("3 March 26", "3-Mar-26", "Mar-03-2026", "2026 March 3"):
        assert estimates.read_value(plain, question, TODAY).value == day_number(date(2026, 3, 3))


@pytest.mark.parametrize(
    "title",
    ["By Friday the move is fixed for 3-5 April", "On Friday inflation is 2%, down from 3%"],
)
def test_a_title_is_due_when_its_line_would_be(journal, title):
    asked = lookup.to_forecast(journal, general_series(journal), lookup.Wanted(title))
    assert asked.day == date(2026, 3, 13)


@pytest.mark.parametrize(
    "title", ["Inflation in May 2.5%", "Sales in May 10-15%", "Runs in May 20-30 km"]
)
def test_a_quantity_behind_a_month_is_not_its_day(journal, title):
    asked = lookup.to_forecast(journal, general_series(journal), lookup.Wanted(title))
    assert asked.day == date(2026, 5, 31)


@pytest.mark.parametrize(
    ("line", "day"),
    [("It comes by May 20-22nd", 22), ("Done by May 20,5pm", 20), ("Fair on May 20-22 is on", 22)],
)
def test_a_day_that_figures_follow_is_a_day_all_the_same(line, day):
    assert read_line(f"{line} 70%", datetime(2026, 3, 10, tzinfo=UTC)).due == date(2026, 5, day)
