"""A cell says the same in whichever column it stands, and however "nothing" is written."""

from datetime import date, timedelta

import pytest

from forecastdesk.model.beliefs import Estimate
from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import Outlook, day_number
from forecastdesk.model.records import A_DATE
from forecastdesk.text import days, estimates
from tests.support import TODAY, answer, bring_in, facts, general_series, preview, utc


def imported(cli, tmp_path, content, *options, ok=True, series="S"):
    path = tmp_path / "file.csv"
    path.write_text(content, "utf-8")
    return cli("import", path, "--series", series, *options, ok=ok)


def entries(journal, name="S"):
    return journal.entries(journal.series_named(name))


@pytest.mark.parametrize("nothing", ["", "-", "n/a", "pending"])
def test_not_resolved_is_no_outcome(journal, nothing):
    rows = [f"2026-03-0{day},Parcel {day} comes,{nothing},no,70%" for day in (1, 2, 3)]
    bring_in(journal, "\n".join(["Date,Question,Outcome,Resolved,Chance", *rows]))
    assert [outcome for *_, outcome in facts(journal)] == ["open"] * 3


@pytest.mark.parametrize("nothing", ["", "-", "TBD", "20:45"])
@pytest.mark.parametrize("sides", ["Winner Group A,Runner-up Group B", "TBD,TBD"])
def test_a_match_whose_sides_are_not_known_is_left_out(journal, sides, nothing):
    table = f"Date,Home,Away,Score\n2026-03-01,Ayr,Bury,2-1\n2026-04-01,{sides},{nothing}"
    bring_in(journal, table)
    assert [title for _, title, *_ in facts(journal)] == ["Ayr v Bury"]


@pytest.mark.parametrize("nothing", ["", "-"])
@pytest.mark.parametrize(("reply", "outcome"), [("did not", "no"), ("Nothing", "open")])
def test_a_column_of_ticks_is_asked_about_once(journal, nothing, reply, outcome):
    rows = [f"2026-03-0{day},60%,{'yes' if day % 2 else nothing}" for day in range(1, 6)]
    answer(journal, "\n".join(["Date,Chance,Done", *rows]), reply, kind="daily")
    assert [came for *_, came in facts(journal)] == ["yes", outcome, "yes", outcome, "yes"]


@pytest.mark.parametrize("stake", ["1000", "1.000"])
def test_winnings_are_net_however_the_stake_is_written(cli, tmp_path, stake):
    bets = (("1,80", 800), ("1,50", 500), ("1,50", 0), ("1,60", 600))
    rows = [
        f"2026-03-0{at};A{at} - B;A{at};{odds};{stake};{won}"
        for at, (odds, won) in enumerate(bets, 1)
    ]
    log = "\n".join(["Datum;Spiel;Tipp;Quote;Einsatz;Gewinn", *rows])
    imported(cli, tmp_path, log, "--means", "0=lost")
    assert cli.report("S")["bets"]["Me"]["profit"] == 900


@pytest.mark.parametrize(
    ("first", "second", "low", "high"),
    [
        ("Anna", "Bob", "Bob lower", "Bob upper"),
        ("Anna", "Met Office", "Met Office lower", "Met Office upper"),
        ("Anna estimate", "Bob estimate", "Bob from", "Bob to"),
        ("Met Office", "Estimate", "Lower", "Upper"),
        ("Anna", "Max", "Max lower", "Max upper"),
        ("Anna", "Anna B", "Anna B lower", "Anna B upper"),
    ],
)
def test_a_range_goes_to_whom_it_names(cli, journal, tmp_path, first, second, low, high):
    roles = ("estimate", first), ("estimate", second), ("lower", low), ("upper", high)
    table = f"Date,{first},{second},{low},{high}\n2026-03-01,10,12,8,17"
    mapped = [part for role in roles for part in ("--map", "=".join(role))]
    imported(cli, tmp_path, table, "--kind", "number", *mapped)
    [entry] = entries(journal)
    assert {each.belief for each in entry.forecasts} == {Estimate(10), Estimate.of(8, 12, 17)}


