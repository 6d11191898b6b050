"""The few ways in which rows change. A writer lives inside one action's transaction."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from datetime import datetime

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection, Table, delete, exists, func, select, update

from forecastdesk.journal import rows, schema
from forecastdesk.journal.narrowing import among
from forecastdesk.journal.reader import Reader
from forecastdesk.model.batch import Batch
from forecastdesk.model.bets import Bet
from forecastdesk.model.club import Club, Seat
from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import Clock, from_micros, system_clock, to_micros
from forecastdesk.model.names import checked_name, fold
from forecastdesk.model.progress import Progress, in_chunks, silent
from forecastdesk.model.records import (
    Forecast,
    Forecaster,
    Question,
    Reading,
    Resolution,
    Role,
    new_id,
)
from forecastdesk.model.series import Series, require_an_open_station
from forecastdesk.model.together import is_reordered, order_of
from forecastdesk.reconcile import rounds
from forecastdesk.reconcile.bets import renamed
from forecastdesk.reconcile.news import Seen
from forecastdesk.reconcile.plan import Plan

_SHOWN_AND_OPEN = select(schema.questions, schema.shown.c.since).where(
    schema.questions.c.id == schema.shown.c.id, schema.questions.c.cutoff > schema.shown.c.since
)
_KEPT_OPEN = (
    select(schema.questions.c.id)
    .join(schema.resolutions)
    .where(schema.resolutions.c.result == rows.KEPT_OPEN)
)


class Writer(Reader):
    def __init__(self, connection: Connection, clock: Clock = system_clock) -> None:
        self._connection, self._clock = connection, clock

    def reading(self) -> AbstractContextManager[Connection]:
        return nullcontext(self._connection)

    def _put(self, table: Table, new_rows: Sequence[rows.TableRow]) -> None:
        """Insert or update. An unchanged row is not touched, so it makes no undo step."""
        if not new_rows:
            return
        names, key = [f'"{column.name}"' for column in table.columns], schema.key_of(table)
        ours, offered = ",".join(names[1:]), ",".join(f"excluded.{name}" for name in names[1:])

        self._connection.exec_driver_sql(
            f"INSERT INTO {table.name} ({','.join(names)}) VALUES ({','.join('?' * len(names))}) "
            f"ON CONFLICT ({','.join(key)}) DO UPDATE SET ({ours}) = ({offered}) "
            f"WHERE ({ours}) IS NOT ({offered})",
            [tuple(row) for row in new_rows],
        )

    def remove(self, table: Table, ids: Collection[int]) -> None:
        if ids:
            self._connection.execute(delete(table).where(among(table.columns[0], ids)))

    def change_settings(self, **values: object) -> None:
        self._connection.execute(update(schema.settings).values(**values))

    def put_series(self, series: Series) -> None:
        """Its settings and its station's, but not its club."""
        series = series.checked()
        require_an_open_station(series, self.beside(series))
        namesake = self.find_series(series.name)
        if namesake and namesake.id != series.id:
            raise InputError(f"There is a series called “{namesake.name}” already.")
        stored = schema.series.c
        position = self._connection.scalar(select(stored.position).where(stored.id == series.id))
        last = self._connection.scalar(select(func.max(stored.position))) or 0
        if series.tie:
            station = replace(series.station, name=self.free_name_for(series.station))
            self._put(schema.stations, [rows.station_row(station)])
        self._put(schema.series, [rows.series_row(series, position or last + 1)])

    def start_series(self, series: Series) -> None:
        """Unless the journal has it."""
        if not self.has_series(series):
            self.put_series(series)

    def remove_series(self, series: Series) -> None:
        """And its station, unless another series is tied to that."""
        self.remove(schema.series, [series.id])
        is_in_use = exists().where(schema.series.c.station_id == schema.stations.c.id)
        self._connection.execute(delete(schema.stations).where(~is_in_use))

    def put_club(self, series: Series, club: Club) -> None:
        """Its settings, but not its seats."""
        self._put(schema.clubs, [rows.club_row(series.id, club)])

    def put_seat(self, series: Series, seat: Seat) -> None:
        self._put(schema.seats, [rows.seat_row(series.id, seat)])

    def put_layout(self, series: Series, header: str, answers: str) -> None:
        held = schema.layouts.c
        same = select(held.id).where(held.series_id == series.id, held.header == header)
        self._put(
            schema.layouts,
            [(self._connection.scalar(same) or new_id(), series.id, header, answers)],
        )

    def remember_of_chats(self, series: Series, topic: str, values: Mapping[str, str]) -> None:
        self._put(
            schema.chat_memory, [(new_id(), series.id, topic, *pair) for pair in values.items()]
        )

    def keep_to_news(self, series: Series, source: str, batch: Batch, now: datetime) -> None:
        """Leaves in the batch what its source has changed, and notes all that it gave."""
        key = series.station.id, series.tied.element.value, source
        first = min((entry.question.day for entry in batch.entries), default=now.date())
        gave = msgspec.json.encode(
            Seen.of(series, batch, self.entries(series, first), now)
        ).decode()
        batch.entries = self.seen(series, source).news(series, batch)
        self._put(schema.seen, [(new_id(), *key, gave)])

    def renumber_rounds(self, series: Series, changed: Iterable[Question]) -> None:
        """Inferred rounds follow the fixtures of their season. A member's are the secretary's."""
        seasons = {question.season for question in changed if question.home}
        if seasons and not series.has_referee:
            self.put_questions(series, rounds.renumbered(self.matches_in(series, seasons)))

    def note_shown(self, question_ids: Collection[int], now: datetime) -> None:
        self._put(schema.shown, [(each, to_micros(now)) for each in question_ids])

    def close_shown(self) -> None:
        """Every write ends with this, so that none reopens tips that have gone out."""
        closed = []
        for *row, since in self._connection.execute(_SHOWN_AND_OPEN).all():
            question = rows.question_from(row).closed_at(from_micros(since))
            closed.append(rows.question_row(row[1], question))
        self._put(schema.questions, closed)

    def put_readings(self, series: Series, readings: Iterable[Reading]) -> None:
        """Each takes the place of one for the same days."""
        self._put(schema.readings, [rows.reading_row(series.station.id, r) for r in readings])

    def remove_readings(self, series: Series, readings: Sequence[Reading]) -> None:
        if readings:
            self.withdraw_readings(series, readings)
            self._end_idle_marks(series)

    def withdraw_readings(self, series: Series, readings: Iterable[Reading]) -> None:
        """Before `take_readings`, which may bring others for their days."""
        keys = [(series.station.id, r.element.value, str(r.last), str(r.first)) for r in readings]
        if keys:
            named = ",".join(schema.key_of(schema.readings))
            self._connection.exec_driver_sql(
                f"DELETE FROM readings WHERE ({named}) = (?,?,?,?)", keys
            )

    def _end_idle_marks(self, series: Series) -> None:
        """A mark that kept a day open goes with its reading, or it would pass for a result."""
        for each in self.decided_with(series):
            marked = self._connection.scalars(
                _KEPT_OPEN.where(schema.questions.c.series_id == each.id)
            )
            days = self.entries_with_ids(each, marked.all())
            self.remove(schema.resolutions, [day.question.id for day in days if not day.reading])

    def put_tips(self, series: Series, tips: Sequence[tuple[Question, Forecast]]) -> None:
        """Forecasts with their questions, which may not be stored yet."""
        self.put_questions(series, {question.id: question for question, _ in tips}.values())
        self.put_forecasts(series, [(question.id, tip) for question, tip in tips])

    def put_forecaster(self, forecaster: Forecaster) -> None:
        name = checked_name(forecaster.name, "forecaster")
        self._put(schema.forecasters, [(forecaster.id, name, forecaster.role.value)])

    def forecaster_ids(
        self, series: Series, names: Iterable[str], stated: Mapping[str, Role] | None = None
    ) -> dict[str, int]:
        """The id for each name, adding newcomers, whose roles a source may have `stated`."""
        held = {fold(f.name): f.id for f in self.forecasters()}
        ids = {}
        for name in dict.fromkeys(names):
            if fold(name) not in held:
                role = self.role_for(series, name, (stated or {}).get(name))
                newcomer = Forecaster(name=name, role=role)
                self.put_forecaster(newcomer)
                held[fold(name)] = newcomer.id
            ids[name] = held[fold(name)]
        return ids

    def put_questions(self, series: Series, questions: Iterable[Question]) -> None:
        self._put(schema.questions, [rows.question_row(series.id, q) for q in questions])

    def put_forecasts(
        self,
        series: Series,
        forecasts: Sequence[tuple[int, Forecast]],
        stated: Mapping[str, Role] | None = None,
    ) -> None:
        ids = self.forecaster_ids(series, (each.forecaster for _, each in forecasts), stated)
        self._put(
            schema.forecasts, [rows.forecast_row(q, ids[f.forecaster], f) for q, f in forecasts]
        )

    def put_resolutions(self, resolutions: Iterable[tuple[int, Resolution]]) -> None:
        self._put(schema.resolutions, [rows.resolution_row(*pair) for pair in resolutions])

    def hand_over_forecasts(self, giver_id: int, taker_id: int) -> None:
        given = update(schema.forecasts).where(schema.forecasts.c.forecaster_id == giver_id)
        self._connection.execute(given.values(forecaster_id=taker_id))
        placed = update(schema.bets).where(schema.bets.c.bettor_id == giver_id)
        self._connection.execute(placed.values(bettor_id=taker_id))

    def put_bets(self, series: Series, bets: Sequence[Bet]) -> None:
        ids = self.forecaster_ids(series, (bet.bettor for bet in bets))
        self._put(schema.bets, [rows.bet_row(series.id, ids[bet.bettor], bet) for bet in bets])

    def let_bets_follow(self, series: Series, edits: Iterable[tuple[Question, Question]]) -> None:
        """They take their sides' new names, and are read anew on other outcomes or turned sides."""
        changed = {
            match.id: (before, match)
            for before, match in edits
            if (match.home, match.away, match.outcomes)
            != (before.home, before.away, before.outcomes)
        }
        followed = []
        for held in self.bets_on(series, changed):
            before, match = changed[held.match_id or 0]
            # Where the sides have changed places, a bet stays with its team.
            is_turned = is_reordered(order_of(before), match)
            bet = renamed(held, before if is_turned else match)
            if is_turned or match.outcomes != before.outcomes:
                on_it = self.matches_for_bets(series, match.day).linked(replace(bet, day=match.day))
                bet = replace(on_it, day=bet.day).on_the_day_of_its_match(match.day)
            followed.append(bet)
        self.put_bets(series, followed)

    def follow_fixtures(self, series: Series, changed: Iterable[Question]) -> None:
        """After matches were added, moved or removed."""
        self.renumber_rounds(series, changed)
        self.link_bets(series)

    def link_bets(self, series: Series) -> None:
        """Bets may have been logged before their matches."""
        if loose := self.bets_without_a_match(series):
            matches = self.matches_for_bets(series, min(bet.day for bet in loose))
            now, linked = self._clock(), [bet for bet in map(matches.linked, loose) if bet.match_id]
            self.put_bets(series, [matches.without_an_early_result(bet, now) for bet in linked])

    def redate_after(self, now: datetime) -> int:
        first, changed = to_micros(now), set()
        stamps = (*schema.CLOCK_STAMPS, schema.forecasts.c.made_at)
        ahead = [
            (moment, column, row_id)
            for column in stamps
            for moment, row_id in self._connection.execute(
                select(column, column.table.columns[0]).where(column > first)
            )
        ]
        places = {moment: at for at, moment in enumerate(sorted({found[0] for found in ahead}))}
        for moment, column, row_id in ahead:
            one_row = update(column.table).where(column.table.columns[0] == row_id)
            self._connection.execute(one_row.values({column: first + places[moment]}))
            changed.add((column.table.name, row_id))
        return len(changed)

    def carry_out(self, plan: Plan, progress: Progress = silent) -> None:
        self.put_series(plan.series)
        if plan.series.has_referee:
            roles = {fold(name): role for name, role in plan.roles.items()}
            for each in self.forecasters():
                role = roles.get(fold(each.name), each.role)
                if role is not each.role and not self.why_a_person(each.name):
                    self.put_forecaster(replace(each, role=role))
        self.remove(schema.questions, plan.withdrawn_questions)
        questions = list(plan.questions.values())
        for some_questions in in_chunks(questions, "Saving questions", progress):
            self.put_questions(plan.series, some_questions)
        if questions:
            self.follow_fixtures(plan.series, questions)
        for bets in in_chunks(plan.bets, "Saving bets", progress):
            self.put_bets(plan.series, bets)
        self.put_forecasts(plan.series, plan.timed_forecasts)
        self.remove(schema.forecasts, plan.replaced_forecasts)
        self.remove(schema.resolutions, [each for part in plan.parts for each in part.reopened])
        for forecasts in in_chunks(plan.forecasts, "Saving forecasts", progress):
            self.put_forecasts(plan.series, forecasts, plan.roles)
        for resolutions in in_chunks(plan.resolutions, "Saving results", progress):
            self.put_resolutions(resolutions)
        self.withdraw_readings(plan.series, plan.withdrawn_readings)
        self.take_readings(plan, progress)

    def take_readings(self, plan: Plan, progress: Progress = silent) -> None:
        every = [reading for part in plan.parts for reading in part.readings]
        for readings in in_chunks(every, "Saving results", progress):
            self.put_readings(plan.series, readings)
        for part in plan.parts if plan.series.tie else ():
            self._end_idle_marks(part.series)
