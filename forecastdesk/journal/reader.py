"""The questions that can be asked of a journal."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Sequence, Set
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from msgspec.structs import replace
from sqlalchemy import Connection, exists, func, or_, select, union

from forecastdesk.journal import columns, rows, schema
from forecastdesk.journal.narrowing import Where, among, on, perhaps_on, touching, with_ids, within
from forecastdesk.model import timing
from forecastdesk.model.arrays import SeriesArrays
from forecastdesk.model.bets import Bet
from forecastdesk.model.errors import InputError
from forecastdesk.model.ledger import Ledger, ledger_of
from forecastdesk.model.moments import DAY, day_number, days_from, from_micros, to_micros
from forecastdesk.model.records import (
    Entry,
    Forecast,
    Forecaster,
    Origin,
    Question,
    Reading,
    Role,
    fold,
)
from forecastdesk.model.results import OPEN
from forecastdesk.model.series import Series
from forecastdesk.model.stations import Station, best_by_day
from forecastdesk.model.timing import EntriesAhead
from forecastdesk.reconcile.bets import Matches
from forecastdesk.reconcile.plan import Holdings
from forecastdesk.text import show

_q, _f, _r = schema.questions.c, schema.forecasts.c, schema.resolutions.c

_m = schema.readings.c

# Built once: putting a statement together takes longer than running a small one.
_RESOLVED = schema.questions.outerjoin(schema.resolutions)
_QUESTIONS = (
    select(schema.questions, schema.resolutions, _q.id.in_(select(schema.shown.c.id)))
    .select_from(_RESOLVED)
    .order_by(_q.day, _q.cutoff, _q.id)
)
_FORECASTS = (
    select(schema.forecasts, schema.forecasters.c.name)
    .select_from(_RESOLVED.join(schema.forecasts).join(schema.forecasters))
    .order_by(_f.entered_at, _f.id)
)
_FORECASTERS = select(schema.forecasters).order_by(schema.forecasters.c.name)
_SERIES = (
    select(schema.series, schema.clubs.c.club, schema.stations)
    .select_from(schema.series.outerjoin(schema.clubs).outerjoin(schema.stations))
    .order_by(schema.series.c.position)
)
_SEATS = select(schema.seats).order_by(schema.seats.c.name, schema.seats.c.id)
_READINGS, _BARE_QUESTIONS = select(schema.readings), select(schema.questions)
_WITH_BETS = select(schema.series.c.id).where(
    exists().where(schema.bets.c.series_id == schema.series.c.id)
)
_SETTINGS = select(
    schema.forecasters.c.name,
    *(schema.settings.c[name] for name in ("simulated", "backup_folder", "unfinished")),
).join_from(schema.settings, schema.forecasters)


@dataclass(frozen=True)
class Settings:
    owner: str
    simulated: bool
    backup_folder: str
    unfinished: dict[str, str]  # by field: what could not be saved when the window closed


class OpenQuestion(NamedTuple):
    entry: Entry
    awaited_from: datetime | None


def _readings(
    connection: Connection, series: Series, since: date | None = None, until: date | None = None
) -> list[Reading]:
    found = touching(series.tie, since, until).run(connection, _READINGS) if series.tie else ()
    return list(map(rows.reading_from, found))


def _readings_on(connection: Connection, series: Series, days: Collection[date]) -> list[Reading]:
    if not (days and series.tie):
        return []
    return list(map(rows.reading_from, perhaps_on(series.tie, days).run(connection, _READINGS)))


def _best_on(connection: Connection, series: Series, days: Collection[date]) -> dict[date, Reading]:
    best = best_by_day(_readings_on(connection, series, days))
    return {day: best[day] for day in days if day in best}


def _stored(connection: Connection, where: Where) -> list[Entry]:
    said: dict[int, list[Forecast]] = defaultdict(list)
    split = len(_q)
    for row in where.run(connection, _FORECASTS):
        said[row[1]].append(rows.forecast_from(row[:-1], row[-1]))
    return [
        Entry(
            rows.question_from(row[:split]),
            tuple(said.get(row[0], ())),
            None if row[split] is None else rows.resolution_from(row[split:-1]),
            is_shown=bool(row[-1]),
        )
        for row in where.run(connection, _QUESTIONS)
    ]


def _with_readings(series: Series, stored: list[Entry], best: dict[date, Reading]) -> list[Entry]:
    """Each day with its reading. One that has nothing else is not stored, and is added here."""
    if not best:
        return stored
    entries = [replace(entry, reading=best.get(entry.question.day)) for entry in stored]
    unstored = best.keys() - {entry.question.day for entry in stored}
    entries += [Entry(series.question_on(day), reading=best[day]) for day in unstored]
    return sorted(entries, key=lambda entry: entry.question.day)


def _forecasters(connection: Connection) -> list[Forecaster]:
    found = connection.execute(_FORECASTERS)
    return [Forecaster(id=id_, name=name, role=Role(role)) for id_, name, role in found]


def _settings(connection: Connection) -> Settings:
    return Settings(*connection.execute(_SETTINGS).one())


def read_series(connection: Connection) -> list[Series]:
    found, split = connection.execute(_SERIES).all(), len(schema.series.c)
    has_clubs = any(row[split] for row in found)
    seats = connection.execute(_SEATS).all() if has_clubs else []
    roles = {fold(each.name): each.role for each in _forecasters(connection)} if has_clubs else {}
    all_series = []
    for row in found:
        club, station = row[split], row[split + 1 :]
        own_seats = [seat for seat in seats if seat.series_id == row[0]]
        all_series.append(
            rows.series_from(
                row[:split],
                None if station[0] is None else rows.station_from(station),
                rows.club_from(club, own_seats, roles) if club else None,
            )
        )
    return all_series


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
            return read_series(connection)

    def series(self, series_id: int) -> Series:
        return _with_id(self.all_series(), series_id)

    def find_series(self, name: str) -> Series | None:
        return next((s for s in self.all_series() if fold(s.name) == fold(name)), None)

    def series_named(self, name: str) -> Series:
        if series := self.find_series(name):
            return series
        held = show.listed([f"“{series.name}”" for series in self.all_series()]) or "none"
        raise InputError(f"There is no series “{name}”. The journal has {held}.")

    def beside(self, series: Series) -> list[Series]:
        """All the series of its station, as they are stored."""
        return [each for each in self.all_series() if each.shares_a_station(series)]

    def find_station(self, name: str) -> Station | None:
        stations = (series.station for series in self.all_series() if series.tie)
        return next((each for each in stations if fold(each.name) == fold(name)), None)

    def last_day_from_a_file(self, station: Station) -> date | None:
        where = _m.station_id == station.id, _m.origin == Origin.FILE.value
        with self.reading() as connection:
            last = connection.scalar(select(func.max(_m.last_day)).where(*where))
        return date.fromisoformat(last) if last else None

    def holdings(
        self, series: Series, since: date | None = None, until: date | None = None
    ) -> Holdings:
        held = self._held(series, since, until)
        return Holdings(held.entries, held.readings, self._clubs_beside(series))

    def _held(self, series: Series, since: date | None, until: date | None) -> Holdings:
        with self.reading() as connection:
            stored = _stored(connection, within(series, since, until))
            readings = _readings(connection, series, since, until)
        first, last = since or date.min, until or date.max
        best = {day: each for day, each in best_by_day(readings).items() if first <= day <= last}
        return Holdings(_with_readings(series, stored, best), readings)

    def _clubs_beside(self, series: Series) -> list[tuple[Series, dict[date, Question]]]:
        return [
            (each, {question.day: question for question in self.questions(each, date.min)})
            for each in (self.decided_with(series) if series.tie else ())
            if each.club and each.id != series.id
        ]

    def decided_with(self, series: Series) -> list[Series]:
        """All the series that its readings decide."""
        return list(filter(series.shares_readings, self.all_series()))

    def entries(
        self, series: Series, since: date | None = None, until: date | None = None
    ) -> Sequence[Entry]:
        return self._held(series, since, until).entries

    def tippable(self, series: Series, since: date, today: date) -> list[Entry]:
        """With the days round today on which a daily series has nothing stored yet."""
        entries = list(self.entries(series, since))
        held = {entry.question.day for entry in entries}
        around = days_from(today - 14 * DAY, today + 14 * DAY)
        return entries + [
            Entry(series.question_on(d)) for d in around if series.is_daily and d not in held
        ]

    def entries_with_ids(self, series: Series, ids: Collection[int]) -> list[Entry]:
        days = {day for id_ in ids if (day := series.schedule.standing_day(series.id, id_))}
        with self.reading() as connection:
            stored = _stored(connection, with_ids(ids))
            days -= {entry.question.day for entry in stored}
            if days:  # stored, if at all, under another id
                stored += _stored(connection, on(series, days))
            best = _best_on(connection, series, days | {entry.question.day for entry in stored})
        return _with_readings(series, stored, best)

    def entry(self, series: Series, question: Question) -> Entry:
        """What the journal holds on a question, which may be nothing yet."""
        return next(iter(self.entries_with_ids(series, [question.id])), None) or Entry(question)

    def entry_on(self, series: Series, day: date) -> Entry:
        """A daily series' day."""
        return self.entry(series, series.question_on(day))

    def open_questions(
        self, series: Series, since: date = date.min, until: date = date.max
    ) -> list[OpenQuestion]:
        """Those without an outcome, oldest first. Never on the window's thread."""
        questions = self.arrays(series.id).questions
        is_within = (questions.day >= day_number(since)) & (questions.day <= day_number(until))
        ids = questions.id[is_within & (questions.outcome == OPEN)].tolist()
        return self._open_with_ids(series, ids) if ids else []

    def _open_with_ids(self, series: Series, ids: list[int]) -> list[OpenQuestion]:
        entries = self.entries_with_ids(series, ids)
        return [OpenQuestion(entry, series.awaited_from(entry)) for entry in entries]

    def next_to_close(self, series: Series, now: datetime, limit: int) -> list[Entry]:
        query = (
            select(_q.id)
            .where(_q.series_id == series.id, _q.day >= str(series.day_of(now) - DAY))
            .where(_q.cutoff > to_micros(now))
            .order_by(_q.day, _q.cutoff)
            .limit(limit)
        )
        with self.reading() as connection:
            ids = connection.scalars(query).all()
        return self.entries_with_ids(series, ids) if ids else []

    def readings_only_for(self, series: Series, days: Set[date]) -> list[Reading]:
        """Those that cover no other day, and serve no other series."""
        if len(self.decided_with(series)) > 1:
            return []
        with self.reading() as connection:
            found = _readings_on(connection, series, days)

        return [reading for reading in found if all(day in days for day in reading.days)]

    def questions(self, series: Series, since: date) -> list[Question]:
        with self.reading() as connection:
            found = within(series, since).run(connection, _BARE_QUESTIONS)
            return list(map(rows.question_from, found))

    def logging_times(self) -> list[int]:
        """The quarter hours, in microseconds, in which the user typed a forecast or result."""
        quarter, typed = 15 * 60 * 10**6, Origin.TYPED.value
        queries = (
            select(_f.entered_at // quarter).where(_f.origin == typed),
            select(_r.known_at // quarter).where(_r.origin == typed),
            select(_m.known_at // quarter).where(_m.origin == typed),
        )
        with self.reading() as connection:
            return [each * quarter for each in connection.scalars(union(*queries)) if each]

    def shown(self) -> set[int]:
        with self.reading() as connection:
            return set(connection.scalars(select(schema.shown.c.id)))

    def remembered_of_chats(self, series: Series, topic: str) -> dict[str, str]:
        held = schema.chat_memory.c
        query = select(held.subject, held.value).where(
            held.series_id == series.id, held.topic == topic
        )
        with self.reading() as connection:
            return dict(connection.execute(query).all())

    def matches_in(self, series: Series, seasons: Collection[str]) -> list[Question]:
        query = select(schema.questions).where(_q.series_id == series.id, among(_q.season, seasons))
        with self.reading() as connection:
            return list(map(rows.question_from, connection.execute(query)))

    def bets(self, series: Series, *, unlinked: bool = False) -> list[Bet]:
        """In the order entered: all of them, or those without a match."""
        held = schema.bets.c
        query = select(held.id, held.bettor_id, held.bet).where(held.series_id == series.id)
        if unlinked:
            match_id = func.coalesce(func.json_extract(held.bet, "$.match_id"), 0)
            query = query.where(match_id.not_in(select(_q.id)))
        with self.reading() as connection:
            names = {each.id: each.name for each in _forecasters(connection)}
            found = connection.execute(query.order_by(held.id)).all()
        return [rows.bet_from(id_, names[bettor], text) for id_, bettor, text in found]

    def bet_with_id(self, bet_id: int) -> Bet | None:
        query = select(schema.forecasters.c.name, schema.bets.c.bet).join(schema.bets)
        with self.reading() as connection:
            found = connection.execute(query.where(schema.bets.c.id == bet_id)).first()
        return found and rows.bet_from(bet_id, *found)

    def ledger(self, series_id: int, now: datetime) -> Ledger:
        data = self.arrays(series_id)
        series, bets = data.series, self.bets(data.series)
        recent = self.questions(series, series.day_of(now) - DAY) if bets else []
        not_over = {q.id for q in recent if series.schedule.due_at(q, series.setting) > now}
        return ledger_of(bets, data, now, not_over)

    def series_with_bets(self) -> set[int]:
        with self.reading() as connection:
            return set(connection.scalars(_WITH_BETS))

    def matches_for_bets(self, series: Series, since: date) -> Matches:
        """Also those that were planned for then, and brought forward."""
        first = since - 2 * DAY
        is_near = or_(_q.day >= first.isoformat(), _q.planned >= to_micros(series.cutoff_on(first)))
        query = select(schema.questions, _r.question_id).select_from(_RESOLVED)
        with self.reading() as connection:
            found = connection.execute(query.where(_q.series_id == series.id, is_near)).all()
        matches = [rows.question_from(row[:-1]) for row in found]
        return Matches(series, matches, {row[-1] for row in found})

    def layouts(self) -> list[tuple[int, str, str]]:
        """Each remembered header with its series' id and its answers."""
        columns = schema.layouts.c
        with self.reading() as connection:
            query = select(columns.series_id, columns.header, columns.answers)
            return list(map(tuple, connection.execute(query)))

    def names_in(self, series: Series) -> list[str]:
        """Everyone with a forecast in the series."""
        forecast = select(_f.forecaster_id).join(schema.questions).where(_q.series_id == series.id)
        query = _FORECASTERS.where(schema.forecasters.c.id.in_(forecast))
        with self.reading() as connection:
            return [row.name for row in connection.execute(query)]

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
        """The whole series. Never on the window's thread."""
        return self.arrays_on(series_id, None)

    def arrays_on(
        self, series_id: int, days: Collection[date] | None, least_width: int = 2
    ) -> SeriesArrays:
        with self.reading() as connection:
            series = _with_id(read_series(connection), series_id)
            if days is None:
                where, best = (
                    within(series),
                    best_by_day(_readings(connection, series)),
                )
            else:
                where, best = on(series, days), _best_on(connection, series, days)
            forecasters = _forecasters(connection)
            questions = columns.read_questions(connection, series, where, best)
            forecasts = columns.read_forecasts(
                connection, questions, forecasters, where, least_width
            )
            owner = _settings(connection).owner
        return SeriesArrays(series, owner, tuple(forecasters), questions, forecasts).in_order()
