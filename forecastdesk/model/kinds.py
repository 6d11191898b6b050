"""The kinds of series that can be started. Each is a schedule and an answer."""

from collections.abc import Mapping, Sequence
from datetime import datetime, time
from enum import StrEnum
from functools import partial

from msgspec.structs import replace

from forecastdesk.model.answers import ByChances, ByNumber
from forecastdesk.model.elements import FROST, Element, Units
from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import FIRST_DAY, MIDNIGHT, NOON
from forecastdesk.model.names import free_name
from forecastdesk.model.records import HOME_DRAW_AWAY, RAIN_DRY, Entry, can_be_tipped
from forecastdesk.model.schedules import Daily, Matches, OneOff
from forecastdesk.model.series import Series, asking_the_same
from forecastdesk.model.setup import Which
from forecastdesk.model.stations import Station, Tie
from forecastdesk.model.units import Unit


class Kind(StrEnum):
    RAIN = "rain"
    MATCH = "match"
    GENERAL = "general"
    DAILY = "daily"
    NUMBER = "number"


CutoffDays = Mapping[int, int]  # by series: what the user chose when its cut-off was questioned
STATIONS_KIND = Kind.RAIN  # what a station's file starts, unless the user says otherwise
USUAL_NAMES = {Kind.RAIN: "Rain", Kind.MATCH: "Matches", Kind.GENERAL: "Personal"}
_BY_SCHEDULE = {Daily: Kind.DAILY, Matches: Kind.MATCH, OneOff: Kind.GENERAL}


def kind_of(series: Series) -> Kind:
    if series.asks_for_numbers:
        return Kind.NUMBER
    return Kind.RAIN if series.is_rain else _BY_SCHEDULE[type(series.schedule)]


def require_kind(held: Series | None, kind: str | None) -> None:
    """One that a command names for a series that the journal has."""
    if held and kind and kind_of(held) is not Kind(kind):
        raise InputError(
            f"“{held.name}” is of the kind {kind_of(held)}, and not {kind}. "
            "Leave --kind out, or give a new name."
        )


def new_series(kind: Kind, name: str, zone_name: str) -> Series:
    match kind:
        case Kind.RAIN:
            tie = Tie(
                Station(name=name, zone_name=zone_name), Element.RAIN, usual_threshold(Unit.MM)
            )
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


def on_station(
    station: Station,
    name: str,
    element: Element,
    threshold: float | None = None,
    *,
    is_below: bool = False,
    schedule: Daily | None = None,
) -> Series:
    series = Series(
        name=name,
        schedule=Daily(),
        answer=ByNumber() if kind_on(element, threshold) is Kind.NUMBER else ByChances(),
        tie=Tie(station, element, threshold, is_below),
    )
    return closing_like(series.at(station), schedule or Daily())


def closing_like(series: Series, schedule: Daily) -> Series:
    """But the low closes as its day begins, since dawn gives it away."""
    return replace(
        series, schedule=Daily(MIDNIGHT) if series.tied.element.is_seen_at_dawn else schedule
    )


def closing_on(series: Series, days: CutoffDays) -> Series:
    if series.id not in days:
        return series
    return replace(series, schedule=replace(series.hours.schedule, cutoff_day=days[series.id]))


def with_questioned_hours(new: Sequence[Series], held: Sequence[Series]) -> list[Series]:
    """Of a station's series. The high has a whole day, though rain's may begin at its cut-off."""
    kept = {each.id: [each.hours] for each in held}
    of_the_station = [each.hours for each in held]  # which one that joins it may follow
    return [each for each in new if each.hours.are_questioned(*kept.get(each.id, of_the_station))]


def closing_earlier(questioned: Sequence[Series]) -> CutoffDays:
    """What to offer for each of them instead."""
    days = {each.id: each.hours.earlier_cutoff_day for each in questioned}
    return {series_id: day for series_id, day in days.items() if day is not None}


def after_editing(edited: Series, beside: Sequence[Series]) -> list[Series]:
    """It, and the others of its station as they then stand. `beside` are all as they are held."""
    if not edited.tie:
        return [edited]
    was = next((each for each in beside if each.id == edited.id), None)
    others = [(each.at(edited.station), each) for each in beside if each is not was]
    return [
        edited.at(edited.station),  # a number is asked for in its station's unit
        *(_closing_with(each, held, edited, was) if was else each for each, held in others),
    ]


def _closing_with(series: Series, was: Series, edited: Series, edited_was: Series) -> Series:
    """When another series moves their station's day, its cut-off comes along.

    One that closed at a time of its own keeps that, unless it would now lie deep inside the day.
    """
    if series.station.window == was.station.window:
        return series
    closed_alike = was.cutoff_on(FIRST_DAY) == edited_was.cutoff_on(FIRST_DAY)
    has_sunk = series.hours.closes_deep_inside and series.hours.depth > was.hours.depth
    if series.tied.element.is_seen_at_dawn or not (closed_alike or has_sunk):
        return series
    cutoff = edited.hours.schedule
    return replace(series, schedule=replace(cutoff, weekdays=series.hours.schedule.weekdays))


def usual_schedule(beside: Sequence[Series]) -> Daily:
    """When a station's series close, for one more to follow."""
    others = (each.hours.schedule for each in beside if not each.tied.element.is_seen_at_dawn)
    return next(others, Daily())


