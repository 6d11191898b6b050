"""A station follows a file: it is read again when it changes, so that yesterday resolves itself."""

import dataclasses
import time
from datetime import timedelta
from pathlib import Path

import msgspec

from forecastdesk.exchange.formats import recognise
from forecastdesk.exchange.options import Context, DateOrder, Options
from forecastdesk.exchange.sheet import Sheet
from forecastdesk.exchange.source import Source
from forecastdesk.exchange.uses import READING_USES, Uses
from forecastdesk.journal.journal import Journal
from forecastdesk.journal.writer import Writer
from forecastdesk.model.batch import Batch
from forecastdesk.model.changes import Author
from forecastdesk.model.errors import InputError
from forecastdesk.model.kinds import kind_of, on_station
from forecastdesk.model.moments import FIRST_DAY
from forecastdesk.model.records import Entry, Origin
from forecastdesk.model.series import Series
from forecastdesk.model.stations import FollowedFile, Station
from forecastdesk.reconcile.merge import plan_with_other_elements

# Older days are taken as settled. An import by hand reads the whole file.
_LOOK_BACK = timedelta(days=31)
# A large file that changes all the time must not keep the computer busy.
_QUICK_SECONDS, _REST_PER_SECOND = 0.5, 20


def can_follow(series: Series, source: Source, options: Options, batch: Batch) -> bool:
    has_readings = batch.beside or any(entry.reading for entry in batch.entries)
    return bool(source.path and series.tie and has_readings and options.date is None)


def begun(
    series: Series, source: Source, sheet: Sheet, uses: Uses, options: Options, batch: Batch
) -> Series:
    """What this reading of the file showed is kept, since a rolling file may not show it again."""
    if not (source.path and can_follow(series, source, options, batch)):
        raise InputError("Only a file with a station's readings and their days can be followed.")
    settled = dataclasses.replace(
        options.for_its_next_version(),
        dates=DateOrder(batch.date_order) if batch.date_order else None,
        counter=batch.is_counter,
        map=(
            *options.map,
            *((use, sheet.headings[at]) for at, use in uses.items() if use in READING_USES),
        ),
    )
    followed = FollowedFile(
        str(source.path.resolve()),
        series.tied.element,
        msgspec.json.encode(settled).decode(),
        source.text.endswith("\n"),
    )
    return series.with_station(followed=followed)


def _signature(path: Path) -> list[tuple[int, int]]:
    """A database's newest records may be in a file beside it."""
    try:
        states = [
            each.stat() for each in (path, path.with_name(f"{path.name}-wal")) if each.exists()
        ]
    except OSError:
        return []
    return [(state.st_mtime_ns, state.st_size) for state in states]


def read_again(journal: Journal, station: Station) -> int:
    """Takes its readings, and nothing else. Says how many were new or changed."""
    followed = station.followed
    assert followed
    path, last = Path(followed.path), journal.last_day_from_a_file(station)
    since, now = last and last - _LOOK_BACK, journal.now()
    series = on_station(station, station.name, followed.element)
    options = msgspec.json.decode(followed.answers, type=Options)
    options = dataclasses.replace(options, kind=kind_of(series), element=followed.element)
    before, source = _signature(path), Source.from_path(path).in_encoding(options.encoding)
    if not source.is_database and (
        _signature(path) != before or (followed.ends_its_lines and not source.text.endswith("\n"))
    ):
        raise InputError(f"“{path.name}” is half-written.")
    found, sheet = recognise(source, options)
    batch = found.read(source, sheet, Context(series, options, "", now, since=since))
    del batch.bad_rows[1:]  # its notice has room for one
    options.require_usable(batch)
    for _, part in [(series, batch), *batch.beside]:
        part.entries = [
            Entry(entry.question, reading=entry.reading)
            for entry in part.entries
            if entry.reading and entry.question.day >= (since or FIRST_DAY)
        ]
    with journal.action(f"readings from {path.name}", Author.JOB) as writer:
        if all(each.tie is None or each.station != station for each in writer.all_series()):
            return 0  # changed or deleted meanwhile
        withdrawn = 0
        for each, part in [(series, batch), *batch.beside]:
            withdrawn += _withdraw(writer, each, followed.path, part)
            writer.keep_to_news(each, followed.path, part, now)
        # A total may begin before the days that are read.
        first = since and min([since, *(e.reading.first for e in batch.entries if e.reading)])
        plan = plan_with_other_elements(
            series, batch, lambda each: writer.holdings(each, first), now
        )
        writer.take_readings(plan)
    return max(withdrawn, sum(len(part.readings) for part in plan.parts))


def _withdraw(writer: Writer, series: Series, source: str, batch: Batch) -> int:
    """The readings that came from records which are gone, such as a sensor's spike."""
    gone = writer.seen(series, source).withdrawn(series, batch)
    held = writer.holdings(series, min(gone)).readings if gone else []
    readings = [r for r in held if r.origin is Origin.FILE and gone.get(r.last) == r.amount]
    writer.withdraw_readings(series, readings)
    return len(readings)


class Follower:
    """Remembers what it has seen of one station's file, so that looking again is cheap."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._seen: object = None
        self._rests_until = 0.0
        self.problem = ""

    def look(self, station: Station) -> int:
        """How many readings it took. `problem` stands until the file can be read."""
        assert station.followed
        path, began = Path(station.followed.path), time.monotonic()
        # A day that ends makes the last records count, though the file is as it was.
        ended = station.last_ended_days(self._journal.now())

        state = _signature(path), station, ended, self._journal.generation
        if state == self._seen or began < self._rests_until:
            return 0
        try:
            taken = read_again(self._journal, station)
        except InputError as error:
            self.problem = f"“{station.name}” follows {path}, which was not read. {error}"
            return 0
        finally:
            spent = time.monotonic() - began
            self._rests_until = began + _REST_PER_SECOND * spent if spent > _QUICK_SECONDS else 0
        self._seen, self.problem = state, ""
        return taken
