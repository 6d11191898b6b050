"""Which unit a column is in, and what a separator in a figure marks."""

from datetime import time, timedelta

import pytest

from forecastdesk.exchange import headings
from forecastdesk.exchange.options import Ambiguous
from forecastdesk.exchange.uses import Use
from forecastdesk.model.beliefs import Estimate
from forecastdesk.model.elements import Element, Measure
from forecastdesk.model.kinds import Kind
from forecastdesk.model.results import VOID
from forecastdesk.model.units import Unit
from tests.stations import garden, values
from tests.support import answer, bring_in, facts, preview, utc

SNOWY = "Date,Rain (mm),Snowfall\n2026-03-01,0.1,2\n2026-03-02,4,0\n"
STATION = ("Rain", "Rain amount", "Snow")


def measured(journal):
    return values(journal, "Rain amount"), values(journal, "Snow")


@pytest.mark.parametrize(("unit", "snow"), [("cm", 2), ("in", 5.08), ("snow=mm", 0.2)])
def test_a_unit_for_the_snow_leaves_the_rain_as_its_heading_has_it(
    journal, cli, tmp_path, unit, snow
):
    garden(journal, STATION)
    (tmp_path / "log.csv").write_text(SNOWY)
    cli("import", tmp_path / "log.csv", "--series", "Rain", "--unit", unit)
    assert measured(journal) == ({1: 0.1, 2: 4}, {1: snow, 2: 0})


@pytest.mark.parametrize("units", [(Unit.MM, Unit.INCH), (Unit.INCH, Unit.MM)])
def test_of_two_bare_units_the_rain_takes_the_one_that_the_snow_leaves(journal, units):
    garden(journal, STATION)
    bring_in(journal, SNOWY.replace(" (mm)", ""), "Rain", unit=units)
    assert measured(journal) == ({1: 0.1, 2: 4}, {1: 5.08, 2: 0})


def test_the_answer_about_the_snow_is_for_the_snow_and_is_remembered(journal):
    garden(journal, STATION)
    plain = SNOWY.replace(" (mm)", "")
    rain = (Measure(Element.RAIN, Unit.MM),)
    asked = preview(journal, plain, "Rain", unit=rain).optional_question
    [inches] = (reply.value for reply in asked.replies if reply.label == "Inches")
    bring_in(journal, plain, "Rain", unit=(*inches, *rain))
    bring_in(journal, "Date,Rain,Snowfall\n2026-03-03,3,1\n", "Rain")
    assert measured(journal) == ({1: 0.1, 2: 4, 3: 3}, {1: 5.08, 2: 0, 3: 2.54})


def test_an_estimates_own_unit_outlasts_an_answer_about_the_readings(journal):
    series = garden(journal, STATION)["Rain amount"]
    answer(journal, "Date,Estimate (in),Rain\n2026-03-01,0.5,10\n", "Millimetres", "Rain amount")
    [entry] = journal.entries(series)
    assert (entry.forecasts[0].belief.middle, series.value_of(entry)) == (12.7, 10)


def test_a_window_given_for_the_high_does_not_move_the_rains_day(journal):
    garden(journal)
    window = (time(9), time(18))
    found = preview(journal, "Date,High (C)\n2026-03-01,8\n", "High", window=window)
    assert "The days of “Garden” run" in str(found.problem)


@pytest.mark.parametrize(
    ("cells", "meant"),
    [
        (("1,200", "12.5"), [1200, 12.5]),
        (("1.250", "3,5"), [1250, 3.5]),
        (("1.250", "3.5"), [1.25, 3.5]),
        (("1,200", "1,234.5"), [1200, 1234.5]),
        (("1.200", "2.000.000"), [1200, 2000000]),
        (("0.125", "7"), [0.125, 7]),
    ],
)
def test_a_separator_means_what_the_other_figures_show(journal, cells, meant):
    rows = [f"2026-03-0{at + 1};{cell}" for at, cell in enumerate(cells)]
    bring_in(journal, "\n".join(["date;actual", *rows]), kind=Kind.NUMBER)
    assert list(values(journal, "S").values()) == meant