def test_two_rows_may_have_learnt_of_one_reading_at_different_times(journal):
    bring_in(
        journal,
        "Date,Forecaster,Chance of rain,Rain mm,Known at\n"
        "2026-03-01,Anna,60%,2,2026-03-02 09:00\n2026-03-01,Bob,30%,2,2026-03-02 09:05",
    )
    assert facts(journal) == [("2026-03-01", "", [("Anna", 0.6), ("Bob", 0.3)], "rain")]


def test_a_remarked_total_is_one_also_beside_another_element(cli, journal, tmp_path):
    table = (
        "Date,Rain mm,High °C,Notes\n2026-03-01,1,10,\n2026-03-02,,11,\n2026-03-03,,12,\n"
        "2026-03-04,12,13,3 day total"
    )
    imported(cli, tmp_path, table, "--kind", "number", "--element", "high", "--station", "G")
    on_it = "Date,Chance of rain\n2026-03-04,50%"
    imported(cli, tmp_path, on_it, "--kind", "rain", "--station", "G", series="Rain")
    assert entries(journal, "Rain")[-1].reading.period == (date(2026, 3, 2), date(2026, 3, 4))
    assert [(e.reading.span, e.reading.amount.value) for e in entries(journal)][-1] == (1, 13)


def test_a_compact_stamp_is_one_in_any_column(journal):
    table = "Date,Issued,Chance of rain\n2026-03-04,2026030306,60%\n2026-03-05,-,50%"
    bring_in(journal, table, kind="rain", zone="UTC")
    assert entries(journal)[0].forecasts[0].made_at == utc("2026-03-03 06:00")


@pytest.mark.parametrize(
    "text",
    [
        "10 to 24 April",
        "10-24 April",
        "April 10-24",
        "10 April - 24 April",
        "10 through 24 April",
        "10 or 24 April",
        "10/11 April",
    ],
)
def test_several_days_in_a_cell_are_not_a_day_of_another_year(journal, text):
    found = preview(journal, f"Question,Date,Chance\nThe trip happens,{text},70%")
    assert f"Line 2, column “Date”, value “{text}”" in str(found.problem)


@pytest.mark.parametrize(
    "day",
    ["10-Oct-25", "Oct-10-25", "10 Oktober 25", "10/Oct/25", "2025-Oct-10", "Fri - 10 Oct 2025"],
)
def test_one_day_with_dashes_is_no_range(journal, day):
    bring_in(journal, f"Question,Date,Chance\nThe trip happens,{day},70%")
    assert facts(journal)[0][0] == "2025-10-10"


def test_a_date_may_be_estimated_with_its_last_dot(journal):
    question = general_series(journal).question_on(date(2026, 4, 1), title="Q", outcomes=A_DATE)
    assert estimates.read("17.3.", question, TODAY) == Estimate(day_number(date(2026, 3, 17)))


def test_a_days_rain_has_no_thousands_as_a_forecast_either(cli, journal, tmp_path):
    imported(cli, tmp_path, "Date,Rain mm\n2026-03-01,1", "--kind", "number", "--element", "rain")
    cli("add", "1,250", "--series", "S")
    assert entries(journal)[-1].forecasts[0].belief == Estimate(1.25)
    year = ("--series", "P", "--kind", "general", "--question", "The year's rain", "--unit", "mm")
    cli("add", "1,250", *year, "--date", "2026-12-31")
    assert entries(journal, "P")[0].forecasts[0].belief == Estimate(1250)


def test_skipping_is_offered_only_where_rows_would_remain(cli, tmp_path):
    table, how = "Date,Chance,Rain mm\n2020-03-01,180,4.2", ("--kind", "rain", "--scale", "percent")
    assert "--skip" not in imported(cli, tmp_path, table, *how, ok=False).stderr
    assert "--skip" in imported(cli, tmp_path, f"{table}\n2020-03-02,80,1", *how, ok=False).stderr


def test_a_file_without_days_is_not_followed(cli, tmp_path):
    how = "--kind", "rain", "--date", "2026-03-08", "--follow"
    refusal = imported(cli, tmp_path, "station,rain mm\nGarden,3.2", *how, ok=False)
    assert "their days" in refusal.stderr


