"""A file or pasted text, opened within stated limits, as grids of text cells."""

import csv
import io
import re
import sys
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from forecastdesk.exchange import workbook
from forecastdesk.exchange.decoding import Decoded, decode
from forecastdesk.exchange.options import Ambiguous
from forecastdesk.exchange.stamps import is_date
from forecastdesk.model.errors import InputError
from forecastdesk.text import show

MAX_BYTES = 100 * 10**6
MAX_UNPACKED_BYTES = 400 * 10**6
MAX_ROWS = 1_000_000
MAX_CELLS = 30_000_000
MAX_CELL_LENGTH = 100_000

# A spreadsheet would run text that starts so as a formula; an apostrophe in front stops it.
FORMULA = re.compile(r"'*[=+\-@\t\r]")

_TABLE_IN_ZIP = re.compile(r"(?i)(?!__MACOSX).*\.(?:csv|txt|tsv)")
_NO_DELIMITER = "\x1f"  # for a file with one cell to a line, since the reader needs some
_SQLITE = b"SQLite format 3\0"
_SAMPLE_LINES = 120
_SAMPLE_CHARACTERS = 20_000


@dataclass(frozen=True)
class Grid:
    """The rows that hold anything, each with the line on which it starts."""

    name: str
    rows: list[list[str]]
    lines: list[int]


def _past_limit(what: str, limit: str) -> InputError:
    return InputError(f"{what} is past the limit of {limit}. Split the file and import the parts.")


class Source:
    def __init__(
        self, name: str, data: bytes, encoding: str | None = None, path: Path | None = None
    ) -> None:

        if len(data) > MAX_BYTES:
            raise _past_limit("The file", f"{MAX_BYTES // 10**6} MB")
        self.name = name
        self.data = data
        self.path = path
        self.is_database = data.startswith(_SQLITE)
        self._chosen = encoding
        self._others: dict[str, Source] = {}

    @classmethod
    def from_path(cls, path: Path) -> "Source":
        try:
            with path.open("rb") as file:
                start = file.read(len(_SQLITE))
                rest = b"" if start == _SQLITE else file.read(MAX_BYTES)  # a database stays on disk
                return cls(path.name, start + rest, path=path)
        except OSError as error:
            raise InputError(f"“{path.name}” cannot be read: {error.strerror}.") from None

    def in_encoding(self, encoding: str | None) -> "Source":
        if encoding is None:
            return self
        return self._others.setdefault(encoding, Source(self.name, self.data, encoding, self.path))

    def if_unclear_in(self, encoding: str | None) -> "Source":
        """Of several files, for which one encoding has been named."""
        try:
            _ = self.text
        except Ambiguous:
            return self.in_encoding(encoding)
        return self

    @cached_property
    def _members(self) -> dict[str, bytes]:
        """The tables in a ZIP file, or else the file itself."""
        if not zipfile.is_zipfile(io.BytesIO(self.data)):
            return {self.name: self.data}
        try:
            with zipfile.ZipFile(io.BytesIO(self.data)) as archive:
                if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                    raise _past_limit("The unpacked file", f"{MAX_UNPACKED_BYTES // 10**6} MB")
                names = filter(_TABLE_IN_ZIP.fullmatch, archive.namelist())
                tables = {Path(name).name: archive.read(name) for name in names}
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
            raise InputError(
                f"“{self.name}” is cut off, damaged or locked by a password."
            ) from None
        return tables  # none in a workbook, which is never text, however little it is packed

    @cached_property
    def _decoded(self) -> dict[str, Decoded]:
        """Empty for a workbook."""
        if self.is_database:
            return {}
        found = {name: decode(data, self._chosen) for name, data in self._members.items()}
        return {name: each for name, each in found.items() if each}

    @property
    def encoding(self) -> str | None:
        return next((each.encoding for each in self._decoded.values()), None)

    @property
    def text(self) -> str:
        return next((each.text for each in self._decoded.values()), "")

    @cached_property
    def grids(self) -> list[Grid]:
        """A text file's one grid, a workbook's sheets, or the tables in a ZIP file."""
        if self.is_database:
            return []
        texts = {name: each.text for name, each in self._decoded.items()}
        return _text_grids(texts) if texts else self._sheets()

    def _sheets(self) -> list[Grid]:
        sheets = workbook.read(self.name, self.data)
        if any(len(rows) > MAX_ROWS for rows in sheets.values()):
            raise _too_many_rows()
        if sum(len(row) for rows in sheets.values() for _, row in rows) > MAX_CELLS:
            raise _too_many_cells()
        return [_grid(name, rows) for name, rows in sheets.items()]


