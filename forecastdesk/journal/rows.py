"""Records to table rows and back. Tuples follow the column order in `schema`."""

from collections.abc import Mapping, Sequence
from datetime import date
from functools import lru_cache
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import astuple, replace

from forecastdesk.model.amounts import Amount
from forecastdesk.model.answers import Answer
from forecastdesk.model.beliefs import Belief
from forecastdesk.model.bets import Bet
from forecastdesk.model.club import Club, Seat
from forecastdesk.model.elements import Element
from forecastdesk.model.moments import from_micros, to_micros
from forecastdesk.model.records import (
    Forecast,
    Mark,
    Origin,
    Question,
    Reading,
    Resolution,
    Role,
    new_id,
)
from forecastdesk.model.results import OPEN, Result, Stated
from forecastdesk.model.schedules import AnySchedule
from forecastdesk.model.series import Series
from forecastdesk.model.setup import Aids, Which
from forecastdesk.model.stations import Station, Tie

TableRow = Sequence[Any]


def _json(value: object) -> str | None:
    return None if value is None else msgspec.json.encode(value).decode()


def _text(text: str) -> str:
    # SQLite's quote(), which undo relies on, would cut the text off at a NUL.
    return text.replace("\0", "")


def _json_without(record: Struct, *elsewhere: str) -> str | None:
    """Less the fields that have a column or a table of their own."""
    fields = msgspec.to_builtins(record)
    return _json({name: value for name, value in fields.items() if name not in elsewhere})


_belief = msgspec.json.Decoder(Belief).decode
_result = msgspec.json.Decoder(Result).decode


@lru_cache(maxsize=4096)
def names(text: str) -> tuple[str, ...]:
    return msgspec.json.decode(text, type=tuple[str, ...])


def station_row(s: Station) -> TableRow:
    return s.id, _text(s.name), _json_without(s, "id", "name")


def station_from(row: TableRow) -> Station:
    id_, name, settings = row
    return msgspec.convert(msgspec.json.decode(settings) | {"id": id_, "name": name}, Station)


def reading_row(station_id: int, r: Reading) -> TableRow:
    return (
        *(new_id(), station_id, r.element.value, r.first.isoformat(), r.last.isoformat()),
        *(*astuple(r.amount), r.origin.value, r.known_at and to_micros(r.known_at)),
    )


def reading_from(row: TableRow) -> Reading:
    _, _, element, first, last, *amount, origin, known = row
    days = date.fromisoformat(first), date.fromisoformat(last)
    return Reading(*days, Amount(*amount), Origin(origin), from_micros(known), Element(element))


def series_row(s: Series, position: int) -> TableRow:
    tie: TableRow = None, None, None, False
    if s.tie:
        tie = s.tie.station.id, s.tie.element.value, s.tie.threshold, s.tie.is_below
    parts = _json(s.schedule), _json(s.answer), s.which.value, _json(s.aids)
    return s.id, _text(s.name), position, *parts, s.own_zone, *tie


def series_from(row: TableRow, station: Station | None, club: Club | None) -> Series:
    id_, name, _, schedule, answer, which, aids, own_zone, _, element, threshold, is_below = row
    return Series(
        id=id_,
        name=name,
        schedule=msgspec.json.decode(schedule, type=AnySchedule),
        answer=msgspec.json.decode(answer, type=Answer),
        which=Which(which),
        aids=msgspec.json.decode(aids, type=Aids),
        own_zone=own_zone,
        tie=Tie(station, Element(element), threshold, is_below) if station else None,
        club=club,
    )


def club_row(series_id: int, club: Club) -> TableRow:
    return series_id, _json_without(club, "seats", "roles")


def seat_from(row: TableRow) -> Seat:
    id_, _, name, seat = row
    return msgspec.convert(msgspec.json.decode(seat) | {"id": id_, "name": name}, Seat)


def club_from(text: str, seats: Sequence[Seat], roles: Mapping[str, Role]) -> Club:
    club: Club = msgspec.convert(msgspec.json.decode(text) | {"seats": seats, "roles": roles}, Club)
    return club


def seat_row(series_id: int, seat: Seat) -> TableRow:
    return seat.id, series_id, _text(seat.name), _json_without(seat, "id", "name")


def question_row(series_id: int, q: Question) -> TableRow:
    return (
        *(q.id, series_id, q.day.isoformat(), to_micros(q.cutoff), _json(q.outcomes)),
        *(_text(q.title), _text(q.home), _text(q.away), q.timed, q.neutral),
        *(_text(q.competition), _text(q.season), _text(q.round)),
        *(_json(q.tags), _text(q.note), _text(q.link)),
        *(q.round_is_inferred, q.planned and to_micros(q.planned), q.is_retimed_by_hand),
    )


def question_from(row: TableRow) -> Question:
    id_, _, day, cutoff, outcomes, title, home, away, timed, neutral, *details = row
    competition, season, round_, tags, note, link, is_inferred, planned, by_hand = details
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
        round_is_inferred=is_inferred,
        is_retimed_by_hand=bool(by_hand),
        planned=None if planned is None else from_micros(planned),
    )


def forecast_row(question_id: int, forecaster_id: int, f: Forecast) -> TableRow:
    return (
        *(f.id, question_id, forecaster_id, _json(f.belief), to_micros(f.entered_at)),
        *(
            f.origin.value,
            f.made_at and to_micros(f.made_at),
            f.lead,
            f.vouched,
            _text(f.reasoning),
            f.mark.value,
        ),
    )


def forecast_from(row: TableRow, forecaster: str) -> Forecast:
    id_, _, _, belief, entered, origin, made, lead, vouched, reasoning, mark = row
    return Forecast(
        id=id_,
        forecaster=forecaster,
        belief=_belief(belief),
        entered_at=from_micros(entered),
        origin=Origin(origin),
        made_at=None if made is None else from_micros(made),
        lead=lead,
        vouched=vouched,
        reasoning=reasoning,
        mark=Mark(mark),
    )


KEPT_OPEN = _json(Stated(OPEN))


def resolution_row(question_id: int, r: Resolution) -> TableRow:
    return question_id, _json(r.result), r.origin.value, r.known_at and to_micros(r.known_at)


def resolution_from(row: TableRow) -> Resolution:
    _, result, origin, known = row
    return Resolution(_result(result), Origin(origin), from_micros(known))


_bet = msgspec.json.Decoder(Bet).decode


def bet_row(series_id: int, bettor_id: int, bet: Bet) -> TableRow:
    return bet.id, series_id, bettor_id, _json_without(bet, "id", "bettor")


def bet_from(id_: int, bettor: str, text: str) -> Bet:
    return replace(_bet(text), id=id_, bettor=bettor)
