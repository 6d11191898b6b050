"""What home stations write: Cumulus, Davis and Weather Underground. Ecowitt's are plain tables."""

import re
from dataclasses import dataclass
from itertools import zip_longest

from forecastdesk.exchange import stamps
from forecastdesk.exchange.format import OwnTable
from forecastdesk.exchange.formats.gauges import StationFormat
from forecastdesk.exchange.layout import Layout
from forecastdesk.exchange.options import DateOrder, Options
from forecastdesk.exchange.sheet import Sheet
from forecastdesk.exchange.source import Grid, Source
from forecastdesk.exchange.uses import Use
from forecastdesk.model.errors import InputError

_CLOCK = re.compile(r"\d\d?[:.]\d\d")
_LINE_BREAK = re.compile(r"\s*<br ?/?>$")
# The fields of dayfile.txt, counted from 0.
_DAYFILE = {
    0: ("Date", Use.DATE),
    1: ("Gust", Use.GUST),
    4: ("Low", Use.LOW),
    6: ("High", Use.HIGH),
    14: ("Rain", Use.AMOUNT),
}
_TIMES_IN_DAYFILE = (3, 5, 7)


@dataclass(frozen=True, kw_only=True)
class _Cumulus(StationFormat):
    def find(self, grid: Grid, options: Options) -> Sheet | None:
        first = grid.rows[0]
        if len(first) <= max(_DAYFILE) or not stamps.is_date(first[0]):
            return None
        if not all(_CLOCK.fullmatch(first[at]) for at in _TIMES_IN_DAYFILE):
            return None
        places = range(max(map(len, grid.rows)))
        return Sheet.under(grid, -1, [_DAYFILE[at][0] if at in _DAYFILE else "" for at in places])


@dataclass(frozen=True, kw_only=True)
class _Davis(StationFormat):
    """Two rows of headings, and the columns aligned by spaces or, in an export, parted by tabs."""

    def sheets(self, source: Source, options: Options) -> list[Sheet]:
        top = [line for line in source.text[:20_000].splitlines() if re.search(r"\w", line)][:3]
        if (
            len(top) < 3
            or top[1].split()[:2] != ["Date", "Time"]
            or not re.search("Temp|Rain", top[0])
        ):
            return []
        numbered = [
            (line, [cell.strip() for cell in text.split("\t")] if "\t" in text else text.split())
            for line, text in enumerate(source.text.splitlines(), 1)
            if text.lstrip()[:1].isdigit()
        ]
        grid = Grid(source.name, [row for _, row in numbered], [line for line, _ in numbered])
        if not grid.rows:
            return []
        if short := [line for line, row in numbered if len(row) != len(grid.rows[0])]:
            raise InputError(f"Line {short[0]} has other columns than the first, or is cut off.")
        return [Sheet.under(grid, -1, _davis_headings(*top))]


def _davis_headings(upper: str, lower: str, first_row: str) -> list[str]:
    """Each word belongs to the column whose first value ends nearest to its own end."""
    if "\t" in lower:
        return [
            " ".join(pair)
            for pair in zip_longest(upper.split("\t"), lower.split("\t"), fillvalue="")
        ]
    ends = [found.end() for found in re.finditer(r"\S+", first_row)]
    words: list[list[str]] = [[] for _ in ends]
    for found in (each for line in (upper, lower) for each in re.finditer(r"\S+", line)):
        distances = [abs(end - found.end()) for end in ends]
        words[distances.index(min(distances))].append(found[0])
    return list(map(" ".join, words))


@dataclass(frozen=True, kw_only=True)
class _Wunderground(OwnTable):
    """Its many layouts are plain tables, once the markup at their lines' ends is gone."""

    is_a_stations: bool = True

    def find(self, grid: Grid, options: Options) -> Sheet | None:
        if not _LINE_BREAK.search(grid.rows[0][-1]):
            return None
        rows = [[*row[:-1], _LINE_BREAK.sub("", row[-1])] for row in grid.rows]
        kept = [at for at, row in enumerate(rows) if any(row) and not row[0].startswith("<!--")]
        return super().find(
            Grid(grid.name, [rows[at] for at in kept], [grid.lines[at] for at in kept]), options
        )


FORMATS = (
    _Davis(
        name="Davis WeatherLink",
        columns={
            "Date": Use.DATE,
            "Time": Use.TIME,
            "Temp Out": Use.TEMPERATURE,
            "Hi Temp": Use.HIGH,
            "Low Temp": Use.LOW,
            "Hi Speed": Use.GUST,
            "Rain": Use.AMOUNT,
        },
    ),
    _Cumulus(
        name="Cumulus",
        columns=dict(_DAYFILE.values()),
        layout=Layout(dates=DateOrder.DMY, period="over the station's own day"),
    ),
    _Wunderground(name="Weather Underground"),
)
