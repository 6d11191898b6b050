"""Stations' files bring every element that they hold."""

from datetime import date, datetime, timedelta

import pytest

from forecastdesk.exchange.options import DateOrder
from forecastdesk.model.beliefs import Chances, Estimate
from forecastdesk.model.units import Unit
from tests.stations import garden, read, values, write_weewx
from tests.support import bring_in, offered, preview

ALL = "Rain amount", "High", "Low", "Gust", "Snow"


def hourly(header, line, day="2026-03-04"):
    """A whole day: 2 at 05:00, 12 at 14:00 and 6 otherwise; 1 of rain at 08:00; a gust of 30."""
    stamps = [datetime.fromisoformat(day) + timedelta(hours=hour) for hour in range(1, 25)]
    return "\n".join(
        [
            header,
            *(
                line.format(
                    t=t,
                    c={5: 2, 14: 12}.get(t.hour, 6),
                    r=int(t.hour == 8),
                    sum=int(not 0 < t.hour < 8),
                    g=30 if t.hour == 9 else 4,
                )
                for t in stamps
            ),
        ]
    )


def dly(element, value):
    return f"USW00000001202603{element}" + "-9999   " * 3 + f"{value:5}  W" + "-9999   " * 27


IN_METRIC = [1, 12, 2, 30, None]
FILES = {
    "DWD": (
        "STATIONS_ID;MESS_DATUM;FX;RSK;TXK;TNK\n1;20260304;10.0;1.0;12.0;-2.5\n1;20260305;-999;-999;-999;-999",
        (),
        [1, 12, -2.5, 36, None],
    ),
    "KNMI": (
        "# STN,YYYYMMDD,FXX,TN,TX,RH\n260,20260304,100,-1,120,10",
        (),
        [1, 12, -0.1, 36, None],
    ),
    "KNMI hours": (
        hourly("# STN,YYYYMMDD,HH,T,FX,RH", "260,{t:%Y%m%d},{t.hour},{c}0,{g}0,{r}0"),
        (),
        [1, 12, 2, 108, None],
    ),
    "GHCN": (
        "\n".join(map(dly, ("PRCP", "TMAX", "TMIN", "SNOW", "WSF5"), (10, 120, -25, 30, 100))),
        (),
        [1, 12, -2.5, 36, 3],
    ),
    "NCEI standard": (
        "STATION,DATE,PRCP,SNOW,TMAX,TMIN,WSF5\nUSW1,2026-03-04,0.10,1.0,50,23,10",
        (Unit.INCH,),
        [2.54, 10, -5, 16.09344, 2.54],
    ),
    "NCEI in tenths": (
        "STATION,DATE,PRCP,SNOW,TMAX,TMIN\nUSW1,20260304,10,30,33,-5",
        (Unit.TENTH_MM,),
        [1, 3.3, -0.5, None, 3],
    ),
    "Canada": (
        "Date/Time,Max Temp (°C),Min Temp (°C),Min Temp Flag,Total Snow (cm),Total Precip (mm),Spd of Max Gust (km/h)\n2026-03-04,12,2,N,3,1,<31",
        (),
        [1, 12, None, None, 3],
    ),
    "Open-Meteo": (
        "time,temperature_2m_max (°F),temperature_2m_min (°F),precipitation_sum (mm),wind_gusts_10m_max (kn)\n2026-03-04,50,23,1,10",
        (),
        [1, 10, -5, 18.52, None],
    ),
    "Cumulus": (
        "04/03/26;30;270;15:26;2,0;07:15;12,0;14:23;1013,6;23:28;1020,1;00:02;6,8;12:43;1,0;7,1",
        (Unit.MM, Unit.CELSIUS, Unit.KMH),
        IN_METRIC,
    ),
    "Davis": (
        hourly(
            "                  Temp     Hi    Low    Hi         Rain\n  Date    Time     Out   Temp   Temp Speed   Rain  Rate\n"
            + "-" * 55,
            "{t:%d/%m/%y}  {t:%I:%M%p} {c:4}.0 {c:4}.0 {c:4}.0 {g:3}.0   {r}.00   ---",
        )
        .replace("AM", "a")
        .replace("PM", "p"),
        (Unit.MM, Unit.CELSIUS, Unit.KMH),
        IN_METRIC,
    ),
    "Davis with tabs": (
        hourly(
            "\t\tTemp\tHi\t\tRain\nDate\tTime\tOut\tSpeed\tRain\tRate",
            "{t:%d/%m/%y}\t{t:%H:%M}\t{c}\t{g}\t{r}\t9.9",
        ),
        (Unit.MM, Unit.CELSIUS, Unit.KMH),
        IN_METRIC,
    ),
    "Ecowitt": (
        hourly(
            "Zeit,Temperatur Innen(℃),Temperatur Außen(℃),Taupunkt(℃),Böe(km/h),Regen/Stunde(mm),Regen/Tag(mm)",
            "{t:%Y/%m/%d %H:%M},21,{c},-9,{g},0,{sum}",
        ),
        (),
        IN_METRIC,
    ),
    "Wunderground days": (
        "\nCET,Max TemperatureF,Mean TemperatureF,Min TemperatureF,Max Dew PointF, Max Gust SpeedMPH,PrecipitationIn, Events<br />\n2026-3-4,50,40,23,30,10,0.10,Rain<br />",
        (),
        [2.54, 10, -5, 16.09344, None],
    ),
    "Wunderground times": (
        hourly(
            "\nTime,TemperatureC,DewpointC,WindSpeedGustKMH,HourlyPrecipMM,dailyrainMM<br>",
            "{t:%Y-%m-%d %H:%M:%S},{c},1,{g},0,{sum},\n<br>",
        ),
        (),
        IN_METRIC,
    ),
    "a diary": (
        "Date,Max temp (°C),Min temp (°C),Rain (mm),New snow (cm),Pool temp (°C)\n2026-03-04,12,2,1,3,25",
        (),
        [1, 12, 2, None, 3],
    ),
}


