"""The kinds of series that can be started. Each is a schedule and an answer."""

from collections.abc import Sequence
from datetime import datetime, time
from enum import StrEnum
from itertools import chain, count

from msgspec.structs import replace

from forecastdesk.model.amounts import Unit, to_mm
from forecastdesk.model.answers import ByChances, ByNumber
from forecastdesk.model.moments import NOON
from forecastdesk.model.records import HOME_DRAW_AWAY, RAIN_DRY, Element, Question, fold
from forecastdesk.model.schedules import Daily, Matches, OneOff
from forecastdesk.model.series import Series, Which
from forecastdesk.model.stations import Station, Tie

_USUAL_THRESHOLD_MM = 0.2


class Kind(StrEnum):
    RAIN = "rain"
    MATCH = "match"
    GENERAL = "general"
    DAILY = "daily"
    NUMBER = "number"


_BY_SCHEDULE = {Daily: Kind.DAILY, Matches: Kind.MATCH, OneOff: Kind.GENERAL}


def kind_of(series: Series) -> Kind:
    if series.asks_for_numbers:
        return Kind.NUMBER
    return Kind.RAIN if series.tie else _BY_SCHEDULE[type(series.schedule)]


def new_series(kind: Kind, name: str, zone_name: str) -> Series:
    match kind:
        case Kind.RAIN:
            tie = Tie(Station(name=name, zone_name=zone_name), Element.RAIN, _USUAL_THRESHOLD_MM)
            return Series(name=name, schedule=Daily(), answer=ByChances(RAIN_DRY), tie=tie)
        case Kind.MATCH:
            answer = ByChances(HOME_DRAW_AWAY)
            return Series(name=name, own_zone=zone_name, schedule=Matches(), answer=answer)
        case Kind.GENERAL:
            return Series(name=name, own_zone=zone_name, schedule=OneOff(), which=Which.OPENING)
        case Kind.DAILY:
            return Series(name=name, own_zone=zone_name, schedule=Daily())
        case Kind.NUMBER:
            return Series(name=name, own_zone=zone_name, schedule=Daily(), answer=ByNumber())


def habit_like(
    source: Series, like: Question, words: str, held: Sequence[Series], now: datetime
) -> Series:
    """A series that asks every day what was typed into `source` again and again."""
    kind = Kind.NUMBER if like.is_number else Kind.DAILY
    habit = new_series(kind, free_name(words, held), source.zone_name)
    # It is open at the time of day at which it was typed, and for an hour or two more.
    cutoff = time(23, 59) if now.hour >= 22 else max(time(now.hour + 2), NOON)
    return replace(habit, schedule=Daily(cutoff)).with_answer(outcomes=like.outcomes)


def can_be_a_club(series: Series) -> bool:
    """Version 1 of the club file knows no other kinds."""
    return kind_of(series) not in (Kind.DAILY, Kind.NUMBER)


def in_unit(series: Series, unit: Unit) -> Series:
    """A new series, for someone who measures rain in this unit."""
    if series.tie is None:
        return series
    # The least that an American gauge reads is 0.01 in.
    threshold = to_mm(0.01, unit) if unit is Unit.INCH else _USUAL_THRESHOLD_MM
    return series.with_station(unit=unit).with_threshold(threshold)


def free_name(wanted: str, held: Sequence[Series]) -> str:
    taken = {fold(series.name) for series in held}
    names = chain([wanted], (f"{wanted} {number}" for number in count(2)))
    return next(name for name in names if fold(name) not in taken)


def homes_for_predictions(held: Sequence[Series], in_hand: Series, zone_name: str) -> list[Series]:
    """Where a new prediction can go. The first is the user's own, never a club's."""
    general = [s for s in held if kind_of(s) is Kind.GENERAL and not s.has_referee]
    general.sort(key=lambda series: (series.club is not None, series.id != in_hand.id))
    if general and general[0].club is None:
        return general
    return [new_series(Kind.GENERAL, free_name("Personal", held), zone_name), *general]