def test_a_stray_dash_does_not_take_the_question_from_the_empty_cells(journal):
    marks = ["yes", "", "", "yes", "-", "", "yes"]
    rows = [f"2026-03-0{day},60%,{mark}" for day, mark in enumerate(marks, 1)]
    answer(journal, "\n".join(["Date,Chance,Done", *rows]), "did not", kind="daily")
    assert [came for *_, came in facts(journal)].count("no") == 3


def test_a_number_on_no_station_has_thousands_in_any_unit(cli, journal):
    cli("add", "1,250", "--series", "S", "--kind", "number", "--unit", "mm")
    assert entries(journal)[0].forecasts[0].belief == Estimate(1250)


def test_a_stations_estimate_in_a_table_has_no_thousands(cli, journal, tmp_path):
    table = "Date,Forecast (in),Rain (in)\n2026-03-01,1.125,1.125"
    imported(cli, tmp_path, table, "--kind", "number", "--element", "rain")
    [entry] = entries(journal)
    assert entry.forecasts[0].belief.middle == pytest.approx(
        journal.series_named("S").value_of(entry), abs=0.01
    )


@pytest.mark.parametrize(
    ("text", "unit", "value"),
    [
        ("2k", "kcal", None),
        ("800m", "miles", None),
        ("5k", "km", 5),
        ("30m", "minutes", 30),
        ("250k", "k€", 250),
        ("5 mi", "minutes", None),
        ("50 EUR", "€", 50),
        ("2m", "M users", 2),
    ],
)
def test_a_magnitude_is_no_short_unit(cli, journal, text, unit, value):
    cli("add", text, "--series", "S", "--kind", "number", "--unit", unit, ok=value is not None)
    if value:
        assert entries(journal)[0].forecasts[0].belief == Estimate(value)


def test_august_in_italian_is_one_day(journal):
    bring_in(journal, "Question,Date,Chance\nThe trip happens,10 agosto 25,70%")
    assert facts(journal)[0][0] == "2025-08-10"


@pytest.mark.parametrize("text", ["20-27 April", "10 to 24 April", "2w", "+3", "-1", "2d ago"])
def test_a_date_field_refuses_several_days_and_an_offset(text):
    with pytest.raises(InputError):
        days.read(text, None, TODAY, Outlook.AHEAD)


def test_a_month_may_have_its_year_behind_a_dash(cli, journal):
    cli("add", "70", "--series", "S", "--kind", "general", "--question", "It lands in June-2027")
    assert facts(journal)[0][0] == "2027-06-30"


def test_date_with_a_capital_is_no_unit(cli, journal):
    asked = "--series", "S", "--kind", "general", "--question", "Move", "--date", "2026-06-01"
    cli("add", "1 May", *asked, "--unit", "Date")
    assert entries(journal)[0].question.outcomes == A_DATE


@pytest.mark.parametrize("day", ["Apr-10-2026", "Apr-10-26", "Apr/10/2026"])
def test_a_due_date_may_begin_with_its_month(cli, journal, day):
    cli("add", "70", "--series", "S", "--kind", "general", "--question", f"It lands by {day}")
    assert facts(journal)[0][0] == "2026-04-10"


@pytest.mark.parametrize("nothing", ["", "TBD", "-", "20:45"])
def test_an_undated_list_without_results_is_of_a_day_to_come(journal, nothing):
    found = preview(journal, f"Home,Away,Tip,Score\nAyr,Bury,1,{nothing}\nCork,Derby,2,{nothing}")
    assert found.problem.outlook is Outlook.AHEAD


@pytest.mark.parametrize(
    ("element", "limit", "heading", "other", "reading"),
    [
        ("snow", "1", "Chance of snow > 1 cm", "Chance of snow > 10 cm", "Snowfall (cm)"),
        ("high", "20", "Chance of high over 68 °F", "Chance of high above 30 °C", "High (°C)"),
    ],
)
def test_a_heading_with_another_threshold_is_refused_for_any_element(
    cli, tmp_path, element, limit, heading, other, reading
):
    how = "--kind", "daily", "--element", element, "--at-least", limit
    table = "Date,{}," + reading + "\n2026-03-01,10%,3"
    assert "is not for" in imported(cli, tmp_path, table.format(other), *how, ok=False).stderr
    imported(cli, tmp_path, table.format(heading), *how)
    assert cli.report("S")["forecasters"]["Me"]["n"] == 1