@pytest.mark.parametrize("into", ["Rain amount", "High"])
@pytest.mark.parametrize("name", FILES)
def test_every_element_comes_in_whichever_series_is_named(journal, name, into):
    content, units, expected = FILES[name]
    garden(journal, ALL)
    bring_in(journal, content, into, unit=units, dates=DateOrder.DMY)
    assert [values(journal, each).get(4) for each in ALL] == expected
    assert (
        bring_in(
            journal, content, "Low" if expected[2] else into, unit=units, dates=DateOrder.DMY
        ).size
        == 0
    )


def test_an_element_of_unknown_unit_is_left_out_unless_the_series_needs_it(journal):
    garden(journal, ALL)
    found = preview(journal, FILES["Cumulus"][0], "Rain amount", unit=(Unit.MM,))
    assert (
        "The high is left out. The file does not say which unit “High” is in." in found.batch.notes
    )
    assert preview(journal, FILES["Cumulus"][0], "High", unit=(Unit.MM,)).problem.option == "unit"


def test_the_high_that_is_read_in_the_morning_is_yesterdays_and_the_low_is_not(journal):
    garden(journal, ALL)
    bring_in(
        journal, "Date,Time,Max (°C),Min (°C)\n2026-03-04,09:00,12,2\n2026-03-05,09:00,13,3", "Low"
    )
    assert (values(journal, "High"), values(journal, "Low")) == ({3: 12, 4: 13}, {4: 2, 5: 3})


def test_a_day_with_a_gap_has_no_high_and_no_amount_but_can_be_wet(journal):
    garden(journal, ("Rain", "Heavy rain", "Rain amount", "High"))
    lines = hourly("Time,Temperature (°C),Rain (mm)", "{t:%Y-%m-%d %H:%M},{c},{r}").splitlines()
    bring_in(journal, "\n".join(lines[:13] + lines[15:]), "High")
    assert [values(journal, name) for name in ("Rain", "Heavy rain", "Rain amount", "High")] == [
        {4: "rain"},
        {},
        {},
        {},
    ]


def test_todays_high_is_not_known_while_the_day_lasts(journal):
    garden(journal)
    bring_in(journal, "Date,High (°C),Low (°C)\n2026-03-09,9,1\n2026-03-10,4,-1", "Frost")
    assert [values(journal, name) for name in ("High", "Frost")] == [{9: 9}, {9: "no"}]


def test_a_file_without_rain_is_refused_for_that_first_and_says_the_way_on(cli, tmp_path):
    (path := tmp_path / "temps.csv").write_text(
        "STATION,DATE,TMAX\nUSC1,03/04/2026,50\nUSC2,03/04/2026,51"
    )
    refusal = cli("import", path, "--series", "S", ok=False)
    assert "no usable reading of rain" in refusal.stderr
    assert offered(refusal, "high") == ["--kind", "number", "--element", "high"]


