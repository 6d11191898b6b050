"""GHCN-Daily .dly files: a line for each month and element, with 31 fixed slots."""

import calendar
import re
from collections.abc import Iterator
from dataclasses import dataclass

from forecastdesk.exchange.formats.gauges import GaugeTable, noaa_morning
from forecastdesk.exchange.layout import Layout
from forecastdesk.exchange.options import Options
from forecastdesk.exchange.sheet import HEADER_WITHIN, Sheet
from forecastdesk.exchange.source import Grid
from forecastdesk.exchange.uses import Use
from forecastdesk.model.amounts import Unit
from forecastdesk.model.errors import InputError

_LINE = re.compile(r"([A-Z]{2}[\w-]{9})(\d{4})(0[1-9]|1[0-2])([A-Z][A-Z\d]{3})")
_SLOT = re.compile(r"(?=.{8}$) *(-?\d+)([A-Z ])([A-Z ])[\w ]")
_FIRST_SLOT, _SLOT_WIDTH = 21, 8


@dataclass(frozen=True, kw_only=True)
class _Ghcn(GaugeTable):
    def find(self, grid: Grid, options: Options) -> Sheet | None:
        if not any(_LINE.match(row[0]) for row in grid.rows[:HEADER_WITHIN]):
            return None
        sheet = Sheet(grid.name, ["Station", "Date", "PRCP"], [], [])
        for row, line in zip(grid.rows, grid.lines, strict=True):
            if (month := _LINE.match(row[0])) and month[4] == "PRCP":
                days = list(_days(row[0], month, line))
                sheet.rows.extend(days)
                sheet.lines.extend([line] * len(days))
        return sheet


def _days(text: str, month: re.Match[str], line: int) -> Iterator[list[str]]:
    text = text.ljust(_FIRST_SLOT + 31 * _SLOT_WIDTH)
    for day in range(calendar.monthrange(int(month[2]), int(month[3]))[1]):
        start = _FIRST_SLOT + day * _SLOT_WIDTH
        slot = _SLOT.fullmatch(text[start : start + _SLOT_WIDTH])
        if not slot:
            raise InputError(
                f"Line {line} has lost the fixed spacing of a .dly file. "
                "Import the file as it was downloaded."
            )
        # P is a zero that was presumed, not measured; any quality flag marks a failed check.
        doubtful = slot[2] == "P" or slot[3] != " "
        amount = "T" if slot[2] == "T" and int(slot[1]) == 0 else slot[1]
        yield [month[1], f"{month[2]}-{month[3]}-{day + 1:02}", "" if doubtful else amount]


FORMAT = _Ghcn(
    name="GHCN-Daily",
    columns={"Date": Use.DATE, "PRCP": Use.AMOUNT},
    layout=Layout(
        unit=Unit.TENTH_MM,
        morning=noaa_morning,
        pick_one="Station",
        period="over the station's own day",
    ),
)
