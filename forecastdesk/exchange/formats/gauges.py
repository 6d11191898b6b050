"""The daily tables of weather services and gauge networks."""

from dataclasses import dataclass

from forecastdesk.exchange import cells
from forecastdesk.exchange.format import Table
from forecastdesk.exchange.layout import Layout
from forecastdesk.exchange.sheet import Row, Sheet, key
from forecastdesk.exchange.uses import Use
from forecastdesk.model.amounts import Unit
from forecastdesk.model.batch import Batch
from forecastdesk.model.kinds import Kind
from forecastdesk.model.records import Origin

_KNMI_AMOUNT = "RH|RD"
_BUREAU_STATION = "Bureau of Meteorology station number"
_BUREAU_AMOUNT = "Rainfall amount (millimetres)"
_BUREAU_SPAN = "Period over which rainfall was measured (days)"
_CANADA_AMOUNT = "Total Precip (mm)"
# Accumulated over several days, or of uncertain amount.
_CANADA_DOUBTS = ("A", "C", "F", "L")


@dataclass(frozen=True, kw_only=True)
class GaugeTable(Table):
    kind: Kind | None = Kind.RAIN


def _always(row: Row) -> bool:
    return True


def noaa_morning(row: Row) -> bool | None:
    """By the time of the reading where it is given, and otherwise by the station's network."""
    observed = "".join(row.text("PRCP_ATTRIBUTES").split(",")[3:4]).strip()
    if observed.isdigit():
        return 0 < int(observed) < 1200
    network = row.text("Station").removeprefix("GHCND:")[:3]
    return None if network == "USC" else network in ("US1", "CA1", "ASN")


def _gauge(name: str, station: str, day: str, amount: str, layout: Layout, **more: Use) -> Table:
    columns = {day: Use.DATE, amount: Use.AMOUNT, **more}
    return GaugeTable(name=name, needs=(station, day, amount), columns=columns, layout=layout)


def _knmi_traces(sheet: Sheet, batch: Batch) -> Sheet:
    at = sheet.index(_KNMI_AMOUNT)
    return sheet.rewritten(at, lambda row: "T" if cells.equals(row[at], -1) else row[at])


def _ncei_flags(sheet: Sheet, batch: Batch) -> Sheet:
    at, flags = sheet.index("PRCP"), sheet.find("PRCP_ATTRIBUTES")
    if flags is None:
        return sheet

    def trusted(row: list[str]) -> str:
        measurement, quality, *_ = (*row[flags].split(","), "")
        if measurement.strip() == "P" or quality.strip():
            return ""
        return "T" if measurement.strip() == "T" and cells.equals(row[at], 0) else row[at]

    return sheet.rewritten(at, trusted)


def _canada_flags(sheet: Sheet, batch: Batch) -> Sheet:
    at, flag = sheet.index(_CANADA_AMOUNT), sheet.find("Total Precip Flag")
    if flag is None:
        return sheet
    instead = dict.fromkeys(_CANADA_DOUBTS, "") | {"T": "T"}
    return sheet.rewritten(at, lambda row: instead.get(row[flag].upper(), row[at]))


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


def _open_meteo(amount: str, period: str) -> Table:
    amounts = f"{amount} (mm)|{amount} (inch)"
    layout = Layout(
        origin=Origin.MODEL,
        period=period,
        prepare=_open_meteo_offset,
        notes=(
            "Weather data by Open-Meteo.com (CC BY 4.0). It is model output, "
            "which drizzles more often than a gauge.",
        ),
    )
    return _gauge("Open-Meteo", "time", "time", amounts, layout)


FORMATS = (
    _gauge(
        "NOAA NCEI",
        *("STATION", "DATE", "PRCP"),
        Layout(
            pick_one="STATION",
            prepare=_ncei_flags,
            morning=noaa_morning,
            period="over the station's own day",
        ),
    ),
    _gauge(
        "Deutscher Wetterdienst",
        *("STATIONS_ID", "MESS_DATUM", "RSK|RS"),
        Layout(unit=Unit.MM, pick_one="STATIONS_ID", period="from morning to morning"),
    ),
    _gauge(
        "Deutscher Wetterdienst, by the hour",
        *("STATIONS_ID", "MESS_DATUM", "R1|RWS_10"),
        Layout(unit=Unit.MM, zone="UTC", pick_one="STATIONS_ID"),
    ),
    _gauge(
        "KNMI, by the hour",
        *("HH", "YYYYMMDD", "RH"),
        Layout(unit=Unit.TENTH_MM, zone="UTC", pick_one="STN", prepare=_knmi_traces),
        HH=Use.HOUR,
    ),
    GaugeTable(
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
    _gauge(
        "KNMI rain station",
        *("STN", "YYYYMMDD", "RD"),
        Layout(
            unit=Unit.TENTH_MM,
            morning=_always,
            pick_one="STN",
            prepare=_knmi_traces,
            period="24 hours from 08:00 UTC",
        ),
    ),
    _gauge(
        "KNMI weather station",
        *("STN", "YYYYMMDD", "RH"),
        Layout(
            unit=Unit.TENTH_MM,
            pick_one="STN",
            prepare=_knmi_traces,
            period="midnight to midnight UTC",
        ),
    ),
    _gauge(
        "Environment Canada",
        *("Date/Time", "Date/Time", _CANADA_AMOUNT),
        Layout(pick_one="Climate ID", prepare=_canada_flags, period="over the station's own day"),
    ),
    _gauge(
        "CoCoRaHS",
        *("StationNumber", "ObservationDate", "TotalPrecipAmt"),
        Layout(
            unit=Unit.INCH,
            morning=_always,
            pick_one="StationNumber",
            period="from morning to morning",
        ),
        ObservationTime=Use.TIME,
    ),
    _open_meteo("precipitation_sum", "23:00 to 23:00 in the file's time zone"),
    _open_meteo("precipitation", ""),
)
