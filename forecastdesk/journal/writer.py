"""The few ways in which rows change. A writer lives inside one action's transaction."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from datetime import datetime

from msgspec.structs import replace
from sqlalchemy import Connection, Table, delete, func, select, update

from forecastdesk.journal import rows, schema
from forecastdesk.journal.reader import Reader, among
from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import to_micros
from forecastdesk.model.progress import Progress, in_chunks, silent
from forecastdesk.model.records import (
    Forecast,
    Forecaster,
    Question,
    Resolution,
    Role,
    checked_name,
    fold,
)
from forecastdesk.model.series import Series
from forecastdesk.reconcile.plan import Plan

_QUESTION_AT = {schema.questions: 0, schema.forecasts: 1, schema.resolutions: 0}


class Writer(Reader):
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        # The questions that were added or changed; None if the change reaches further.
        self.touched: set[int] | None = set()

    def reading(self) -> AbstractContextManager[Connection]:
        return nullcontext(self._connection)

    def _put(self, table: Table, new_rows: Sequence[rows.TableRow]) -> None:
        """Insert or update. An unchanged row is not touched, so it makes no undo step."""
        if not new_rows:
            return
        if self.touched is not None and table in _QUESTION_AT:
            self.touched.update(row[_QUESTION_AT[table]] for row in new_rows)
        else:
            self.touched = None
        names = [f'"{column.name}"' for column in table.columns]
        ours, offered = ",".join(names[1:]), ",".join(f"excluded.{name}" for name in names[1:])
        self._connection.exec_driver_sql(
            f"INSERT INTO {table.name} ({','.join(names)}) VALUES ({','.join('?' * len(names))}) "
            f"ON CONFLICT ({names[0]}) DO UPDATE SET ({ours}) = ({offered}) "
            f"WHERE ({ours}) IS NOT ({offered})",
            [tuple(row) for row in new_rows],
        )

    def remove(self, table: Table, ids: Collection[int]) -> None:
        self.touched = None
        self._connection.execute(delete(table).where(among(table.columns[0], ids)))

    def change_settings(self, **values: object) -> None:
        self.touched = None
        self._connection.execute(update(schema.settings).values(**values))

    def put_series(self, series: Series) -> None:
        series = series.checked()
        namesake = self.find_series(series.name)
        if namesake and namesake.id != series.id:
            raise InputError(f"There is a series called “{namesake.name}” already.")
        stored = schema.series.c
        position = self._connection.scalar(select(stored.position).where(stored.id == series.id))
        last = self._connection.scalar(select(func.max(stored.position))) or 0
        self._put(schema.series, [rows.series_row(series, position or last + 1)])

    def put_forecaster(self, forecaster: Forecaster) -> None:
        name = checked_name(forecaster.name, "forecaster")
        self._put(schema.forecasters, [(forecaster.id, name, forecaster.role.value)])

    def forecaster_ids(
        self, names: Iterable[str], roles: Mapping[str, Role] | None = None
    ) -> dict[str, int]:
        """The id for each name, adding the forecasters who are new."""
        held = {fold(f.name): f.id for f in self.forecasters()}
        ids = {}
        for name in dict.fromkeys(names):
            if fold(name) not in held:
                newcomer = Forecaster(name=name, role=(roles or {}).get(name, Role.PERSON))
                self.put_forecaster(newcomer)
                held[fold(name)] = newcomer.id
            ids[name] = held[fold(name)]
        return ids

    def put_questions(self, series: Series, questions: Iterable[Question]) -> None:
        self._put(schema.questions, [rows.question_row(series.id, q) for q in questions])

    def put_forecasts(
        self, forecasts: Sequence[tuple[int, Forecast]], roles: Mapping[str, Role] | None = None
    ) -> None:
        ids = self.forecaster_ids((f.forecaster for _, f in forecasts), roles)
        self._put(
            schema.forecasts, [rows.forecast_row(q, ids[f.forecaster], f) for q, f in forecasts]
        )

    def put_resolutions(self, resolutions: Iterable[tuple[int, Resolution]]) -> None:
        self._put(schema.resolutions, [rows.resolution_row(*pair) for pair in resolutions])

    def hand_over_forecasts(self, giver_id: int, taker_id: int) -> None:
        self.touched = None
        given = update(schema.forecasts).where(schema.forecasts.c.forecaster_id == giver_id)
        self._connection.execute(given.values(forecaster_id=taker_id))

    def redate_after(self, now: datetime) -> int:
        self.touched, first, changed = None, to_micros(now), set()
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
        for forecaster in self.forecasters() if plan.series.has_referee else ():
            self.put_forecaster(
                replace(forecaster, role=plan.roles.get(forecaster.name, forecaster.role))
            )
        questions = plan.new_questions + plan.changed_questions
        for some_questions in in_chunks(questions, "Saving questions", progress):
            self.put_questions(plan.series, some_questions)
        self.remove(schema.forecasts, plan.replaced_forecasts)
        self.remove(schema.resolutions, plan.reopened)
        for forecasts in in_chunks(plan.forecasts, "Saving forecasts", progress):
            self.put_forecasts(forecasts, plan.roles)
        for resolutions in in_chunks(plan.resolutions, "Saving results", progress):
            self.put_resolutions(resolutions)