def hourly(heading, *by_day):
    """Each day gives the counter's value by the hour."""
    rows = [
        f"{utc('2026-03-01') + timedelta(days=at, hours=hour):%Y-%m-%d %H:%M},{value(hour):g}"
        for at, value in enumerate(by_day)
        for hour in range(1, 25)
    ]
    return "\n".join([f"Date,{heading}", *rows])


def test_a_counters_correction_leaves_other_days_alone(journal):
    log = hourly(
        "Daily rain (mm)",
        lambda hour: 0 if hour < 5 else 7.8 if hour == 12 else 8,
        lambda hour: 0,
        lambda hour: 0 if hour < 20 else 2,
        lambda hour: 2,  # it fell in the first hour
        lambda hour: 0,
        lambda hour: 0 if hour < 5 else 1,
        lambda hour: 0,
    )
    bring_in(journal, log, kind="rain", zone="UTC")
    assert facts(journal)[3][::3] == ("2026-03-04", "rain")


@pytest.mark.parametrize("dip", [0, 7.8])
def test_a_counter_that_dips_is_not_summed_unasked(journal, dip):
    log = hourly(
        "Rain (mm)",
        lambda hour: 0 if hour < 5 else dip if hour in (10, 14, 18) else 8,
        lambda hour: 0 if hour < 20 else 2,
        lambda hour: 0,
    )
    assert preview(journal, log, kind="rain", zone="UTC").problem.option == "counter"


@pytest.mark.parametrize("nothing", ["", "-", "—", "--"])
def test_a_register_of_wet_days_is_asked_about_however_it_marks_the_rest(journal, nothing):
    rows = [f"2026-03-0{day},{nothing if day % 4 != 1 else 3}" for day in range(1, 10)]
    answer(journal, "\n".join(["Date,Rain mm", *rows]), "dry", kind="rain")
    assert [came for *_, came in facts(journal)].count("dry") == 6


def test_an_estimate_that_is_still_to_come_does_not_cost_a_chance(journal):
    rows = "2026-03-01,It ships,70%,tbd,yes\n2026-03-02,Hours it takes,,5,7"
    bring_in(journal, f"Date,Question,Chance,Estimate,Outcome\n{rows}")
    assert entries(journal)[0].forecasts[0].belief.probabilities[0] == 0.7


def test_teams_as_tips_are_asked_about_beside_a_column_of_matches(journal):
    table = "Date,Match,Anna,Bob\n2026-03-01,Northby - Eastwick,Northby,Eastwick"
    assert "tips" in str(preview(journal, table).problem)


@pytest.mark.parametrize("words", ["by Monday the 14th", "by Friday 20th April", "Fri 21 March"])
def test_a_weekday_must_agree_with_its_date(cli, words):
    asked = "--series", "S", "--kind", "general", "--question", f"It comes {words}"
    assert "Which is meant?" in cli("add", "70", *asked, ok=False).stderr


def test_a_date_field_goes_by_the_weekday_too():
    assert days.read("Friday the 3rd", date(2026, 3, 17), TODAY, Outlook.AHEAD) == date(2026, 4, 3)
    with pytest.raises(InputError, match="is a Monday"):
        days.read("Friday 20 April", None, TODAY, Outlook.AHEAD)


def test_an_estimate_in_a_line_does_not_lose_its_thousands():
    for line in (
        "It costs 1 200 ±100 €",
        "Spend in April 2 500 ±100 €",
        "Rent on 1 May 1 200 ±9 €",
    ):
        with pytest.raises(InputError, match="thousands"):
            estimates.ending(line, TODAY)
    assert estimates.ending("Route 66: 200 ±100 km", TODAY)[1].middle == 200


