"""Reads a workbook in a process of its own, which is stopped if it takes too much memory.

Calamine lays each sheet out in full, so one stray cell in a small file can ask for gigabytes,
and it aborts its process when it does not get them.
"""

import io
import subprocess
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

import msgspec

from forecastdesk import COMMAND
from forecastdesk.model.errors import InputError

ARGUMENT = "--read-workbook"
_LEAST_MEMORY = 400 * 10**6
_MEMORY_PER_BYTE = 80
_WATCH_SECONDS = 0.01

# By sheet, the rows that hold anything, each with its line.
Sheets = dict[str, list[tuple[int, list[str]]]]


def far_outside(name: str) -> InputError:
    return InputError(
        f"“{name}” has a cell far outside its table, which makes it too large to read. In a "
        "spreadsheet, Ctrl+End finds it. Delete it, or copy the table into a new file."
    )


def read(name: str, data: bytes) -> Sheets:
    import psutil

    allowed = _LEAST_MEMORY + _MEMORY_PER_BYTE * len(data)
    with (
        psutil.Popen(
            [*COMMAND, ARGUMENT],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=Path(__file__).parents[2],  # not the user's folder, from which Python would import
        ) as reader,
        ThreadPoolExecutor(1) as pool,
    ):
        reply = pool.submit(reader.communicate, data)
        while wait([reply], _WATCH_SECONDS).not_done:
            with suppress(psutil.NoSuchProcess):
                # On Windows, a virtual environment's Python starts the real one as its child.
                family = [reader, *(reader.children() if psutil.WINDOWS else ())]
                if sum(process.memory_info().rss for process in family) > allowed:
                    for process in reversed(family):
                        process.kill()
    if reader.returncode:
        raise far_outside(name)
    found: Sheets | str = msgspec.msgpack.decode(reply.result()[0], type=Sheets | str)
    if isinstance(found, str):
        if "limit exceeded" in found:
            raise far_outside(name)
        raise InputError(
            f"“{name}” is not a table, or it is cut off, damaged or locked by a password. "
            "Save it as xlsx, ods, or CSV in UTF-8."
        )
    return found


def serve() -> None:
    """The other process: a workbook in, and its sheets or the reason against them out."""
    from python_calamine import CalamineWorkbook

    found: Sheets | str = {}
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
        sheets = (book.get_sheet_by_name(n, load_merged_cells=False) for n in book.sheet_names)
        found = {
            sheet.name: list(_filled(sheet.to_python(), (sheet.start or (0, 0))[0] + 1))
            for sheet in sheets
        }
    except MemoryError:
        raise
    except BaseException as error:  # a panic in calamine is no Exception
        found = str(error)
    sys.stdout.buffer.write(msgspec.msgpack.encode(found))


def _filled(rows: Sequence[Sequence[object]], first_line: int) -> Iterator[tuple[int, list[str]]]:
    for line, row in enumerate(rows, first_line):
        if row.count("") < len(row):
            yield line, [f"{c:.15g}" if isinstance(c, float) else str(c).strip() for c in row]
