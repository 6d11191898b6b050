"""The questions that can be asked of a journal."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import date, datetime

import msgspec
from sqlalchemy import ColumnElement, Connection, and_, func, or_, select, true

from forecastdesk.journal import columns, rows, schema
from forecastdesk.model import timing
from forecastdesk.model.arrays import SeriesArrays
from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import DAY, from_micros, to_micros
from forecastdesk.model.records import Entry, Forecast, Forecaster, Role, fold
from forecastdesk.model.series import Series
from forecastdesk.model.timing import EntriesAhead
from forecastdesk.text import show

_q, _f, _r = schema.questions.c, schema.forecasts.c, schema.resolutions.c

_FEW_IDS = 100
# Built once: putting a statement together takes longer than running a small one.
_RESOLVED = schema.questions.outerjoin(schema.resolutions)
_QUESTIONS = (
    select(schema.questions, schema.resolutions)
    .select_from(_RESOLVED)
    .order_by(_q.day, _q.cutoff, _q.id)
)
_FORECASTS = (
    select(schema.forecasts, schema.forecasters.c.name)
    .select_from(_RESOLVED.join(schema.forecasts).join(schema.forecasters))
    .order_by(_f.entered_at, _f.id)
)
_FORECASTERS = select(schema.forecasters).order_by(schema.forecasters.c.name)
_SERIES = select(schema.series).order_by(schema.series.c.position)
_SETTINGS = select(
    schema.forecasters.c.name, schema.settings.c.simulated, schema.settings.c.backup_folder
).join_from(schema.settings, schema.forecasters)


@dataclass(frozen=True)
class Settings:
    owner: str
    simulated: bool
    backup_folder: str


def among(column: ColumnElement[int], ids: Collection[int]) -> ColumnElement[bool]:
    """IN, also for more ids than SQLite takes as parameters."""
    if len(ids) <= _FEW_IDS:
        return column.in_(ids)
    listed = func.json_each(msgspec.json.encode(list(ids)).decode()).table_valued("value")
    return column.in_(select(listed.c.value))


def _within(series: Series, since: date | None, until: date | None) -> ColumnElement[bool]:
    days = _q.day.between((since or date.min).isoformat(), (until or date.max).isoformat())
    return and_(_q.series_id == series.id, days)


def _forecasters(connection: Connection) -> list[Forecaster]:
    found = connection.execute(_FORECASTERS)
    return [Forecaster(id=id_, name=name, role=Role(role)) for id_, name, role in found]


def _settings(connection: Connection) -> Settings:
    return Settings(*connection.execute(_SETTINGS).one())


def _all_series(connection: Connection) -> list[Series]:
    return [rows.series_from(row) for row in connection.execute(_SERIES)]


def _with_id(candidates: list[Series], series_id: int) -> Series:
    for series in candidates:
        if series.id == series_id:
            return series
    raise InputError("That series is no longer in the journal.")


class Reader(ABC):
    @abstractmethod
    def reading(self) -> AbstractContextManager[Connection]:
        """A connection that sees one state of the journal."""

    def settings(self) -> Settings:
        with self.reading() as connection:
            return _settings(connection)

    def forecasters(self) -> list[Forecaster]:
        with self.reading() as connection:
            return _forecasters(connection)

    def all_series(self) -> list[Series]:
        with self.reading() as connection:
            return _all_series(connection)

    def series(self, series_id: int) -> Series:
        return _with_id(self.all_series(), series_id)

    def find_series(self, name: str) -> Series | None:
        return next((s for s in self.all_series() if fold(s.name) == fold(name)), None)

    def series_named(self, name: str) -> Series:
        if series := self.find_series(name):
            return series
        held = show.listed([f"“{series.name}”" for series in self.all_series()]) or "none"
        raise InputError(f"There is no series “{name}”. The journal has {held}.")

    def entries(
        self, series: Series, since: date | None = None, until: date | None = None
    ) -> list[Entry]:
        return self._entries(_within(series, since, until))

    def entries_with_ids(self, ids: Collection[int]) -> list[Entry]:
        return self._entries(among(_q.id, ids))

    def entry(self, question_id: int) -> Entry:
        for entry in self._entries(_q.id == question_id):
            return entry
        raise InputError("That question is no longer in the journal.")

    def entry_on(self, series: Series, day: date) -> Entry:
        """A rain series' day, whether or not anything has been stored about it yet."""
        return next(iter(self.entries(series, day, day)), None) or Entry(series.question_on(day))

    def open_entries(
        self, series: Series, since: date | None = None, until: date | None = None
    ) -> list[Entry]:
        """Questions that may lack an outcome; `Series.outcome_of` has the last word."""
        undecided = and_(
            _r.outcome.is_(None),
            or_(
                _r.question_id.is_(None),
                _r.span_days > 1,
                and_(_r.home_goals == _r.away_goals, func.json_array_length(_q.outcomes) == 2),
            ),
        )
        return self._entries(and_(_within(series, since, until), undecided))

    def due(self, now: datetime) -> list[tuple[Series, Entry]]:
        """What awaits its outcome, oldest first. Days and matches that nobody forecast can wait."""
        found = [
            (series, entry)
            for series in self.all_series()
            for entry in self.open_entries(series, until=series.day_of(now) + DAY)
            if series.is_due(entry, now) and (entry.forecasts or entry.question.title)
        ]
        return sorted(found, key=lambda pair: (pair[1].question.day, pair[1].question.cutoff))

    def entries_ahead(self, now: datetime) -> EntriesAhead | None:
        """Entries dated after now: either the clock is behind, or it was ahead for those."""
        limit, count, newest = to_micros(now + timing.CLOCK_SLACK), 0, 0
        with self.reading() as connection:
            for stamp in schema.CLOCK_STAMPS:
                found = connection.execute(
                    select(func.count(), func.max(stamp)).where(stamp > limit)
                )
                how_many, last = found.one()
                count, newest = count + how_many, max(newest, last or 0)
        return EntriesAhead(count, from_micros(newest)) if count else None

    def teams(self, series: Series) -> list[str]:
        sides = [select(side).where(_q.series_id == series.id) for side in (_q.home, _q.away)]
        with self.reading() as connection:
            return sorted(connection.execute(sides[0].union(sides[1])).scalars())

    def arrays(self, series_id: int) -> SeriesArrays:
        return self._arrays_where(series_id, true()).in_order()

    def _arrays_where(self, series_id: int, where: ColumnElement[bool]) -> SeriesArrays:
        where = and_(where, _q.series_id == series_id)
        with self.reading() as connection:
            series = _with_id(_all_series(connection), series_id)
            forecasters = _forecasters(connection)
            questions = columns.read_questions(connection, series, where)
            forecasts = columns.read_forecasts(connection, questions, forecasters, where)
            owner = _settings(connection).owner
        return SeriesArrays(series, owner, tuple(forecasters), questions, forecasts)

    def _entries(self, where: ColumnElement[bool]) -> list[Entry]:
        said: dict[int, list[Forecast]] = defaultdict(list)
        split = len(_q)
        with self.reading() as connection:
            for row in connection.execute(_FORECASTS.where(where)):
                said[row[1]].append(rows.forecast_from(row[:-1], row[-1]))
            return [
                Entry(
                    rows.question_from(row[:split]),
                    tuple(said.get(row[0], ())),
                    None if row[split] is None else rows.resolution_from(row[split:]),
                )
                for row in connection.execute(_QUESTIONS.where(where))
            ]