def kind_on(element: Element | None, threshold: object) -> Kind | None:
    if element is None:
        return None
    return Kind.NUMBER if threshold is None else Kind.DAILY


def started(
    kind: Kind,
    name: str,
    zone_name: str,
    element: Element | None,
    threshold: float | None,
    *,
    is_below: bool,
) -> Series:
    is_rain = kind is Kind.RAIN and element in (None, Element.RAIN) and not is_below
    if is_rain or (
        element is None and (threshold is None or kind not in (Kind.DAILY, Kind.NUMBER, Kind.RAIN))
    ):
        return new_series(kind, name, zone_name)
    if element is None or kind is not kind_on(element, threshold):
        raise InputError(
            "A series on an element is --kind number, or --kind daily with --at-least or --below. "
            "Both need --element."
        )
    return on_station(
        Station(name=name, zone_name=zone_name), name, element, threshold, is_below=is_below
    )


def new_station(zone_name: str, units: Units) -> Station:
    """For someone who sets one up, and so forecasts more than rain."""
    return Station(name="", zone_name=zone_name, units=units, uses_week=True)


# Each element, with whether the event is to stay below a threshold.
EVENTS = [
    (each, is_below)
    for each in Element
    for is_below in (False, True)
    if each.is_temperature or not is_below
]
USUALLY_WANTED = 5  # the first of the usual series


def usual_series(station: Station, schedule: Daily, held: Sequence[Series] = ()) -> list[Series]:
    """Those that most people forecast for a place. One that is held stands for its like."""
    usual = _usual_for(station, schedule, station.units.rain)
    for unit in Element.RAIN.usual_units:
        for at, like in enumerate(_usual_for(station, schedule, unit)):
            if twin := asking_the_same(like, held):
                usual[at] = shown_in(twin, station.units)
    return usual


def _usual_for(station: Station, schedule: Daily, rain_unit: Unit) -> list[Series]:
    rain = new_series(Kind.RAIN, USUAL_NAMES[Kind.RAIN], station.zone_name).at(station)
    on = partial(on_station, station, schedule=schedule)
    return [
        replace(rain, schedule=schedule).with_threshold(usual_threshold(rain_unit)),
        on("Heavy rain", Element.RAIN, 5.08 if rain_unit is Unit.INCH else 5.0),
        on("High", Element.HIGH),
        on("Low", Element.LOW),
        on("Frost", *FROST, is_below=True),
        on("Rain amount", Element.RAIN),
        on("Gust", Element.GUST),
        on("Snow", Element.SNOW),
    ]


def habit_like(
    source: Series, like: Sequence[Entry], words: str, held: Sequence[Series], now: datetime
) -> Series:
    """A series that asks every day what was typed into `source` again and again."""
    first = like[0].question
    kind = Kind.NUMBER if first.is_number else Kind.DAILY
    habit = new_series(kind, free_series_name(words, held), source.zone_name)
    # It is open at the time of day at which it was typed, and for an hour or two more.
    cutoff = time(23, 59) if now.hour >= 22 else max(time(now.hour + 2), NOON)
    if all(source.day_of(each.first_entered or now) < each.question.day for each in like):
        cutoff = MIDNIGHT  # it is asked for on the day before
    habit = replace(habit, schedule=Daily(cutoff), which=source.which)
    return habit.with_answer(outcomes=first.outcomes)


def can_be_a_club(series: Series) -> bool:
    """Version 1 of the club file knows no daily question but rain."""
    return can_be_tipped(series.answer.outcomes) and kind_of(series) is not Kind.DAILY


def shown_in(series: Series, units: Units) -> Series:
    """No score changes, so that a command gives the same on every computer."""
    return series.with_station(units=units) if series.tie else series


def in_units(series: Series, units: Units) -> Series:
    """What a form offers to someone who measures in these units."""
    if kind_of(series) is Kind.RAIN:
        series = series.with_threshold(usual_threshold(units.rain))
    return shown_in(series, units)


def usual_threshold(rain_unit: Unit) -> float:
    """Of a wet day, in mm. The least that an American gauge reads is 0.01 in."""
    return 0.254 if rain_unit is Unit.INCH else 0.2


def free_series_name(wanted: str, held: Sequence[Series]) -> str:
    return free_name(wanted, (each.name for each in held))


def usual_name(kind: Kind, held: Sequence[Series]) -> str:
    """For a new series. Empty for a kind that has none."""
    return free_series_name(USUAL_NAMES[kind], held) if kind in USUAL_NAMES else ""


def homes_for_predictions(held: Sequence[Series], in_hand: Series, zone_name: str) -> list[Series]:
    """Where a new prediction can go. The first is the user's own, never a club's."""
    general = [s for s in held if kind_of(s) is Kind.GENERAL and not s.has_referee]
    general.sort(key=lambda series: (not series.is_private, series.id != in_hand.id))
    if general and general[0].is_private:
        return general
    return [new_series(Kind.GENERAL, usual_name(Kind.GENERAL, held), zone_name), *general]


def home_for_a_question(held: Sequence[Series], in_hand: Series, zone_name: str) -> Series:
    """Unless the user chooses one. A prediction goes where any other would."""
    if kind_of(in_hand) is not Kind.GENERAL:
        return in_hand
    return homes_for_predictions(held, in_hand, zone_name)[0]
