"""The daily tables of weather services and gauge networks."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import numpy as np
from msgspec.structs import astuple

from forecastdesk.exchange import cells
from forecastdesk.exchange.format import Table
from forecastdesk.exchange.layout import Layout
from forecastdesk.exchange.open_meteo import VARIABLES
from forecastdesk.exchange.sheet import Row, Sheet, key
from forecastdesk.exchange.uses import USE_FOR, Use
from forecastdesk.model.batch import Batch
from forecastdesk.model.elements import AMERICAN, Element, Units
from forecastdesk.model.errors import InputError
from forecastdesk.model.hours import is_for_the_day_before
from forecastdesk.model.records import Origin
from forecastdesk.model.stations import Window
from forecastdesk.model.units import Unit
from forecastdesk.text import typed_times

_KNMI_AMOUNT = "RH|RD"
_BUREAU_STATION = "Bureau of Meteorology station number"
_BUREAU_AMOUNT = "Rainfall amount (millimetres)"
_BUREAU_SPAN = "Period over which rainfall was measured (days)"
_CANADA = {
    "Total Precip (mm)": Use.AMOUNT,
    "Max Temp (°C)": Use.HIGH,
    "Min Temp (°C)": Use.LOW,
    "Spd of Max Gust (km/h)": Use.GUST,
    "Total Snow (cm)": Use.SNOW,
}
# Accumulated over several days, or of uncertain amount.
_CANADA_DOUBTS = ("A", "C", "F", "L", "N", "Y")
NOAA_COLUMNS = {
    "PRCP": Use.AMOUNT,
    "TMAX": Use.HIGH,
    "TMIN": Use.LOW,
    "WSFG|WSF5": Use.GUST,
    "SNOW": Use.SNOW,
}


def units(rain: Unit, temperature: Unit, gust: Unit, snow: Unit) -> dict[Element, Unit]:
    return {each: Units(rain, temperature, gust, snow).measure(each).unit for each in Element}


AMERICAN_UNITS = units(*astuple(AMERICAN))
NOAA_UNITS = units(Unit.TENTH_MM, Unit.TENTH_CELSIUS, Unit.TENTH_MS, Unit.MM)
_DWD_UNITS = units(Unit.MM, Unit.CELSIUS, Unit.MS, Unit.CM)
_KNMI_UNITS = units(Unit.TENTH_MM, Unit.TENTH_CELSIUS, Unit.TENTH_MS, Unit.CM)


@dataclass(frozen=True, kw_only=True)
class StationFormat(Table):
    is_a_stations: bool = True


def _always(row: Row, window: Window) -> bool:
    return True


def noaa_morning(row: Row, window: Window) -> bool | None:
    """By the time of the reading where it is given, and otherwise by the station's network."""
    observed = "".join(row.text("PRCP_ATTRIBUTES").split(",")[3:4]).strip()
    with suppress(InputError):
        return is_for_the_day_before(typed_times.time_of_day(observed), window)
    network = row.text("Station").removeprefix("GHCND:")[:3]
    return None if network == "USC" else network in ("US1", "CA1", "ASN")


def _service(
    name: str, station: str, day: str, readings: dict[str, Use], layout: Layout, **more: Use
) -> Table:
    """Any one of the columns of readings will do."""
    columns = {day: Use.DATE, **readings, **more}
    return StationFormat(
        name=name, needs=(station, day, "|".join(readings)), columns=columns, layout=layout
    )


def _knmi_traces(sheet: Sheet, batch: Batch) -> Sheet:
    at = sheet.find(_KNMI_AMOUNT)
    if at is None:
        return sheet
    return sheet.rewritten(at, lambda row: "T" if cells.equals(row[at], -1) else row[at])


def by_noaa_flags(value: str, measurement: str, quality: str) -> str:
    """P is a zero that was presumed, not measured; any quality flag marks a failed check."""
    if measurement.strip() == "P" or quality.strip():
        return ""
    return "T" if measurement.strip() == "T" and cells.equals(value, 0) else value


def _by_ncei_flags(at: int, flags: int, row: list[str]) -> str:
    measurement, quality, *_ = (*row[flags].split(","), "")
    return by_noaa_flags(row[at], measurement, quality)


def _ncei_flags(sheet: Sheet, batch: Batch) -> Sheet:
    for name in "|".join(NOAA_COLUMNS).split("|"):
        at, flags = sheet.find(name), sheet.find(f"{name}_ATTRIBUTES")
        if at is not None and flags is not None:
            sheet = sheet.rewritten(at, partial(_by_ncei_flags, at, flags))
    return sheet


def _by_canadas_flag(at: int, flag: int, row: list[str]) -> str:
    """A gust under their limit is given as "<31", which is no value to score."""
    if row[flag].upper() in _CANADA_DOUBTS or row[at].startswith("<"):
        return ""
    return "T" if row[flag].upper() == "T" else row[at]


def _canada_flags(sheet: Sheet, batch: Batch) -> Sheet:
    for heading in _CANADA:
        at, flag = sheet.find(heading), sheet.find(f"{heading.partition('(')[0]} Flag")
        if at is not None and flag is not None:
            sheet = sheet.rewritten(at, partial(_by_canadas_flag, at, flag))
    return sheet


