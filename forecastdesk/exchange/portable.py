"""A series' rules as club files and exports carry them. Nothing private is among them."""

from datetime import time
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from forecastdesk.model.answers import Pool
from forecastdesk.model.elements import Element
from forecastdesk.model.hours import CUTOFF_DAYS, Hours
from forecastdesk.model.kinds import Kind, kind_of, new_series, on_station
from forecastdesk.model.moments import MIDNIGHT, NOON
from forecastdesk.model.records import match_outcomes
from forecastdesk.model.results import is_two_way
from forecastdesk.model.schedules import EVERY_DAY, Daily, Weekdays
from forecastdesk.model.series import Series
from forecastdesk.model.setup import Which
from forecastdesk.model.stations import Station, Window

_CutoffDay = Annotated[int, Meta(ge=min(CUTOFF_DAYS), le=max(CUTOFF_DAYS))]


class _Rules(Struct, frozen=True, kw_only=True, tag_field="kind"):
    which: Which = Which.LAST


class RainRules(_Rules, frozen=True, kw_only=True, tag=Kind.RAIN.value):
    threshold_mm: float = 0.2
    start: time = MIDNIGHT
    end: time = MIDNIGHT
    cutoff: time = NOON
    cutoff_day: _CutoffDay | None = None
    monthly: tuple[float, ...] | None = None


class MatchRules(_Rules, frozen=True, kw_only=True, tag=Kind.MATCH.value):
    two_way: bool = False
    pool: Pool = Pool()
    exact_scores: bool = False
    ranks_by_pool: bool = False


class GeneralRules(_Rules, frozen=True, kw_only=True, tag=Kind.GENERAL.value):
    which: Which = Which.OPENING


class OnStation(Struct, frozen=True):
    element: Element
    threshold: float | None
    is_below: bool
    window: Window


class DailyRules(_Rules, frozen=True, kw_only=True, tag=Kind.DAILY.value):
    cutoff: time = NOON
    cutoff_day: _CutoffDay = 0
    weekdays: Weekdays = EVERY_DAY
    station: OnStation | None = None
    monthly: tuple[float, ...] | None = None


class NumberRules(DailyRules, frozen=True, kw_only=True, tag=Kind.NUMBER.value):
    unit: Annotated[str, Meta(min_length=1)]


Rules = RainRules | MatchRules | GeneralRules | DailyRules | NumberRules


def rules_of(series: Series) -> Rules:
    answer = series.answer
    match kind_of(series):
        case Kind.RAIN:
            window, schedule = series.window, series.hours.schedule
            return RainRules(
                which=series.which,
                threshold_mm=series.threshold,
                start=window.start,
                end=window.end,
                cutoff=schedule.cutoff,
                cutoff_day=schedule.cutoff_day,
                monthly=answer.monthly,
            )
        case Kind.MATCH:
            return MatchRules(
                which=series.which,
                two_way=is_two_way(len(answer.outcomes)),
                pool=answer.pool,
                exact_scores=answer.takes_scores,
                ranks_by_pool=answer.ranks_by_pool,
            )
        case Kind.GENERAL:
            return GeneralRules(which=series.which)
        case Kind.DAILY:
            return _daily_rules(series)
        case Kind.NUMBER:
            return NumberRules(**asdict(_daily_rules(series)), unit=answer.outcomes[0])


def _daily_rules(series: Series) -> DailyRules:
    tie = series.tie
    station = (
        OnStation(tie.element, tie.threshold, tie.is_below, tie.station.window) if tie else None
    )
    return DailyRules(
        which=series.which,
        station=station,
        monthly=series.answer.monthly,
        **asdict(series.hours.schedule),
    )


def series_under(rules: Rules, name: str, zone_name: str) -> Series:
    series = new_series(Kind(str(rules.__struct_config__.tag)), name, zone_name)
    if isinstance(rules, RainRules):
        day = rules.cutoff_day
        if day is None:  # a window that opens late in the evening then closes after midnight
            day = 1 if rules.start.hour - rules.cutoff.hour >= 18 else 0
        series = series.with_hours(Hours(Window(rules.start, rules.end), Daily(rules.cutoff, day)))
        series = series.with_threshold(rules.threshold_mm).with_answer(monthly=rules.monthly)
    elif isinstance(rules, MatchRules):
        outcomes = match_outcomes(has_draws=not rules.two_way)
        series = series.with_answer(
            outcomes=outcomes,
            pool=rules.pool,
            takes_scores=rules.exact_scores,
            ranks_by_pool=rules.ranks_by_pool,
        )
    elif isinstance(rules, DailyRules):
        if on := rules.station:
            station = Station(name=name, zone_name=zone_name, window=on.window)
            series = on_station(station, name, on.element, on.threshold, is_below=on.is_below)
        elif isinstance(rules, NumberRules):
            series = series.counted_in(rules.unit)
        series = replace(series, schedule=Daily(rules.cutoff, rules.cutoff_day, rules.weekdays))
        series = series.with_answer(monthly=rules.monthly)

    return replace(series, which=rules.which)
