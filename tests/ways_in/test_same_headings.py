"""What a heading says of its event, scale or unit holds in every kind of table."""

from datetime import date

import pytest

from forecastdesk.journal import setting_up
from forecastdesk.model.elements import Element
from forecastdesk.model.records import Role
from forecastdesk.model.units import Unit
from forecastdesk.text.unit_words import unit_named
from tests.support import bring_in, facts, preview, rain_series


@pytest.fixture
def take(cli, tmp_path):
    def take(content, *options, ok=True, series="S"):
        path = tmp_path / "file.csv"
        path.write_text(content, "utf-8")
        return cli("import", path, "--series", series, *options, ok=ok)

    return take


@pytest.mark.parametrize(
    ("event", "heading", "fits"),
    [
        ("high --at-least 25", "Chance below 25°C", False),
        ("high --at-least 25", "Chance above 25°C", True),
        ("low --below 0", "Chance above 0°C", False),
        ("low --below 0", "Chance below 32 °F", True),
        ("high --at-least 32", "Chance of high > 90°F (32°C)", True),
        ("high --at-least 32", "Chance of high > 90°F", True),
        ("high --at-least 25", "Chance of high > 30 °C", False),
        ("high --at-least 25.4", "Chance above 25°C", False),
    ],
)
def test_a_heading_must_name_the_series_event(take, event, heading, fits):
    element = event.split()[0]
    table = f"Date,{heading},Met Office chance,{element} (°C)\n2026-03-01,90%,20%,5"
    done = take(table, "--kind", "daily", "--element", *event.split(), ok=fits)
    assert ("Me (1) and Met Office (1)" in done.stdout) if fits else ("is not" in done.stderr)


@pytest.mark.parametrize(
    ("event", "own", "other"),
    [
        ("high --at-least 25", "Chance above 25°C", "Chance below 10°C"),
        ("high --at-least 25", "Chance", "Chance above 30°C"),
        ("low --below 0", "Frost chance", "Chance below -5°C"),
        ("low --below 5", "Chance below 5°C", "Chance of frost"),
        ("rain --at-least 1", "Chance of more than 1 mm", "Chance > 50 km/h"),
        ("rain --at-least 1", "Chance of at least 1 mm", "Chance of at least 5 mm"),
    ],
)
def test_a_column_for_another_event_is_left_beside_the_series_own(take, journal, event, own, other):
    take(f"Date,{own},{other}\n2026-03-01,90%,20%", "--kind", "daily", "--element", *event.split())
    assert facts(journal)[0][2] == [("Me", 0.9)]


@pytest.mark.parametrize(("series", "fits"), [("Cold night", False), ("Bodenfrost", True)])
def test_frost_is_below_zero_unless_the_series_calls_its_own_threshold_so(journal, series, fits):
    table = "Date,Chance of frost\n2026-03-01,90%"
    problem = preview(journal, table, series, element=Element.LOW, below="3").problem
    assert problem is None if fits else "is not for" in str(problem)


def test_a_rivals_column_does_not_take_the_place_of_ones_own_for_another_event(journal):
    table = "Date,Frost chance,Chance below 2°C (BBC)\n2026-03-01,90%,80%"
    problem = preview(journal, table, element=Element.LOW, below="2").problem
    assert str(problem).startswith("“Frost chance” is not for")


def test_a_chance_of_a_temperature_is_none_of_rain(take):
    table = "Date,Chance above 20°C,Rain mm\n2026-03-01,90%,5"
    assert "is not the chance" in take(table, "--kind", "rain", ok=False).stderr


def test_chances_out_of_ten_are_so_for_each_outcome(journal):
    headings = ",".join(f"{side} chance (0-10)" for side in ("Home", "Draw", "Away"))
    bring_in(journal, f"Date,Home,Away,{headings}\n2026-03-01,Ayr,Bury,5,3,2")
    assert facts(journal)[0][2] == [("Me", 0.5, 0.3)]