def _too_many_rows() -> InputError:
    return _past_limit("The number of rows", show.number(MAX_ROWS))


def _too_many_cells() -> InputError:
    return _past_limit("The number of cells", show.number(MAX_CELLS))


def _too_long(line: int) -> InputError:
    limit = show.number(MAX_CELL_LENGTH)
    return InputError(
        f"Line {line} has a cell that is past the limit of "
        f"{limit} characters, or a stray quotation mark."
    )


def _text_grids(texts: dict[str, str]) -> list[Grid]:
    """The limits hold for all tables of a file together."""
    if sum(max(text.count("\n"), text.count("\r")) for text in texts.values()) > MAX_ROWS:
        raise _too_many_rows()
    for text in texts.values():
        if "\0" in text:
            line = text.count("\n", 0, text.index("\0")) + 1
            raise InputError(f"Line {line} holds a NUL character, so the file seems damaged.")
    delimiters = {name: _delimiter_of(text) for name, text in texts.items()}
    if sum(text.count(delimiters[name]) for name, text in texts.items()) > MAX_CELLS:
        raise _too_many_cells()
    return [_text_grid(name, text, delimiters[name]) for name, text in texts.items()]


def _delimiter_of(text: str) -> str:
    import clevercsv

    lines = text[:_SAMPLE_CHARACTERS].splitlines()[:_SAMPLE_LINES]
    dialect = clevercsv.Detector().detect("\n".join(lines), delimiters=[",", ";", "\t", "|"])
    return (dialect and dialect.delimiter) or _NO_DELIMITER


def _text_grid(name: str, text: str, delimiter: str) -> Grid:

    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)

    def numbered() -> Iterator[tuple[int, list[str]]]:
        line = 1
        try:
            for row in reader:
                if reader.line_num > line and _holds_rows(row, delimiter):
                    raise InputError(
                        f"Line {line} has a stray quotation mark, which swallows the rows after it."
                    )
                yield line, [_unguarded(cell) if cell[:1] == "'" else cell.strip() for cell in row]
                line = reader.line_num + 1
        except csv.Error:
            raise _too_long(line) from None

    return _grid(name, numbered())


def _holds_rows(row: list[str], delimiter: str) -> bool:
    """Whether a cell of several lines has lines that look like rows themselves."""
    inner = (
        line.split(delimiter)
        for cell in row
        if "\n" in cell or "\r" in cell
        for line in cell.splitlines()
    )
    return any(
        len(parts) >= max(len(row) - 1, 2) and any(is_date(part.strip()) for part in parts)
        for parts in inner
    )


def _unguarded(cell: str) -> str:
    return (cell[1:] if FORMULA.match(cell) else cell).strip()


def _grid(name: str, numbered: Iterable[tuple[int, list[str]]]) -> Grid:
    grid = Grid(name, [], [])
    for line, row in numbered:
        if any(row):
            if max(map(len, row)) > MAX_CELL_LENGTH:
                raise _too_long(line)
            # Equal cells share one string, so that a small ZIP file cannot unfold to gigabytes.
            grid.rows.append(list(map(sys.intern, row)))
            grid.lines.append(line)
    return grid
