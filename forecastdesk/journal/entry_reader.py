"""Reads a series' questions, with their forecasts, results and readings."""

from collections import defaultdict
from collections.abc import Collection, Sequence, Set
from datetime import date, datetime, timedelta
from typing import NamedTuple

from msgspec.structs import replace
from sqlalchemy import Connection, select

from forecastdesk.journal import columns, rows, schema
from forecastdesk.journal.narrowing import (
    Where,
    among,
    on,
    perhaps_on,
    resolved,
    touching,
    with_ids,
    within,
)
from forecastdesk.journal.series_reader import (
    SeriesReader,
    read_forecasters,
    read_series,
    read_settings,
    series_with_id,
)
from forecastdesk.model.arrays import SeriesArrays
from forecastdesk.model.deadlines import misses
from forecastdesk.model.errors import InputError
from forecastdesk.model.hours import OPEN_AFTERWARDS
from forecastdesk.model.moments import day_number, to_micros
from forecastdesk.model.names import roll_of
from forecastdesk.model.records import Entry, Forecast, Question, Reading
from forecastdesk.model.results import OPEN
from forecastdesk.model.series import Series
from forecastdesk.model.stations import best_by_day, only_read
from forecastdesk.reconcile.ballots import Ballot, ballots_of
from forecastdesk.reconcile.plan import Holdings

_q, _f, _r = schema.questions.c, schema.forecasts.c, schema.resolutions.c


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
_READINGS, _BARE_QUESTIONS = select(schema.readings), select(schema.questions)
_TIPS_BACK = timedelta(days=45)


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
    best = best_by_day(_readings_on(connection, series, days), series.tie)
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
    unstored = only_read(best, (entry.question.day for entry in stored))
    entries += [Entry(series.question_on(day), reading=best[day]) for day in unstored]
    return sorted(entries, key=lambda entry: entry.question.day)