@pytest.mark.parametrize(
    ("words", "day"),
    [
        ("I am ill April 10-24", "2026-04-24"),
        ("It snows April 10 to 24", "2026-04-24"),
        ("It hails 10 April until 24 April", "2026-04-24"),
        ("Pass the SAT 14 May", "2026-05-14"),
        ("Away 10 April-24 May", "2026-05-24"),
        ("It lands 10 April - 3 May", "2026-05-03"),
        ("It arrives April 10-24, 2027", "2027-04-24"),
        ("It comes Wednesday-Friday", "2026-03-13"),
        ("I call on April 10-11 am", "2026-04-10"),
        ("Ship by 10 Apr-26", "2026-04-10"),
        ("It comes 10/04/2026 - 24/04/2026", "2026-04-24"),
        ("It comes Friday 13th - Monday 16th", "2026-03-16"),
        ("It rains today-tomorrow", "2026-03-11"),
        ("It comes by Wednesday - Friday", "2026-03-13"),
        ("Done by Friday – by 5pm", "2026-03-13"),
        ("Done by 5 June - this year", "2026-06-05"),
        ("The price rises on 10 April to 25", "2026-04-10"),
        ("It arrives April 10-24, 2040", "2040-04-24"),
        ("Ship by Friday - tomorrow is the review", "2026-03-13"),
        ("Report done by 20 April - 3 April is the draft", "2026-04-20"),
        ("Party April 10-12, 2000 people come", "2026-04-12"),
        ("It snows on the 10th of April or 11th", "2026-04-11"),
    ],
)
def test_of_several_days_in_a_sentence_the_last_decides(cli, journal, words, day):
    cli("add", "70", "--series", "S", "--kind", "general", "--question", words)
    assert facts(journal)[0][0] == day


def test_a_date_field_stays_in_its_month_where_the_weekday_fits():
    assert days.read("Sat 14th", date(2026, 2, 7), TODAY, Outlook.AHEAD) == date(2026, 2, 14)


def test_a_date_before_an_estimate_is_none_of_its_thousands():
    assert estimates.ending("Bill due April 30 120-150 €", TODAY)[1].limits == (120, 150)


def test_t_is_not_true_beside_heads_and_tails(cli):
    asked = "--series", "S", "--question", "Toss"
    cli(
        "add",
        "50",
        *asked,
        "--kind",
        "general",
        "--outcomes",
        "Heads,Tails",
        "--date",
        "2026-03-10",
    )
    assert "Heads, Tails" in cli("resolve", "T", *asked, ok=False).stderr


def test_a_register_with_dashes_and_empty_cells_is_asked_about_both(journal):
    amounts = "3", "-", "", "-", "", "2", "-", "", "4"
    rows = [f"2026-03-0{day},{text}" for day, text in enumerate(amounts, 1)]
    found = preview(journal, "\n".join(["Date,Rain mm", *rows]), kind="rain", means=(("-", "0"),))
    assert "an empty cell" in str(found.problem)


def test_metres_are_no_millions_unless_they_may_be(journal):
    table = "Question,Date,Estimate,Actual\nThe jump,2026-03-01,{},{}"
    assert all(preview(journal, table.format(text, 2500000)).problem for text in ("2-3m", "2 M"))
    bring_in(journal, table.format("5 m", 5.2))
    assert entries(journal)[0].question.outcomes == ("m",)


def test_a_kickoff_at_midnight_is_one_beside_other_times(journal):
    rows = "2026-03-07 00:00,Ayr,Bury\n2026-03-07 15:00,Cork,Derby"
    bring_in(journal, f"Date,Home,Away\n{rows}", zone="UTC")
    assert entries(journal)[0].question.cutoff == utc("2026-03-07 00:00")


def test_a_cell_with_an_equals_sign_can_be_given_a_meaning(cli, journal, tmp_path):
    table = "Date,Home,Away,Outcome\n2026-03-01,Ayr,Bury,="
    imported(cli, tmp_path, table, "--means", "==draw")
    assert facts(journal)[0][3] == "draw"


@pytest.mark.parametrize(
    ("line", "is_a_date"),
    [("Days of rain in April 5 to 12", False), ("It is planned for April 10 to 24", True)],
)
def test_figures_behind_a_month_are_days_unless_they_count_something_in_it(line, is_a_date):
    assert (estimates.ending(line, TODAY)[2] == A_DATE) == is_a_date