def bet_log(*stakes, odds="2.5"):
    rows = [f"2026-03-0{at + 1};Aston - Burn;Aston;{odds};{each}" for at, each in enumerate(stakes)]
    return "\n".join(["Date;Match;Selection;Odds;Stake", *rows])


@pytest.mark.parametrize(
    ("log", "meant"),
    [
        (bet_log("3.126", "6.25"), [3.13, 6.25]),
        (bet_log("£1,000", "£20"), [1000, 20]),
        (bet_log("1.000 €", "20 €", odds="2,5"), [1000, 20]),
    ],
)
def test_so_does_one_in_a_stake(journal, log, meant):
    series = bring_in(journal, log).series
    assert list(journal.ledger(series.id, journal.now()).stake) == meant


def test_a_stake_that_nothing_explains_is_asked_about(journal):
    asked = preview(journal, bet_log("3.125", "10")).problem
    assert isinstance(asked, Ambiguous)
    assert asked.option == "thousands"


@pytest.mark.parametrize(
    ("heading", "currency"),
    [("Stake SEK", "SEK"), ("Stake (kr)", "kr"), ("Stake in €", "€"), ("Stake (net)", "")],
)
def test_a_heading_names_a_currency_as_a_cell_does(journal, heading, currency):
    bring_in(journal, bet_log("10").replace("Stake", heading))
    assert journal.series_named("S").aids.currency == currency


def test_spaces_may_part_thousands(journal):
    bring_in(journal, "date;actual\n2026-03-01;11 000\n2026-03-02;1\u00a0200,5", kind=Kind.NUMBER)
    assert values(journal, "S") == {1: 11000, 2: 1200.5}


def test_a_bet_log_is_read_as_warily_as_any_table(journal):
    head = "Date,Match,Selection,Odds,Stake"
    comma = preview(journal, f"{head}\n2026-03-01,A - B,A,2,5,10").problem
    assert "more cells than the header" in str(comma)
    percent = preview(journal, f"{head},Chance (%)\n2026-03-01,A - B,A,81,1,0.8").problem
    assert percent.option == "scale"


def test_a_word_that_means_nothing_leaves_a_bets_cell_empty(journal):
    rows = [f"2026-03-0{day},A - B,n/a,A,2,1,SP,—" for day in (1, 2, 3)]
    log = "\n".join(
        [
            "Date,Match,Market,Selection,Odds,Stake,Closing odds,Bettor",
            *rows,
            "2026-03-04,C - D,,C,2,1,1.9,",
        ]
    )
    series = answer(journal, log, "Nothing is known").series
    bet = journal.ledger(series.id, journal.now()).bets[0]
    assert (bet.closing, bet.market, bet.bettor) == (None, "", "Me")


def test_a_reading_as_an_evenings_window_ends_is_for_the_day_that_ends(journal):
    window = (time(18), time(18))
    bring_in(journal, "Date,Rain (mm)\n2026-03-05 18:00,5\n2026-03-06 18:00,0", window=window)
    assert values(journal, "S") == {4: "rain", 5: "dry"}


@pytest.mark.parametrize(
    ("start", "missing", "days"),
    [
        (0, range(22, 25), {3: "dry", 6: "dry"}),
        (0, range(23, 25), {3: "dry", 6: "dry"}),
        (9, range(26, 34), {3: "dry", 6: "dry"}),
        (0, range(26, 34), {3: "dry", 4: "dry", 5: "rain", 6: "dry"}),
    ],
)
def test_what_a_counter_gains_in_a_gap_between_two_days_decides_neither(
    journal, start, missing, days
):
    hours = (hour for hour in range(-24 + start, 73 + start) if hour not in missing)
    rows = [
        f"{utc('2026-03-04') + timedelta(hours=hour):%Y-%m-%d %H:%M},{100 + 5 * (hour > missing[0])}"
        for hour in hours
    ]
    log = "\n".join(["Time,Yearly rain (mm)", *rows])
    bring_in(journal, log, counter=True, zone="UTC", window=(time(start), time(start)))
    assert values(journal, "S") == days


