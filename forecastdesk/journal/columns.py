"""Reads questions and their forecasts into arrays.

SQLite packs each column into one JSON list, which is several times quicker than rows and
leaves the window's thread free meanwhile.
"""

from typing import Any

import msgspec
import numpy as np
from sqlalchemy import ColumnElement, Connection, Select, func, select

from forecastdesk.journal import rows, schema
from forecastdesk.model.arrays import Floats, Forecasts, Ints, Questions, objects, positions
from forecastdesk.model.records import Forecaster
from forecastdesk.model.series import Series

_q, _f, _r = schema.questions.c, schema.forecasts.c, schema.resolutions.c
_TEXTS = ("title", "home", "away", "competition", "season", "round", "note", "link")
_FACTS = ("outcome", "amount_mm", "span_days", "home_goals", "away_goals")
_OF_FORECAST = (
    "id",
    "question_id",
    "forecaster_id",
    "made_at",
    "entered_at",
    "lead",
    "vouched",
    "origin",
)
_OPTIONAL_LISTS = ("odds", "range", "exact_score")


def _packed(*columns: ColumnElement[Any]) -> list[ColumnElement[Any]]:
    return [func.json_group_array(column).label(column.name) for column in columns]


def _flat(name: str) -> ColumnElement[Any]:
    """The numbers of every row's list, in one list."""
    return func.printf("[%s]", func.group_concat(func.trim(_f[name], "[]"))).label(name)


_QUESTIONS = select(
    *_packed(
        *(_q[name] for name in ("id", "day", "cutoff", "outcomes", "tags", "neutral", *_TEXTS))
    ),
    *_packed(*(_r[name] for name in ("known_at", *_FACTS))),
).select_from(schema.questions.outerjoin(schema.resolutions))
_FORECASTS = select(
    *_packed(*(_f[name] for name in _OF_FORECAST)),
    *_packed(*(_f[name].is_not(None).label(f"has_{name}") for name in _OPTIONAL_LISTS)),
    *map(_flat, ("probabilities", *_OPTIONAL_LISTS)),
).select_from(schema.questions.join(schema.forecasts))


def _lists(connection: Connection, query: Select[*tuple[Any, ...]]) -> dict[str, list[Any]]:
    packed = connection.execute(query).mappings().one()
    return {name: msgspec.json.decode(text) for name, text in packed.items()}


def _spread(numbers: list[float], lengths: Ints, width: int, filler: float) -> Floats:
    matrix = np.full((len(lengths), width), filler)
    matrix[np.arange(width) < lengths[:, None]] = numbers
    return matrix


def read_questions(connection: Connection, series: Series, where: ColumnElement[bool]) -> Questions:
    got = _lists(connection, _QUESTIONS.where(where))
    outcomes = list(map(rows.names, got["outcomes"]))
    sizes, decide = list(map(len, outcomes)), series.rules.outcome
    outcome = [
        decide(stated, amount, span, None if home is None else (home, away), size)
        for stated, amount, span, home, away, size in zip(
            *(got[name] for name in _FACTS), sizes, strict=True
        )
    ]
    return Questions(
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


def read_forecasts(
    connection: Connection,
    questions: Questions,
    forecasters: list[Forecaster],
    where: ColumnElement[bool],
) -> Forecasts:
    got = _lists(connection, _FORECASTS.where(where))
    question = positions(questions.id, np.array(got["question_id"], np.int64))
    sizes, width = questions.size[question], int(questions.size.max(initial=2))
    has_odds, has_range, has_score = (
        np.array(got[f"has_{name}"], np.int64) for name in _OPTIONAL_LISTS
    )
    return Forecasts(
        id=np.array(got["id"], np.int64),
        question=question,
        forecaster=positions(
            np.array([f.id for f in forecasters]), np.array(got["forecaster_id"], np.int64)
        ),
        probabilities=_spread(got["probabilities"], sizes, width, 0.0),
        made=np.array(got["made_at"], float),
        entered=np.array(got["entered_at"], float),
        stated_lead=np.array(got["lead"], float),
        vouched=np.array(got["vouched"], bool),
        origin=objects(got["origin"]),
        odds=_spread(got["odds"], sizes * has_odds, width, 0.0),
        range=_spread(got["range"], 2 * has_range, 2, np.nan),
        exact_score=_spread(got["exact_score"], 2 * has_score, 2, np.nan),
    )