class EntryReader(SeriesReader):
    def holdings(
        self, series: Series, since: date | None = None, until: date | None = None
    ) -> Holdings:
        held = self._held(series, since, until)
        return Holdings(held.entries, held.readings, self._days_beside(series, since))

    def _held(self, series: Series, since: date | None, until: date | None) -> Holdings:
        with self.reading() as connection:
            stored = _stored(connection, within(series, since, until))
            readings = _readings(connection, series, since, until)
        first, last = since or date.min, until or date.max
        best = {
            day: each
            for day, each in best_by_day(readings, series.tie).items()
            if first <= day <= last
        }
        return Holdings(_with_readings(series, stored, best), readings)

    def _days_beside(
        self, series: Series, since: date | None
    ) -> list[tuple[Series, dict[date, Entry]]]:
        others = [each for each in self.decided_with(series) if each.id != series.id]
        with self.reading() as connection:
            # A reading can end a mark, or a club's tipping. It leaves other days as they are.
            found = [
                _stored(connection, within(each, since) if each.club else resolved(each, since))
                for each in others
            ]
        return [
            (each, {entry.question.day: entry for entry in entries})
            for each, entries in zip(others, found, strict=True)
        ]

    def entries(
        self, series: Series, since: date | None = None, until: date | None = None
    ) -> Sequence[Entry]:
        return self._held(series, since, until).entries

    def rounds_to_tip(self, series: Series, now: datetime) -> list[Ballot]:
        """Recent and coming questions, as a secretary enters tips without stamps on them."""
        return ballots_of(self.tippable(series, series.day_of(now) - _TIPS_BACK, now))

    def tippable(self, series: Series, since: date, now: datetime) -> list[Entry]:
        """In whole rounds, and with the days on which a daily series has nothing stored yet."""
        later = self.entries(series, since)
        entries = [*self._rest_of_rounds(series, later), *later]
        entries = [entry for entry in entries if entry.question.can_be_tipped]
        held = {entry.question.day for entry in entries}
        blank = (day for day in series.days_to_tip_on(now) if day not in held)
        return entries + [Entry(series.question_on(day)) for day in blank]

    def _rest_of_rounds(self, series: Series, later: Sequence[Entry]) -> list[Entry]:
        """Without it, a rearranged match would pass for a round of its own."""
        rounds = {each for entry in later if (each := entry.question.in_round)}
        matches = self.matches_in(series, {each.season for each in rounds}) if rounds else []
        ids = {match.id for match in matches if match.in_round in rounds}
        ids -= {entry.question.id for entry in later}
        return self.entries_with_ids(series, ids) if ids else []

    def entries_with_ids(self, series: Series, ids: Collection[int]) -> list[Entry]:
        days = {day for id_ in ids if (day := series.schedule.standing_day(series.id, id_))}
        with self.reading() as connection:
            stored = _stored(connection, with_ids(series, ids))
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
            .where(_q.series_id == series.id, _q.day >= str(series.day_of(now) - OPEN_AFTERWARDS))
            .where(~misses(to_micros(now), _q.cutoff))
            .order_by(_q.day, _q.cutoff)
            .limit(limit)
        )
        with self.reading() as connection:
            ids = connection.scalars(query).all()
        return self.entries_with_ids(series, ids) if ids else []

    def readings(self, series: Series) -> list[Reading]:
        with self.reading() as connection:
            return _readings(connection, series)

    def readings_only_for(self, series: Series, days: Set[date]) -> list[Reading]:
        """Those that cover no other day, and serve no other series."""
        if len(self.decided_with(series)) > 1:
            return []
        with self.reading() as connection:
            found = _readings_on(connection, series, days)

        return [reading for reading in found if all(day in days for day in reading.days)]

    def questions(self, series: Series, since: date, until: date | None = None) -> list[Question]:
        with self.reading() as connection:
            found = within(series, since, until).run(connection, _BARE_QUESTIONS)
            return list(map(rows.question_from, found))

    def homes_of(self, question_ids: Collection[int]) -> dict[int, int]:
        """The id of the series that each is in."""
        query = select(_q.id, _q.series_id).where(among(_q.id, question_ids))
        with self.reading() as connection:
            return dict(connection.execute(query).all())

    def present_home(self, series: Series, question: Question) -> Series:
        """Of a question that was in that series a while ago. A day is there, stored or not."""
        homes = self.homes_of([question.id])
        if not (homes or series.is_daily):
            raise InputError("That question is no longer in the journal.")
        return self.series(homes.get(question.id, series.id))

    def matches_in(self, series: Series, seasons: Collection[str]) -> list[Question]:
        query = select(schema.questions).where(_q.series_id == series.id, among(_q.season, seasons))
        with self.reading() as connection:
            return list(map(rows.question_from, connection.execute(query)))

    def names_in(self, series: Series) -> list[str]:
        """Everyone with a forecast in the series."""
        forecast = select(_f.forecaster_id).join(schema.questions).where(_q.series_id == series.id)
        query = select(schema.forecasters.c.name).where(schema.forecasters.c.id.in_(forecast))
        with self.reading() as connection:
            return sorted(connection.scalars(query))

    def rounds(self, series: Series, besides: Sequence[Question]) -> list[tuple[str, str, str]]:
        """Each with its competition and season before it."""
        others = _q.series_id == series.id, ~among(_q.id, [each.id for each in besides])
        query = select(_q.competition, _q.season, _q.round).where(*others).distinct()
        with self.reading() as connection:
            return list(connection.execute(query))

    def teams(self, series: Series) -> list[str]:
        sides = [select(side).where(_q.series_id == series.id) for side in (_q.home, _q.away)]
        with self.reading() as connection:
            return roll_of(connection.execute(sides[0].union(sides[1])).scalars())

    def arrays(self, series_id: int) -> SeriesArrays:
        """The whole series. Never on the window's thread."""
        return self.arrays_on(series_id, None)

    def arrays_on(
        self, series_id: int, days: Collection[date] | None, least_width: int = 2
    ) -> SeriesArrays:
        with self.reading() as connection:
            series = series_with_id(read_series(connection), series_id)
            if days is None:
                where, best = (
                    within(series),
                    best_by_day(_readings(connection, series), series.tie),
                )
            else:
                where, best = on(series, days), _best_on(connection, series, days)
            forecasters = read_forecasters(connection)
            questions = columns.read_questions(connection, series, where, best)
            forecasts = columns.read_forecasts(
                connection, questions, forecasters, where, least_width
            )
            settings = read_settings(connection)
        return SeriesArrays(
            series,
            settings.owner,
            tuple(forecasters),
            questions,
            forecasts,
            is_simulated=settings.simulated,
        ).in_order()
