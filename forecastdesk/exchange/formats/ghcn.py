"""GHCN-Daily .dly files: a line for each month and element, with 31 fixed slots."""

import calendar
import re
from collections.abc import Iterator
from dataclasses import dataclass

from forecastdesk.exchange import cells
from forecastdesk.exchange.formats.gauges import (
    NOAA_COLUMNS,
    NOAA_UNITS,
    StationFormat,
    by_noaa_flags,
    noaa_morning,
)
from forecastdesk.exchange.layout import Layout
from forecastdesk.exchange.options import Options
from forecastdesk.exchange.sheet import HEADER_WITHIN, Sheet
from forecastdesk.exchange.source import Grid
from forecastdesk.exchange.uses import Use
from forecastdesk.model.errors import InputError

_LINE = re.compile(r"([A-Z]{2}[\w-]{9})(\d{4})(0[1-9]|1[0-2])([A-Z][A-Z\d]{3})")
_SLOT = re.compile(r"(?=.{8}$) *(-?\d+)([A-Z ])([A-Z ])[\w ]")
_FIRST_SLOT, _SLOT_WIDTH = 21, 8
_PLACES = {name: at for at, names in enumerate(NOAA_COLUMNS, 2) for name in names.split("|")}


@dataclass(frozen=True, kw_only=True)
class _Ghcn(StationFormat):
    def find(self, grid: Grid, options: Options) -> Sheet | None:
        if not any(_LINE.match(row[0]) for row in grid.rows[:HEADER_WITHIN]):
            return None
        days: dict[tuple[str, str], list[str]] = {}
        lines = []
        for row, line in zip(grid.rows, grid.lines, strict=True):
            month = _LINE.match(row[0])
            if not (month and month[4] in _PLACES):
                continue
            for day, value in _days(row[0], month, line):
                if (month[1], day) not in days:
                    days[month[1], day] = [month[1], day, *[""] * len(NOAA_COLUMNS)]
                    lines.append(line)
                held = days[month[1], day]
                held[_PLACES[month[4]]] = held[_PLACES[month[4]]] or value
        headings = ["Station", "Date", *(names.partition("|")[0] for names in NOAA_COLUMNS)]
        return Sheet(grid.name, headings, list(days.values()), lines)


def _days(text: str, month: re.Match[str], line: int) -> Iterator[tuple[str, str]]:

    text = text.ljust(_FIRST_SLOT + 31 * _SLOT_WIDTH)
    for day in range(calendar.monthrange(int(month[2]), int(month[3]))[1]):
        start = _FIRST_SLOT + day * _SLOT_WIDTH
        slot = _SLOT.fullmatch(text[start : start + _SLOT_WIDTH])
        if not slot:
            raise InputError(
                f"Line {line} has lost the fixed spacing of a .dly file. "
                "Import the file as it was downloaded."
            )
        amount = by_noaa_flags(*slot.groups())
        is_missing = amount.startswith("-") and cells.is_a_code(cells.number(amount), None)
        yield f"{month[2]}-{month[3]}-{day + 1:02}", "" if is_missing else amount


FORMAT = _Ghcn(
    name="GHCN-Daily",
    columns={"Date": Use.DATE, **NOAA_COLUMNS},
    layout=Layout(
        units=NOAA_UNITS,
        morning=noaa_morning,
        pick_one="Station",
        period="over the station's own day",
    ),
)
