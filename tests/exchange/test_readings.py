"""Which day a gauge's or a console's rain belongs to, and how much it is."""

from datetime import UTC, datetime, timedelta

import pytest

from forecastdesk.model.elements import Element
from forecastdesk.model.kinds import Kind
from forecastdesk.model.units import Unit
from tests.support import bring_in, facts, preview

START = datetime(2026, 1, 12, tzinfo=UTC)
HOURS = [START + timedelta(hours=hour) for hour in range(1, 73)]
# By the hour at whose end it is stamped: 12 January has 3 mm, the 13th none and the 14th 0.6.
FELL = {5: 1.0, 6: 0.5, 24: 1.5, 60: 0.2, 62: 0.4}


def table(heading, values, stamp="{:%Y-%m-%d %H:%M}".format, without=()):
    rows = [f"{stamp(at)},{value:.1f}" for at, value in zip(HOURS, values, strict=True)]
    return "\n".join([f"Time,{heading}", *(r for n, r in enumerate(rows, 1) if n not in without)])


def fell():
    return [FELL.get(hour, 0) for hour in range(1, 73)]


def counted(start=0.0, is_daily=True):
    return [
        start + sum(fell()[hour // 24 * 24 if is_daily else 0 : hour + 1]) for hour in range(72)
    ]


def amounts(journal, content, **options):
    plan = bring_in(journal, content, zone="UTC", **options)
    return {reading.last.day: reading.amount.value for reading in plan.readings}


@pytest.mark.parametrize(
    "content",
    [
        table("Rain (mm)", fell()),
        table("Rain (mm)", fell(), lambda at: int(at.timestamp())),
        table("Rain (mm)", fell(), lambda at: int(at.timestamp()) * 1000),
        table("Daily Rain (mm)", counted()),
        table("Regen heute (mm)", counted()),
        table("Yearly rain (mm)", counted(812.4, is_daily=False)),
    ],
    ids=["hours", "unix", "milliseconds", "daily counter", "German counter", "yearly counter"],
)
def test_every_log_of_the_same_rain_gives_the_same_days(journal, content):
    assert amounts(journal, content) == pytest.approx({12: 3.0, 13: 0, 14: 0.6})


def test_a_counter_under_a_plain_heading_is_asked_about(journal):
    content = table("Rain (mm)", counted())
    assert preview(journal, content, zone="UTC").problem.option == "counter"
    assert amounts(journal, content, counter=True) == pytest.approx({12: 3.0, 13: 0, 14: 0.6})


def test_a_gap_leaves_a_wet_day_wet_and_a_dry_one_open(journal):
    content = table("Rain (mm)", fell(), without=(*range(10, 15), *range(30, 35)))
    plan = bring_in(journal, content, zone="UTC")
    assert [(row[0][-2:], row[3]) for row in facts(journal)] == [("12", "rain"), ("14", "rain")]
    assert [reading.amount.is_lower_limit for reading in plan.readings] == [True, False]
    assert amounts(journal, content, take_gaps=True)[13] == 0


def test_a_stamp_in_utc_is_moved_to_the_series_days(journal):
    content = table("Nederbördsmängd", fell(), "{:%Y-%m-%d,%H:%M}".format)
    content = "Stationsnamn,Klimatnummer\nLund,5\n" + content.replace("Time", "Datum,Tid (UTC)")
    plan = bring_in(journal, content, zone="Europe/Stockholm", unit=(Unit.MM,))
    assert {each.last.day: each.amount.value for each in plan.readings}[13] == 1.5


NOAA = 'STATION,NAME,DATE,PRCP,PRCP_ATTRIBUTES\n{},X,2026-01-13,0.5,",,7,{}"'
COCORAHS = "ObservationDate,ObservationTime,StationNumber,TotalPrecipAmt\n2026-01-13,{},CO-1,0.5"
BUREAU = (
    "Product code,Bureau of Meteorology station number,Year,Month,Day,"
    "Rainfall amount (millimetres)\nIDCJAC0009,086338,2026,01,13,5"
)


@pytest.mark.parametrize(
    ("content", "day"),
    [
        (NOAA.format("USC00042319", "0700"), 12),
        (NOAA.format("USC00042319", "1700"), 13),
        (NOAA.format("USW00023174", ""), 13),
        (NOAA.format("US1COLR0001", ""), 12),
        (COCORAHS.format("07:00 AM"), 12),
        (COCORAHS.format("09:00 PM"), 13),
        (BUREAU, 12),
        ("Date,Time,Rain\n2026-01-13,09:00,5", 12),
    ],
)
def test_a_morning_reading_is_for_the_day_before(journal, content, day):
    assert list(amounts(journal, content, unit=(Unit.INCH,))) == [day]


def test_a_volunteers_station_without_times_is_asked_about(journal):
    content = NOAA.format("USC00042319", "")
    assert preview(journal, content, unit=(Unit.INCH,)).problem.option == "morning"


def test_knmi_counts_hours_from_1_to_24(journal):
    rows = [f"260,202601{12 + h // 24},{h % 24 + 1},{mm * 10:.0f}" for h, mm in enumerate(fell())]
    content = "\n".join(["# STN,YYYYMMDD,HH,RH", *rows])
    assert amounts(journal, content) == pytest.approx({12: 3.0, 13: 0, 14: 0.6})


def test_rain_per_hour_is_not_added_up_over_minutes(journal):
    rows = [f"2026-01-12 10:{minute:02},{minute % 3}" for minute in range(0, 60, 5)]
    content = "\n".join(["Time,Hourly rain (mm)", *rows])
    assert "rain per hour" in str(preview(journal, content).problem)


def test_stamps_that_are_called_a_start_or_utc_are_taken_so(journal):
    starts = table("Rain (mm)", fell(), lambda at: f"{at - timedelta(hours=1):%Y-%m-%d %H:%M}")
    assert amounts(journal, starts.replace("Time", "Start")) == pytest.approx(
        {12: 3, 13: 0, 14: 0.6}
    )
    content = table("Rain (mm)", fell()).replace("Time", "dateutc")
    plan = bring_in(journal, content, "T", zone="Europe/Stockholm")
    assert {each.last.day: each.amount.value for each in plan.readings}[13] == 1.5


def test_a_day_from_start_to_end_is_that_of_its_start(journal):
    content = "Start,End,Rain (mm)\n2026-01-05 09:00,2026-01-06 09:00,4"
    assert amounts(journal, content) == {5: 4}


def test_a_counter_that_drops_out_invents_no_rain(journal):
    values = counted(812.4, is_daily=False)
    values[33] = 0
    assert amounts(journal, table("Yearly rain (mm)", values)) == pytest.approx({12: 3, 14: 0.6})


def test_a_rolling_total_is_not_added_up(journal):
    assert "cannot be added up" in str(
        preview(journal, table("Rain last 24h (mm)", fell())).problem
    )


@pytest.mark.parametrize(
    ("headings", "day"),
    [
        ("Chance of rain tomorrow,Rain today (mm)", "06"),
        ("Chance of rain,Yesterday's rain (mm)", "05"),
    ],
)
def test_tomorrow_and_yesterday_in_a_heading_move_its_column(journal, headings, day):
    bring_in(journal, f"Date,{headings}\n2026-01-05,90,0\n2026-01-06,10,5")
    assert (f"2026-01-{day}", "", [("Me", 0.9)], "rain") in facts(journal)


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ((100, 102, 101.8, 103, 103, 104), {2: 2, 3: 0, 4: 1.2, 5: 0, 6: 1}),
        ((100, 102, 0, 102, 103, 103), {2: 2, 4: 0, 5: 1, 6: 0}),
        ((100, 102, 0, 1, 3, 3), {2: 2, 3: 0, 4: 1, 5: 2, 6: 0}),
    ],
    ids=["corrected", "dropped out", "reset"],
)
def test_a_counter_that_is_read_daily_invents_no_rain(journal, values, expected):
    rows = (f"2026-01-{day:02},{value}" for day, value in enumerate(values, 1))
    content = "\n".join(["Date,Yearly rain (mm)", *rows])
    assert amounts(journal, content, counter=True) == pytest.approx(expected)


