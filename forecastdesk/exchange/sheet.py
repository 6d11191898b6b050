"""A grid whose header has been found."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import Any, TypeVar

from forecastdesk.exchange.headings import ParsedHeading, parse_all
from forecastdesk.exchange.options import Ambiguous, BadCell, DateOrder, UnclearColumns
from forecastdesk.exchange.source import Grid
from forecastdesk.exchange.stamps import have_times, is_date, is_plainly_a_date
from forecastdesk.exchange.words import SUMMARIES
from forecastdesk.exchange.workbook import far_outside
from forecastdesk.model.errors import InputError
from forecastdesk.model.names import single_spaced
from forecastdesk.text import show
from forecastdesk.text.days import month_named
from forecastdesk.text.unit_words import unit_named

T = TypeVar("T")

HEADER_WITHIN = 100  # rows from the top
MAX_COLUMNS = 2_000
_MOST_PADDING = 10_000_000  # empty cells that fill short rows up to the header's width
_LIKE_A_UNIT = re.compile(r"(?i)[(\[].*[)\]]|-|%|percent|y/n")


def key(heading: str) -> str:
    """A heading as it is compared: letters and digits only."""
    return re.sub(r"[\W_]+", "", heading.casefold())


def is_summary(row: list[str]) -> bool:
    """A row with a date is none, though it be about "Totals"."""
    words = next(filter(None, row), "").casefold().rstrip(":").split()
    if len(words) == 2 and not SUMMARIES.isdisjoint(words):  # January total
        words = [word for word in words if not month_named(word)]
    is_headed_so = " ".join(words) in SUMMARIES
    return is_headed_so and not any(map(is_plainly_a_date, row))


def filled_down(cells: Iterable[str]) -> Iterator[str]:
    """An empty cell repeats the one before."""
    return accumulate(cells, lambda before, own: own or before)


def is_a_remark(row: list[str], dates: Iterable[str], fewest_cells: int) -> bool:
    """A comment, a total or a few stray words. A row with a date is none, though it begin with #1.

    `dates` stand where its date would. A faulty one counts, so that its fault is named.
    """
    first = next(filter(None, row), "")
    if first.startswith("#"):
        return not any(map(is_date, dates))
    is_stray = sum(map(bool, row)) < fewest_cells or is_summary(row)
    return is_stray and not (is_date(first) or any(each[:1].isdigit() for each in dates))


def is_a_record(row: list[str]) -> bool:
    """In a table of many columns, whose dates may stand in any."""
    return not is_a_remark(row, filter(is_date, row), fewest_cells=3)


def is_units_row(row: list[str]) -> bool:
    """A second header row, such as "", "%", "mm". A row of data has a date."""
    has_unit = any(_LIKE_A_UNIT.fullmatch(cell) or (cell[1:] and unit_named(cell)) for cell in row)
    return has_unit and not re.search(r"\d", " ".join(row).replace("0.1", ""))


def _column_names(header: list[str], rows: list[list[str]], file_name: str) -> list[str]:
    """One for each column, up to the last that holds anything."""
    width = max((at + 1 for at, heading in enumerate(header) if heading.strip()), default=0)
    for row in rows if width < len(header) else ():
        if any(row[width : len(header)]):
            width = max(at + 1 for at, cell in enumerate(row[: len(header)]) if cell)
    if width > MAX_COLUMNS:
        raise InputError(
            f"“{file_name}” reaches to column {show.number(width)}, past the limit of "
            f"{show.number(MAX_COLUMNS)}. Delete what lies far outside the table."
        )
    if sum(max(width - len(row), 0) for row in rows) > _MOST_PADDING:
        raise far_outside(file_name)
    names: dict[str, None] = {}
    for position, heading in enumerate(header[:width], 1):
        name = single_spaced(heading) or f"Column {position}"
        while name in names:
            name = f"{name} ({position})"
        names[name] = None
    return list(names)


@dataclass(frozen=True)
class Sheet:
    name: str
    headings: list[str]
    rows: list[list[str]]  # each at least as long as the headings
    lines: list[int]
    above: Sequence[list[str]] = ()

    @classmethod
    def under(cls, grid: Grid, header: int, headings: list[str] | None = None) -> "Sheet":
        """The rows below row `header`. Pages pasted together repeat it; those rows are dropped."""
        given = grid.rows[header] if headings is None else headings
        first = header + 1 + any(map(is_units_row, grid.rows[header + 1 : header + 2]))
        kept = [
            at
            for at in range(first, len(grid.rows))
            if grid.rows[at] != grid.rows[header] or header < 0
        ]
        names = _column_names(given, [grid.rows[at] for at in kept], grid.name)
        header_cells = set(grid.rows[header]) if header >= 0 else None
        if again := [at for at in kept if set(grid.rows[at]) == header_cells]:
            raise InputError(
                f"Line {grid.lines[again[0]]} repeats the header in "
                "another order. Import the parts one by one."
            )
        rows = [grid.rows[at] + [""] * (len(names) - len(grid.rows[at])) for at in kept]
        return cls(
            grid.name, names, rows, [grid.lines[at] for at in kept], grid.rows[: max(header, 0)]
        )

    @classmethod
    def with_headings(cls, grid: Grid, *wanted: str) -> "Sheet | None":
        """The table whose header holds all of these; "a|b" takes either."""
        alternatives = [set(map(key, heading.split("|"))) for heading in wanted]
        for at, row in enumerate(grid.rows[:HEADER_WITHIN]):
            keys = set(map(key, row))
            if all(keys & options for options in alternatives):
                return cls.under(grid, at)
        return None

    @cached_property
    def parsed(self) -> list[ParsedHeading]:
        return parse_all(self.headings)

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {key(heading): at for at, heading in reversed(list(enumerate(self.headings)))}

    @cached_property
    def _places(self) -> dict[str, int | None]:
        """Of the headings, and of other spellings once they have been looked for."""
        return {heading: at for at, heading in enumerate(self.headings)}

    @cached_property
    def worked_out(self) -> dict[Hashable, Any]:
        """For whoever would otherwise go through all of its rows again."""
        return {}

    def find(self, heading: str) -> int | None:
        if heading not in self._places:
            found = (self._positions.get(key(option)) for option in heading.split("|"))
            self._places[heading] = next((at for at in found if at is not None), None)
        return self._places[heading]

    def index(self, heading: str) -> int:
        at = self.find(heading)
        if at is None:
            held = show.listed([f"“{name}”" for name in self.headings[:20]])
            raise InputError(f"The file has no column “{heading}”. It has {held}.")
        return at

    def column(self, at: int) -> list[str]:
        return [row[at] for row in self.rows]

    def has_times(self, at: int, order: DateOrder) -> bool:
        if ("times", at) not in self.worked_out:
            self.worked_out["times", at] = have_times(set(self.column(at)), order)
        return bool(self.worked_out["times", at])

    def where(self, keep: Callable[[list[str]], bool]) -> "Sheet":
        kept = [at for at, row in enumerate(self.rows) if keep(row)]
        return replace(
            self, rows=[self.rows[at] for at in kept], lines=[self.lines[at] for at in kept]
        )

    def rewritten(self, at: int, rewrite: Callable[[list[str]], str]) -> "Sheet":
        return self.with_column(at, map(rewrite, self.rows))

    def with_column(self, at: int, column: Iterable[str]) -> "Sheet":
        pairs = zip(self.rows, column, strict=True)
        return replace(self, rows=[[*row[:at], text, *row[at + 1 :]] for row, text in pairs])

    def mended(self, mends: Sequence[tuple[int, str, str]]) -> "Sheet":
        """With these cells, each named by its line and heading, typed anew."""
        rows = list(self.rows)
        for line, heading, text in mends:
            if self.lines.count(line) > 1:
                raise InputError(f"Line {line} holds several months. Mend it in the file.")
            if line in self.lines and heading in self.headings:
                at, column = self.lines.index(line), self.headings.index(heading)
                rows[at] = [*rows[at][:column], text, *rows[at][column + 1 :]]
        return replace(self, rows=rows)

    def __iter__(self) -> Iterator["Row"]:
        return (Row(self, cells, line) for cells, line in zip(self.rows, self.lines, strict=True))


@dataclass(frozen=True, slots=True)
class Row:
    sheet: Sheet
    cells: list[str]
    line: int

    def text(self, column: int | str | None) -> str:
        at = self.sheet.find(column) if isinstance(column, str) else column
        return "" if at is None else self.cells[at]

    def read(self, column: int | str | None, parse: Callable[[str], T | None]) -> T | None:
        """The parsed cell, or None where it or its column is missing."""
        text = self.text(column)
        try:
            return parse(text) if text else None
        except (Ambiguous, UnclearColumns, BadCell):
            raise
        except InputError as error:
            raise self.fault(column, error) from None

    def need(self, column: int | str | None, parse: Callable[[str], T | None]) -> T:
        value = self.read(column, parse)
        if value is None:
            raise self.fault(column, "This cell must be filled in.")
        return value

    def fault(self, column: int | str | None, reason: object) -> BadCell:
        heading = self.sheet.headings[column] if isinstance(column, int) else column or ""
        return BadCell(self.line, heading, self.text(column), reason)