@pytest.mark.parametrize("step", [1, -1])
def test_the_latest_empty_cells_wait_in_either_order_of_rows(take, journal, step):
    marks = ["", "yes", "", "yes", "", ""]
    rows = [f"2026-03-0{day},60%,{mark}" for day, mark in enumerate(marks, 1)]
    take("\n".join(["Date,Chance,Done", *rows[::step]]), "--kind", "daily", "--means", "=no")
    assert [came for *_, came in facts(journal)] == ["no", "yes", "no", "yes", "open", "open"]


def test_a_bets_kickoff_may_hold_its_day(journal):
    log = "Placed,Kick-off,Match,Selection,Odds,Stake\n2026-03-05,2026-03-07 15:00,A - B,A,2,10"
    bring_in(journal, log, zone="UTC")
    assert journal.bets(journal.series_named("S"))[0].day == date(2026, 3, 7)


@pytest.mark.parametrize("unit", Unit)
def test_every_unit_is_known_by_its_own_name(unit):
    assert unit_named(unit.value) is unit


def test_tenths_of_a_metre_a_second_are_tenths(take, cli):
    heading = "gust (0.1 m/s)"
    take(f"date,{heading}\n2026-03-01,20", "--element", "gust", "--map", f"gust={heading}")
    assert cli.report("S")["readings"]["mean"] == pytest.approx(7.2, abs=0.001)


def test_an_import_says_when_a_stations_new_series_closes_deep_in_its_day(take, journal):
    rain_series(journal)
    station = journal.series_named("Rain").station.name
    done = take("date,high (°C)\n2026-03-01,9", "--element", "high", "--station", station)
    assert "10 hours into" in done.stdout


def test_a_source_is_not_offered_as_oneself(journal):
    table = "date,forecaster,probability\n2026-03-01,Met Office,30\n2026-03-01,Tom,40"
    rain_series(journal)
    bring_in(journal, table, "Rain")
    setting_up.edit_forecaster(journal, "Met Office", "Met Office", Role.SOURCE)
    assert preview(journal, table, "Rain").people == ["Tom"]


@pytest.mark.parametrize(
    ("event", "heading"),
    [("snow --at-least 20", "Chance of 2 in of snow"), ("gust --at-least 60", "Chance ≥ 5 mm")],
)
def test_another_threshold_is_refused_in_any_spelling(take, event, heading):
    table = f"Date,{heading}\n2026-03-01,90%"
    assert "is not" in take(table, "--kind", "daily", "--element", *event.split(), ok=False).stderr


@pytest.mark.parametrize("title", ["Chance of rain 2024", "PoP 2024"])
def test_a_year_of_chances_is_not_one_of_amounts(take, title):
    take(f"{title}\nDay,Jan,Feb,Mar\n1,30,40,50\n2,10,20,30", "--unit", "mm", ok=False)


@pytest.mark.parametrize("letters", ["1,X,2", "1,N,2", "H,N,A"])
def test_names_above_any_letters_for_the_outcomes(journal, letters):
    table = f",,,Anna,,,Bob,,\nDate,Home,Away,{letters},{letters}\n2026-03-01,Ayr,Bury,50,30,20,20,30,50"
    bring_in(journal, table)
    assert facts(journal)[0][2] == [("Anna", 0.5, 0.3), ("Bob", 0.2, 0.3)]


@pytest.mark.parametrize(
    ("event", "table"),
    [
        ("rain --below 1", "Date,Chance of rain,Rain (mm)\n2026-03-01,90%,8"),
        ("rain --below 1", "Date,Chance,Rained\n2026-03-01,10%,yes"),
        ("low --at-least 0", "Date,Chance,Frost\n2026-03-01,10%,yes"),
        ("low --below 0", "Date,Confidence low above 5 °C\n2026-03-01,90%"),
    ],
)
def test_a_column_for_the_opposite_event_is_refused(take, event, table):
    refusal = take(table, "--kind", "daily", "--element", *event.split(), ok=False)
    assert "all the same" in refusal.stderr


def test_another_currency_in_a_heading_is_asked_about(take, cli):
    cli("add", "20", "--series", "S", "--kind", "number", "--unit", "€")
    table, how = "Date,Estimate in $\n2026-03-01,20", ("--map", "estimate=Estimate in $")
    assert "Is that the same?" in take(table, *how, ok=False).stderr