def test_a_kickoff_is_recognised_in_any_form_that_can_be_read(journal):
    table = "Date,Time,Home,Away\n2026-03-14,15 Uhr,A,B\n2026-03-15,18 Uhr,C,D"
    series = bring_in(journal, table, zone="UTC").series
    assert [entry.question.cutoff.hour for entry in journal.entries(series)] == [15, 18]


def test_a_date_with_points_is_a_date_among_estimates(journal):
    series = bring_in(journal, "Due,Question,Prediction\n20.04.2026,It arrives,15.04.2026").series
    assert journal.entries(series)[0].question.outcomes == ("date",)


def test_a_bet_on_totals_is_no_line_of_totals(journal):
    rows = "Totals,2026-03-01,A - B,Over 2.5,1.9,10\n1X2,2026-03-01,A - B,A,2,10\nTotal,,,,,20"
    assert len(bring_in(journal, f"Market,Date,Match,Selection,Odds,Stake\n{rows}").bets) == 2


def test_a_bets_time_is_in_the_zone_that_its_heading_names(journal):
    log = "Date (UTC),Match,Selection,Odds,Stake\n2026-03-01 20:00,A - B,A,2,10"
    [bet] = bring_in(journal, log, zone="Australia/Sydney").bets
    assert (bet.placed, bet.day.day) == (utc("2026-03-01 20:00"), 2)


def test_a_lay_is_refused_where_only_its_event_says_so(journal):
    found = preview(journal, "Date,Event,Odds,Stake\n2026-03-01,Lay Northby,3,10")
    assert "Log a lay as" in str(found.problem)


@pytest.mark.parametrize(("cell", "millimetres"), [("0.500", 0.05), ("1 234", 123.4)])
def test_tenths_have_thousands_like_any_figure(journal, cell, millimetres):
    garden(journal, STATION)
    bring_in(
        journal,
        f"Date;Rain (0.1 mm)\n2026-03-01;{cell}",
        "Rain",
        map=((Use.AMOUNT, "Rain (0.1 mm)"),),
    )
    assert values(journal, "Rain amount") == {1: millimetres}


@pytest.mark.parametrize("tail", ["2:1 (0:1)", "2:1 n.V.", "(2:1)"])
def test_a_calendars_score_is_read_like_a_tables(journal, tail):
    event = f"BEGIN:VEVENT\nDTSTART:20260301T150000Z\nSUMMARY:Northby - Eastwick {tail}\nEND:VEVENT"
    bring_in(journal, f"BEGIN:VCALENDAR\n{event}\nEND:VCALENDAR\n")
    assert facts(journal) == [("2026-03-01", "Northby v Eastwick", [], "home")]


@pytest.mark.parametrize(
    ("table", "kind"),
    [
        ("date,estimate,actual\n2026-03-01,4,", Kind.NUMBER),
        ("date,home,away,score\n2026-03-02,C,D,1:0\n2026-03-03,E,F,1:1\n2026-03-01,A,B,", None),
    ],
)
def test_a_word_can_mean_void_in_any_column_of_results(journal, table, kind):
    series = bring_in(
        journal, f"{table}called off", kind=kind, means=(("called off", "void"),)
    ).series
    assert series.outcome_of(journal.entries(series)[0]) == VOID


def test_a_threshold_takes_any_spelling_of_its_unit():
    assert headings.parse("Chance of rain over 0.25 inch").threshold_mm == 6.35


def test_estimates_with_spaces_in_their_thousands_are_found(journal):
    table = "Date;Estimate;Lower;Upper;Actual\n2026-03-01;8 000;6 500;11 000;9 120"
    [entry] = journal.entries(bring_in(journal, table, kind=Kind.NUMBER).series)
    assert entry.forecasts[0].belief == Estimate(8000, (6500, 11000))
