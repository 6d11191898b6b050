"""Reads a whole series into arrays.

SQLite packs each column into one JSON list, which is several times quicker than rows and
leaves the window's thread free meanwhile.
"""

from itertools import chain
from typing import Any

import msgspec
import numpy as np
from sqlalchemy import ColumnElement, Connection, FromClause, func, select

from forecastdesk.journal import rows, schema
from forecastdesk.model.arrays import Floats, Forecasts, Ints, Questions, objects
from forecastdesk.model.records import Forecaster
from forecastdesk.model.series import Series

_q, _f, _r = schema.questions.c, schema.forecasts.c, schema.resolutions.c
_TEXTS = ("title", "home", "away", "competition", "season", "round", "note", "link")
_FACTS = ("outcome", "amount_mm", "span_days", "home_goals", "away_goals")


def _lists(
    connection: Connection,
    source: FromClause,
    series: Series,
    packed: dict[str, ColumnElement[Any]],
) -> dict[str, list[Any]]:
    query = select(*packed.values()).select_from(source).where(_q.series_id == series.id)
    texts = connection.execute(query).one()
    return {
        name: msgspec.json.decode(text or "[]") for name, text in zip(packed, texts, strict=True)
    }


def _plain(*columns: ColumnElement[Any]) -> dict[str, ColumnElement[Any]]:
    return {column.name: func.json_group_array(column) for column in columns}


def _positions(ids: Ints, wanted: list[int]) -> Ints:
    order = np.argsort(ids)
    return order[np.searchsorted(ids, np.array(wanted, np.int64), sorter=order)]


def _padded(lists: list[list[float]], width: int, filler: float) -> Floats:
    lengths = np.fromiter(map(len, lists), np.int64, len(lists))
    matrix = np.full((len(lists), width), filler)
    matrix[np.arange(width) < lengths[:, None]] = np.fromiter(chain.from_iterable(lists), float)
    return matrix


def read_questions(connection: Connection, series: Series) -> Questions:
    own = ("id", "day", "cutoff", "outcomes", "tags", "neutral", *_TEXTS)
    packed = _plain(*(_q[name] for name in own), *(_r[name] for name in ("known_at", *_FACTS)))
    got = _lists(connection, schema.questions.outerjoin(schema.resolutions), series, packed)
    outcomes = list(map(rows.names, got["outcomes"]))
    sizes = list(map(len, outcomes))
    decide = series.rules.outcome
    outcome = [
        decide(stated, amount, span, None if home is None else (home, away), size)
        for stated, amount, span, home, away, size in zip(
            *map(got.__getitem__, _FACTS), sizes, strict=True
        )
    ]
    questions = Questions(
        id=np.array(got["id"], np.int64),
        day=np.array(got["day"], "datetime64[D]").astype(np.int64),
        cutoff=np.array(got["cutoff"], float),
        known=np.array(got["known_at"], float),
        outcome=np.array(outcome, np.int64),
        outcomes=objects(outcomes),
        size=np.array(sizes, np.int64),
        amount_mm=np.array(got["amount_mm"], float),
        home_goals=np.array(got["home_goals"], float),
        away_goals=np.array(got["away_goals"], float),
        neutral=np.array(got["neutral"], bool),
        tags=objects(list(map(rows.names, got["tags"]))),
        **{name: objects(got[name]) for name in _TEXTS},
    )
    return questions.take(np.lexsort((questions.id, questions.cutoff, questions.day)))


def read_forecasts(
    connection: Connection, series: Series, questions: Questions, forecasters: list[Forecaster]
) -> Forecasts:
    plain = ("id", "question_id", "forecaster_id", "made_at", "entered_at", "lead", "vouched")
    packed = _plain(*(_f[name] for name in (*plain, "origin")))
    for name in ("probabilities", "odds", "range", "exact_score"):
        packed[name] = func.printf("[%s]", func.group_concat(func.coalesce(_f[name], "[]")))
    got = _lists(connection, schema.questions.join(schema.forecasts), series, packed)
    width = int(questions.size.max(initial=2))
    forecasts = Forecasts(
        id=np.array(got["id"], np.int64),
        question=_positions(questions.id, got["question_id"]),
        forecaster=_positions(np.array([f.id for f in forecasters]), got["forecaster_id"]),
        probabilities=_padded(got["probabilities"], width, 0.0),
        made=np.array(got["made_at"], float),
        entered=np.array(got["entered_at"], float),
        stated_lead=np.array(got["lead"], float),
        vouched=np.array(got["vouched"], bool),
        origin=objects(got["origin"]),
        odds=_padded(got["odds"], width, 0.0),
        range=_padded(got["range"], 2, np.nan),
        exact_score=_padded(got["exact_score"], 2, np.nan),
    )
    return forecasts.take(np.lexsort((forecasts.id, forecasts.entered)))