def test_a_log_of_several_forecasts_gives_each_series_its_own_in_its_own_unit(journal):
    held = garden(journal)
    log = "Date,Forecast high (°F),Forecast low (°F),Chance of frost,Chance of rain,Actual high (°F)\n2026-03-04,50,23,80,10,59"
    for name in ("High", "Low", "Frost", "Rain"):
        bring_in(journal, log, name)
    said = [
        journal.entries(held[name])[0].forecasts[0].belief
        for name in ("High", "Low", "Frost", "Rain")
    ]
    assert said == [Estimate(10), Estimate(-5), Chances((0.8, 0.2)), Chances((0.1, 0.9))]
    assert values(journal, "High") == {4: 15}


def test_low_and_high_round_a_forecast_are_its_range(journal):
    high = garden(journal)["High"]
    bring_in(journal, "Date,Low,Forecast,High\n2026-03-04,8,10,13", "High", unit=(Unit.CELSIUS,))
    assert (journal.entries(high)[0].forecasts[0].belief, values(journal, "Low")) == (
        Estimate(10, (8, 13)),
        {},
    )


def test_a_file_does_not_overturn_a_typed_reading_of_another_element(journal):
    read(journal, garden(journal)["High"], date(2026, 3, 4), "15")
    assert bring_in(journal, FILES["DWD"][0], "Rain").clash_count == 1
    assert values(journal, "High") == {4: 15}


@pytest.mark.parametrize(
    ("units", "record", "expected"),
    [
        (1, (50, 0.01, 10), [12.192, 10, 16.09344]),
        (16, (10, 0.01, 10), [4.8, 10, 10]),
        (17, (10, 0.01, 10), [0.48, 10, 36]),
    ],
)
def test_weewx_in_each_of_its_units_across_parts_and_the_clock_change(
    journal, cli, tmp_path, units, record, expected
):
    garden(journal, ALL, zone_name="Europe/Berlin")
    path = write_weewx(
        tmp_path / "weewx.sdb", "2025-09-30 22:00", "2026-03-10 07:00", lambda _: record, units
    )
    before = path.read_bytes()
    cli("import", path, "--series", "High")
    assert [values(journal, name)[9] for name in ("Rain amount", "High", "Gust")] == expected
    assert cli.report("High")["readings"]["n"] == 160
    long_day = cli.report("Rain amount", "--since", "2025-10-26", "--until", "2025-10-26")
    assert long_day["readings"]["mean"] == pytest.approx(expected[0] * 25 / 24)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "options",
    [
        ("--kind", "daily", "--element", "low"),
        ("--kind", "number", "--element", "low", "--below", "0"),
        ("--kind", "number"),
        ("--element", "low", "--below", "-200"),
        ("--element", "low", "--below", "0", "--at-least", "1"),
    ],
)
def test_options_that_describe_no_series_are_refused(cli, tmp_path, options):
    (path := tmp_path / "dwd.txt").write_text(FILES["DWD"][0])
    cli("import", path, "--series", "S", *options, ok=False)
    assert not cli.path.exists()


def test_a_column_that_may_be_snow_or_gusts_is_named(journal):
    diary = "Date,Rain mm,Snow cm,Max wind (km/h)\n2026-01-05,2.5,3,61\n2026-01-06,0,0,20"
    notes = " ".join(preview(journal, diary).batch.notes)
    assert "If “Snow cm” is new snow" in notes
    assert "If “Max wind (km/h)” is the highest gust" in notes


def test_naming_the_column_of_the_high_settles_that_question(cli, tmp_path):
    file = tmp_path / "days.csv"
    file.write_text(
        "date,actual_mean_temp,actual_max_temp\n2026-01-05,4,7\n2026-01-06,5,9", "utf-8"
    )
    command = (
        "import",
        file,
        "--series",
        "S",
        "--kind",
        "number",
        "--element",
        "high",
        "--unit",
        "C",
    )
    assert "--map high=actual_max_temp" in cli(*command, ok=False).stderr
    cli(*command, "--map", "high=actual_max_temp")
    assert cli.report("S")["readings"] == {"n": 2, "mean": 8}
