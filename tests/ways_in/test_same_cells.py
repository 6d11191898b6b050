"""A cell says the same in whichever column it stands, and however "nothing" is written."""

from datetime import date

import pytest

from forecastdesk.model.beliefs import Estimate
from forecastdesk.model.moments import day_number
from forecastdesk.model.records import A_DATE
from forecastdesk.text import estimates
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
    "days",
    ["10 to 24 April", "10-24 April", "April 10-24", "10 April - 24 April", "10/11 April"],
)
def test_several_days_in_a_cell_are_not_a_day_of_another_year(journal, days):
    found = preview(journal, f"Question,Date,Chance\nThe trip happens,{days},70%")
    assert f"Line 2, column “Date”, value “{days}”" in str(found.problem)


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
