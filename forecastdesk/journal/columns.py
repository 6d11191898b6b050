"""Reads questions and their forecasts into arrays.

SQLite packs each column into one JSON list, which is several times quicker than rows and
leaves the window's thread free meanwhile.
"""

from collections.abc import Collection, Mapping
from datetime import date
from itertools import repeat
from typing import Any

import msgspec
import numpy as np
from sqlalchemy import ColumnElement, Connection, func, select

from forecastdesk.journal import rows, schema
from forecastdesk.journal.narrowing import Query, Where
from forecastdesk.model.arrays import Forecasts, Questions, numbers_in, objects, positions
from forecastdesk.model.beliefs import BELIEF_TYPES, Belief
from forecastdesk.model.moments import FIRST_DAY, to_micros
from forecastdesk.model.records import Forecaster, Reading, first_cutoff, first_word
from forecastdesk.model.results import RESULT_TYPES, Result
from forecastdesk.model.series import Series
from forecastdesk.model.stations import only_read

_q, _f, _r = schema.questions.c, schema.forecasts.c, schema.resolutions.c
_TEXTS = ("title", "home", "away", "competition", "season", "round", "note", "link")
_OF_QUESTION = ("id", "day", "cutoff", "planned", "outcomes", "tags", "timed", "neutral", *_TEXTS)
_TYPES: dict[str, Any] = {"belief": list[Belief], "result": list[Result | None]}


def _packed(*columns: ColumnElement[Any]) -> list[ColumnElement[Any]]:
    return [func.json_group_array(column).label(column.name) for column in columns]


def _joined(column: ColumnElement[Any]) -> ColumnElement[Any]:
    """For a column that is JSON already."""
    return func.printf("[%s]", func.group_concat(func.coalesce(column, "null"))).label(column.name)


_QUESTIONS = select(
    *_packed(*(_q[name] for name in _OF_QUESTION), _r.known_at), _joined(_r.result)
).select_from(schema.questions.outerjoin(schema.resolutions))
_FORECASTS = select(
    *_packed(*(column for column in _f if column.name not in ("belief", "reasoning"))),
    _joined(_f.belief),
).select_from(schema.questions.join(schema.forecasts))


def _lists(connection: Connection, where: Where, query: Query) -> dict[str, list[Any]]:
    packed = where.run(connection, query).mappings().one()
    return {
        name: msgspec.json.decode(text, type=_TYPES.get(name, list))
        for name, text in packed.items()
    }


def _add_days(got: dict[str, list[Any]], series: Series, days: Collection[date]) -> None:
    any_day = rows.question_row(series.id, series.question_on(FIRST_DAY))
    blank = dict(zip(_q.keys(), any_day, strict=True))
    got["id"] += map(series.id_for, days)
    got["day"] += map(date.isoformat, days)
    got["cutoff"] += map(to_micros, map(series.cutoff_on, days))
    for name in got.keys() - {"id", "day", "cutoff"}:
        got[name] += [blank.get(name)] * len(days)


def read_questions(
    connection: Connection,
    series: Series,
    where: Where,
    readings: Mapping[date, Reading],
) -> Questions:
    got = _lists(connection, where, _QUESTIONS)
    if readings:
        _add_days(got, series, only_read(readings, map(date.fromisoformat, got["day"])))
    days = np.array(got["day"], "datetime64[D]")
    measured: list[Reading | None] = list(map(readings.get, days.tolist()))
    read_at = [to_micros(each.known_at) if each and each.known_at else None for each in measured]
    outcomes = list(map(rows.names, got["outcomes"]))
    sizes = list(map(len, outcomes))
    outcome = list(map(series.answer.outcome, got["result"], measured, repeat(series.tie), sizes))
    results = numbers_in(got["result"], RESULT_TYPES, 0)
    if series.asks_for_numbers:
        values = map(series.answer.value, got["result"], measured, repeat(series.tie))
        results["value"][:, 0] = np.array(list(values), float)
    return Questions(
        id=np.array(got["id"], np.int64),
        day=days.astype(np.int64),
        cutoff=np.array(got["cutoff"], float),
        first_cutoff=np.array(list(map(first_cutoff, got["planned"], got["cutoff"])), float),
        known=np.array(list(map(first_word, got["known_at"], read_at)), float),
        outcome=np.array(outcome, np.int64),
        outcomes=objects(outcomes),
        size=np.array(sizes, np.int64),
        results=results,
        reading=objects(measured),
        timed=np.array(got["timed"], bool),
        neutral=np.array(got["neutral"], bool),
        tags=objects(list(map(rows.names, got["tags"]))),
        **{name: objects(got[name]) for name in _TEXTS},
    )


def read_forecasts(
    connection: Connection,
    questions: Questions,
    forecasters: list[Forecaster],
    where: Where,
    least_width: int,
) -> Forecasts:
    got = _lists(connection, where, _FORECASTS)
    forecaster_ids = np.array([each.id for each in forecasters])
    return Forecasts(
        id=np.array(got["id"], np.int64),
        question=positions(questions.id, np.array(got["question_id"], np.int64)),
        forecaster=positions(forecaster_ids, np.array(got["forecaster_id"], np.int64)),
        beliefs=numbers_in(
            got["belief"], BELIEF_TYPES, int(questions.size.max(initial=least_width))
        ),
        made=np.array(got["made_at"], float),
        entered=np.array(got["entered_at"], float),
        stated_lead=np.array(got["lead"], float),
        vouched=np.array(got["vouched"], bool),
        origin=objects(got["origin"]),
        mark=objects(got["mark"]),
    )