def test_two_lows_for_one_day_give_the_lower(journal):
    content = "End date,Low (°C)\n2026-03-01 18:00,2\n2026-03-02 00:00,-3\n2026-03-04 00:00,1"
    assert amounts(journal, content, kind=Kind.NUMBER, element=Element.LOW) == {1: -3, 3: 1}


def test_an_imported_range_of_rain_does_not_reach_below_nothing(journal):
    content = "Date,Estimate (mm),Lower,Upper,Rain (mm)\n2026-03-01,1,-1,3,0"
    plan = bring_in(journal, content, kind=Kind.NUMBER, element=Element.RAIN)
    assert [forecast.belief.limits for _, forecast in plan.forecasts] == [(0, 3)]


def test_an_hour_that_is_a_lower_limit_keeps_its_day_open(journal):
    content = table("Rain (mm)", [0] * 72).replace("01-13 05:00,0.0", "01-13 05:00,≥0.1")
    bring_in(journal, content, zone="UTC")
    assert [row[3] for row in facts(journal)] == ["dry", "open", "dry"]


@pytest.mark.parametrize("stamp", ["2024-01-{}T07:00:00-05:00", "2024-01-{}T12:00:00Z"])
def test_a_morning_is_the_stations_own_however_it_is_stamped(journal, stamp):
    rows = (f"{stamp.format(day)},{day}" for day in (10, 11))
    plan = bring_in(journal, "\n".join(["Date,Rain (mm)", *rows]), zone="America/New_York")
    assert {each.last.day: each.amount.value for each in plan.readings} == {9: 10, 10: 11}