def _open_meteo_offset(sheet: Sheet, batch: Batch) -> Sheet:
    """One offset from UTC, named above the header, serves every time in the file."""
    names, values = [*sheet.above, [], []][:2]
    seconds = dict(zip(map(key, names), values, strict=False)).get("utcoffsetseconds")
    if seconds is None:
        return sheet
    minutes = round((cells.number(seconds) or 0) / 60)
    offset = f"{'-' if minutes < 0 else '+'}{abs(minutes) // 60:02}:{abs(minutes) % 60:02}"
    at = sheet.index("time")
    return sheet.rewritten(at, lambda row: row[at] + offset if ":" in row[at] else row[at])


# How Open-Meteo heads its columns.
_SPELT_OTHERWISE = {Unit.INCH: "inch", Unit.MPH: "mp/h"}
_DAILY: dict[np.ufunc, str] = {np.add: "sum", np.maximum: "max", np.minimum: "min"}


def _open_meteo(names: dict[str, Use], period: str) -> Table:
    symbols = [_SPELT_OTHERWISE.get(unit, unit.symbol) for unit in Unit]
    readings = {
        "|".join(f"{name} ({each})" for each in symbols): use for name, use in names.items()
    }
    layout = Layout(
        origin=Origin.MODEL,
        period=period,
        prepare=_open_meteo_offset,
        notes=(
            "Weather data by Open-Meteo.com (CC BY 4.0). It is model output, "
            "which drizzles more often than a gauge.",
        ),
    )
    return StationFormat(
        name="Open-Meteo",
        needs=("time", "|".join(each for each in readings if not each.startswith("snowfall "))),
        columns={"time": Use.DATE, **readings},
        layout=layout,
    )


FORMATS = (
    _service(
        "NOAA NCEI",
        *("STATION", "DATE", NOAA_COLUMNS),
        Layout(
            unit_sets=(
                AMERICAN_UNITS,
                NOAA_UNITS,
                units(Unit.MM, Unit.CELSIUS, Unit.MS, Unit.MM),
            ),
            pick_one="STATION",
            prepare=_ncei_flags,
            morning=noaa_morning,
            period="over the station's own day",
        ),
    ),
    _service(
        "Deutscher Wetterdienst",
        *("STATIONS_ID", "MESS_DATUM"),
        {
            "RSK|RS": Use.AMOUNT,
            "TXK": Use.HIGH,
            "TNK": Use.LOW,
            "FX": Use.GUST,
            "NSH_TAG": Use.SNOW,
        },
        Layout(units=_DWD_UNITS, pick_one="STATIONS_ID", period="from morning to morning"),
    ),
    _service(
        "Deutscher Wetterdienst, by the hour",
        *("STATIONS_ID", "MESS_DATUM"),
        {"R1|RWS_10": Use.AMOUNT, "TT_TU|TT_10": Use.TEMPERATURE, "FX_911|FX_10": Use.GUST},
        Layout(units=_DWD_UNITS, zone="UTC", pick_one="STATIONS_ID"),
    ),
    _service(
        "KNMI, by the hour",
        *("HH", "YYYYMMDD", {"RH": Use.AMOUNT, "T": Use.TEMPERATURE, "FX": Use.GUST}),
        Layout(units=_KNMI_UNITS, zone="UTC", pick_one="STN", prepare=_knmi_traces),
        HH=Use.HOUR,
    ),
    StationFormat(
        name="Bureau of Meteorology",
        needs=(_BUREAU_STATION, "Year", _BUREAU_AMOUNT),
        columns={
            "Year": Use.YEAR,
            "Month": Use.MONTH,
            "Day": Use.DAY,
            _BUREAU_AMOUNT: Use.AMOUNT,
            _BUREAU_SPAN: Use.SPAN,
        },
        layout=Layout(morning=_always, pick_one=_BUREAU_STATION, period="24 hours from 09:00"),
    ),
    _service(
        "KNMI rain station",
        *("STN", "YYYYMMDD", {"RD": Use.AMOUNT}),
        Layout(
            units=_KNMI_UNITS,
            morning=_always,
            pick_one="STN",
            prepare=_knmi_traces,
            period="24 hours from 08:00 UTC",
        ),
    ),
    _service(
        "KNMI weather station",
        *("STN", "YYYYMMDD", {"RH": Use.AMOUNT, "TX": Use.HIGH, "TN": Use.LOW, "FXX": Use.GUST}),
        Layout(
            units=_KNMI_UNITS,
            pick_one="STN",
            prepare=_knmi_traces,
            period="midnight to midnight UTC",
        ),
    ),
    _service(
        "Environment Canada",
        *("Date/Time", "Date/Time", _CANADA),
        Layout(pick_one="Climate ID", prepare=_canada_flags, period="over the station's own day"),
    ),
    _service(
        "CoCoRaHS",
        *(
            "StationNumber",
            "ObservationDate",
            {"TotalPrecipAmt": Use.AMOUNT, "NewSnowDepth": Use.SNOW},
        ),
        Layout(
            units=dict.fromkeys((Element.RAIN, Element.SNOW), Unit.INCH),
            morning=_always,
            pick_one="StationNumber",
            period="from morning to morning",
        ),
        ObservationTime=Use.TIME,
    ),
    _open_meteo(
        {f"{name}_{_DAILY[each.combine]}": USE_FOR[each] for each, name in VARIABLES.items()},
        "23:00 to 23:00 in the file's time zone",
    ),
    _open_meteo(
        {
            name: Use.TEMPERATURE if each.is_temperature else USE_FOR[each]
            for each, name in VARIABLES.items()
        },
        "",
    ),
)
