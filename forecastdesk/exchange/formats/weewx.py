"""WeeWX's database. It may be of any size and in use, so it is read in parts and never written."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, date, datetime
from pathlib import Path

import numpy as np

from forecastdesk.exchange import totals
from forecastdesk.exchange.format import Format
from forecastdesk.exchange.formats.gauges import AMERICAN_UNITS, units
from forecastdesk.exchange.options import Context, Options
from forecastdesk.exchange.sheet import Sheet
from forecastdesk.exchange.source import Source
from forecastdesk.exchange.tables.station import refuse_without
from forecastdesk.model.amounts import Amount
from forecastdesk.model.arrays import Floats
from forecastdesk.model.batch import Batch
from forecastdesk.model.elements import Element
from forecastdesk.model.errors import InputError
from forecastdesk.model.kinds import on_station
from forecastdesk.model.moments import DAY, FIRST_DAY, MIDNIGHT, days_from, moment_at
from forecastdesk.model.paths import uri_of
from forecastdesk.model.records import Origin
from forecastdesk.model.units import Unit

_COLUMNS = {
    Element.RAIN: "rain",
    Element.HIGH: "outTemp",
    Element.LOW: "outTemp",
    Element.GUST: "windGust",
    Element.SNOW: "snow",
}
_OF_EVERY_RECORD = ["dateTime", "interval", "usUnits"]
_UNIT_SYSTEMS = {
    1: AMERICAN_UNITS,
    16: units(Unit.CM, Unit.CELSIUS, Unit.KMH, Unit.CM),
    17: units(Unit.MM, Unit.CELSIUS, Unit.MS, Unit.MM),
}
_DAYS_IN_A_PART, _ROWS_SHOWN = 60, 30
_WAIT_SECONDS = 3


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(
            sqlite3.connect(f"{uri_of(path.absolute())}?mode=ro", _WAIT_SECONDS, uri=True)
        ) as database:
            yield database
    except sqlite3.Error as error:
        is_locked = error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY
        state = "locked by another program" if is_locked else "half-written, damaged or unreadable"
        raise InputError(f"“{path.name}” is {state}.") from None
    except ValueError:
        raise InputError(f"“{path.name}” has text where its numbers should be.") from None


@dataclass(frozen=True, kw_only=True)
class _Weewx(Format):
    is_a_stations: bool = True

    def sheets(self, source: Source, options: Options) -> list[Sheet]:
        """Its newest records, to be shown."""
        if not (source.is_database and source.path):
            return []
        with _opened(source.path) as database:
            held = {row[1] for row in database.execute("PRAGMA table_info(archive)")}
            if not held >= set(_OF_EVERY_RECORD):
                raise InputError(
                    f"“{source.name}” is a database, but not WeeWX's. "
                    "A journal is opened, and not imported."
                )
            names = [*_OF_EVERY_RECORD, *(n for n in dict.fromkeys(_COLUMNS.values()) if n in held)]
            newest = database.execute(
                f"SELECT {','.join(names)} FROM archive ORDER BY dateTime DESC LIMIT {_ROWS_SHOWN}"
            )
            rows = [["" if cell is None else str(cell) for cell in row] for row in newest]
        return [Sheet(source.name, names, rows, list(range(1, len(rows) + 1)))]

    def read(self, source: Source, sheet: Sheet, context: Context) -> Batch:
        assert source.path
        own = context.series.tied.element
        series = {
            element: context.series
            if element is own
            else on_station(context.series.station, context.series.name, element)
            for element in Element
            if _COLUMNS[element] in sheet.headings
        }
        amounts: dict[Element, dict[date, Amount]] = {element: {} for element in series}
        with _opened(source.path) as database:
            for first, last, records in _parts(database, sheet.headings, context):
                columns = dict(zip(sheet.headings, records.T, strict=True))
                for element, each in series.items():
                    found = totals.by_day(each, _timed(element, columns))
                    amounts[element] |= {day: found[day] for day in found if first <= day <= last}
        present = [element for element in series if amounts[element]]
        refuse_without(own, present, context)
        batches = {
            element: totals.as_batch(
                series[element], amounts[element], Origin.FILE, take_gaps=context.options.take_gaps
            )
            for element in present
        }
        batch = batches.pop(own, None) or Batch()
        batch.beside = [(series[element], each) for element, each in batches.items()]
        return batch


def _parts(
    database: sqlite3.Connection, names: list[str], context: Context
) -> Iterator[tuple[date, date, Floats]]:
    """Some days, with their records and those of two days on either side.

    Each is a read of its own, so that WeeWX is never kept from writing for long.
    """
    earliest = moment_at(context.since or FIRST_DAY, MIDNIGHT, context.series.zone).timestamp()
    latest = (context.now + DAY).timestamp()
    ends = [
        database.execute(
            f"SELECT {end}(dateTime) FROM archive WHERE dateTime BETWEEN ? AND ?",
            (earliest, latest),
        ).fetchall()[0][0]
        for end in ("min", "max")
    ]
    if None in ends:
        return
    start, stop = (context.series.day_of(datetime.fromtimestamp(end, UTC)) for end in ends)
    days = days_from(context.since or start - DAY, stop)
    query = (
        f"SELECT {','.join(names)} FROM archive WHERE dateTime BETWEEN ? AND ? ORDER BY dateTime"
    )
    for at in range(0, len(days), _DAYS_IN_A_PART):
        context.progress("Reading records", at / len(days))
        first, last = days[at], days[at : at + _DAYS_IN_A_PART][-1]
        span = [
            moment_at(day, MIDNIGHT, context.series.zone).timestamp()
            for day in (first - 2 * DAY, last + 4 * DAY)
        ]
        if rows := database.execute(query, span).fetchall():
            yield first, last, np.array(rows, float)


def _timed(element: Element, columns: dict[str, Floats]) -> totals.Timed:
    """Each record names its own units."""
    given, values = columns[_COLUMNS[element]], np.full(len(columns["dateTime"]), np.nan)
    for code, system in _UNIT_SYSTEMS.items():
        within = columns["usUnits"] == code
        values[within] = system[element].convert(given[within], element.stored_in)
    return totals.Timed.plausible(
        element, columns["dateTime"], values, 60 * np.nan_to_num(columns["interval"])
    )


FORMAT = _Weewx(name="WeeWX")
