"""Which rows a query is for. Putting a statement together takes longer than running a small one,
so each pair of a query and a condition is put together once, and its values are bound."""

from collections.abc import Collection
from datetime import date
from functools import cache
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import (
    ColumnElement,
    Connection,
    CursorResult,
    Select,
    and_,
    bindparam,
    func,
    or_,
    select,
)

from forecastdesk.journal import schema
from forecastdesk.model.moments import DAY
from forecastdesk.model.series import Series
from forecastdesk.model.stations import LONGEST_READING_DAYS, Tie

Query = Select[*tuple[Any, ...]]
_q, _m = schema.questions.c, schema.readings.c


def _as_json(values: Collection[object]) -> str:
    return msgspec.json.encode(list(values)).decode()


def among(column: ColumnElement[Any], values: Collection[object] = ()) -> ColumnElement[bool]:
    """IN, also for more values than SQLite takes as parameters."""
    listed = func.json_each(bindparam("listed", _as_json(values))).table_valued("value")
    return column.in_(select(listed.c.value))


@cache
def _narrowed(query: Query, condition: ColumnElement[bool]) -> Query:
    return query.where(condition)


class Where(NamedTuple):
    condition: ColumnElement[bool]
    values: dict[str, object]

    def run(self, connection: Connection, query: Query) -> CursorResult[*tuple[Any, ...]]:
        """The query must be a constant."""
        return connection.execute(_narrowed(query, self.condition), self.values)


_OF_SERIES = _q.series_id == bindparam("series")
_WITHIN = and_(_OF_SERIES, _q.day.between(bindparam("since"), bindparam("until")))
_RESOLVED_WITHIN = and_(_WITHIN, schema.resolutions.c.question_id.is_not(None))
_ON = and_(_OF_SERIES, among(_q.day))
# Adding 0 keeps SQLite from going through the whole series by its index.
_WITH_IDS = and_(among(_q.id), _q.series_id + 0 == bindparam("series"))
_TOUCHING = and_(
    _m.station_id == bindparam("station"),
    _m.element == bindparam("element"),
    _m.last_day.between(bindparam("since"), bindparam("latest")),
    _m.first_day <= bindparam("until"),
)
_PERHAPS_ON = and_(_TOUCHING, or_(among(_m.last_day), _m.first_day < _m.last_day))


def _period(since: date | None, until: date | None) -> dict[str, object]:
    return {"since": (since or date.min).isoformat(), "until": (until or date.max).isoformat()}


def within(series: Series, since: date | None = None, until: date | None = None) -> Where:
    return Where(_WITHIN, {"series": series.id, **_period(since, until)})


def resolved(series: Series, since: date | None) -> Where:
    """For a query that joins the resolutions."""
    return within(series, since)._replace(condition=_RESOLVED_WITHIN)


def on(series: Series, days: Collection[date]) -> Where:
    return Where(_ON, {"series": series.id, "listed": _as_json(days)})


def with_ids(series: Series, ids: Collection[int]) -> Where:
    return Where(_WITH_IDS, {"series": series.id, "listed": _as_json(ids)})


def touching(tie: Tie, since: date | None = None, until: date | None = None) -> Where:
    """The readings that cover any day of this period."""
    latest = until + LONGEST_READING_DAYS * DAY if until else date.max
    source = {"station": tie.station.id, "element": tie.element.value, "latest": latest.isoformat()}
    return Where(_TOUCHING, {**source, **_period(since, until)})


def perhaps_on(tie: Tie, days: Collection[date]) -> Where:
    """The readings of these days, and any longer ones among them."""
    period = touching(tie, min(days), max(days))
    return Where(_PERHAPS_ON, {**period.values, "listed": _as_json(days)})
