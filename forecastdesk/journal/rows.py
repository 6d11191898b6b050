"""Records to table rows and back. Tuples follow the column order in `schema`."""

from collections.abc import Sequence
from datetime import date
from functools import lru_cache
from typing import Any

import msgspec

from forecastdesk.model.club import Club
from forecastdesk.model.kinds import AnyRules
from forecastdesk.model.moments import from_micros, to_micros
from forecastdesk.model.records import Forecast, Origin, Question, Resolution
from forecastdesk.model.series import Series

TableRow = Sequence[Any]


def _json(value: object) -> str | None:
    return None if value is None else msgspec.json.encode(value).decode()


def _text(text: str) -> str:
    # SQLite's quote(), which undo relies on, would cut the text off at a NUL.
    return text.replace("\0", "")


def _numbers(text: str | None) -> Any:
    return None if text is None else tuple(msgspec.json.decode(text))


@lru_cache(maxsize=4096)
def names(text: str) -> tuple[str, ...]:
    return msgspec.json.decode(text, type=tuple[str, ...])


def series_row(series: Series, position: int) -> TableRow:
    name, rules, club = _text(series.name), _json(series.rules), _json(series.club)
    return series.id, name, position, series.zone_name, rules, club


def series_from(row: TableRow) -> Series:
    id_, name, _, zone, rules, club = row
    return Series(
        id=id_,
        name=name,
        zone_name=zone,
        rules=msgspec.json.decode(rules, type=AnyRules),
        club=msgspec.json.decode(club, type=Club) if club else None,
    )


def question_row(series_id: int, q: Question) -> TableRow:
    return (
        *(q.id, series_id, q.day.isoformat(), to_micros(q.cutoff), _json(q.outcomes)),
        *(_text(q.title), _text(q.home), _text(q.away), q.timed, q.neutral),
        *(_text(q.competition), _text(q.season), _text(q.round)),
        *(_json(q.tags), _text(q.note), _text(q.link)),
    )


def question_from(row: TableRow) -> Question:
    id_, _, day, cutoff, outcomes, title, home, away, timed, neutral, *details = row
    competition, season, round_, tags, note, link = details
    return Question(
        id=id_,
        day=date.fromisoformat(day),
        cutoff=from_micros(cutoff),
        outcomes=names(outcomes),
        title=title,
        home=home,
        away=away,
        timed=timed,
        neutral=neutral,
        competition=competition,
        season=season,
        round=round_,
        tags=names(tags),
        note=note,
        link=link,
    )


def forecast_row(question_id: int, forecaster_id: int, f: Forecast) -> TableRow:
    return (
        *(f.id, question_id, forecaster_id, _json(f.probabilities), to_micros(f.entered_at)),
        *(f.origin.value, f.made_at and to_micros(f.made_at), f.lead, f.vouched),
        *(_json(f.odds), _json(f.range), _json(f.exact_score), _text(f.reasoning)),
    )


def forecast_from(row: TableRow, forecaster: str) -> Forecast:
    id_, _, _, probabilities, entered, origin, made, lead, vouched, *extras = row
    odds, range_, exact_score, reasoning = extras
    return Forecast(
        id=id_,
        forecaster=forecaster,
        probabilities=_numbers(probabilities),
        entered_at=from_micros(entered),
        origin=Origin(origin),
        made_at=None if made is None else from_micros(made),
        lead=lead,
        vouched=vouched,
        odds=_numbers(odds),
        range=_numbers(range_),
        exact_score=_numbers(exact_score),
        reasoning=reasoning,
    )


def resolution_row(question_id: int, r: Resolution) -> TableRow:
    known = r.known_at and to_micros(r.known_at)
    goals = r.goals or (None, None)
    return question_id, r.outcome, r.amount_mm, r.span_days, *goals, r.origin.value, known


def resolution_from(row: TableRow) -> Resolution:
    _, outcome, amount, span, home_goals, away_goals, origin, known = row
    return Resolution(
        outcome=outcome,
        amount_mm=amount,
        span_days=span,
        goals=None if home_goals is None else (home_goals, away_goals),
        origin=Origin(origin),
        known_at=from_micros(known),
    )
