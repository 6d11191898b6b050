"""Counters: columns of rain that rise through the day, month or year, and then start again."""

from collections.abc import Mapping
from datetime import date, datetime, timedelta
from itertools import pairwise
from typing import TypeVar

from msgspec.structs import replace

from forecastdesk.exchange.totals import are_gaps, usual_step
from forecastdesk.model.amounts import Amount
from forecastdesk.model.moments import DAY, MIDNIGHT, days_from, moment_at
from forecastdesk.model.records import Reading
from forecastdesk.model.series import Series
from forecastdesk.model.stations import LONGEST_READING_DAYS
from forecastdesk.model.timing import TICK

When = TypeVar("When", date, datetime)

_LEAST_EVIDENCE = 4
# A large counter that slips back by this little has been corrected, not reset.
_CORRECTION_MM, _LARGE_MM = 0.5, 5.0
_MORE_THAN_A_SHOWER_MM = 50.0


def looks_like_one(values: Mapping[datetime, float], series: Series) -> bool | None:
    """None where there is too little rain in the file to tell."""
    after_rain = [
        (values[earlier], values[moment], series.day_of(moment))
        for earlier, moment in pairwise(_without_dropouts(values))
        if values[earlier] > 0
    ]
    falls = [day for before, after, day in after_rain if _is_reset(before, after)]
    if len(falls) > len(set(falls)) + 1:  # no counter starts again twice a day, and again
        return False
    if len(after_rain) < _LEAST_EVIDENCE:
        return None
    return len(falls) <= len(after_rain) / 4


def steps(values: Mapping[datetime, float], series: Series) -> dict[datetime, Amount | None]:
    """The rain up to each stamp."""
    moments = _without_dropouts(values)
    usual, starts_daily = usual_step(moments), _starts_daily(values, moments, series)
    # What the first value counts is known only if the counter began that day.
    first = values[moments[0]]
    rain: dict[datetime, Amount | None] = {moments[0]: Amount(first if starts_daily else 0.0)}
    for earlier, moment in pairwise(moments):
        before, after = values[earlier], values[moment]
        is_new_day = _counted_day(earlier, series) != _counted_day(moment, series)
        since, step = earlier, _step(before, after)
        if starts_daily and is_new_day:
            since, step = moment_at(_counted_day(moment, series), MIDNIGHT, series.zone), after
        is_lost = step > 0 and _cannot_be_placed(since, moment, usual, series)
        rain[moment] = None if is_lost else Amount(round(step, 6))
    return rain


def _cannot_be_placed(since: datetime, until: datetime, usual: timedelta, series: Series) -> bool:
    """It fell in a gap in which a day began or ended."""
    if not are_gaps((until - since).total_seconds(), usual.total_seconds()):
        return False
    days = days_from(series.day_of(since) - DAY, series.day_of(until))
    return any(since < edge < until for day in days for edge in series.window.on(day, series.zone))


def _is_reset(before: float, after: float) -> bool:
    is_correction = before - after <= _CORRECTION_MM and after > _LARGE_MM
    return after < before and not is_correction


def _step(before: float, after: float) -> float:
    """After a reset, the new value is the step."""
    return after if _is_reset(before, after) else max(after - before, 0)


def _without_dropouts(values: Mapping[When, float]) -> list[When]:
    """A sensor that is out of reach logs 0, and then goes on from where it was."""
    kept: list[When] = []
    zeros: list[When] = []
    for moment in sorted(values):
        if values[moment] == 0 and kept and values[kept[-1]] > _LARGE_MM:
            zeros.append(moment)
            continue
        if zeros:
            before = values[kept[-1]]
            goes_on = values[moment] == before or values[moment] > before > _MORE_THAN_A_SHOWER_MM
            kept += [] if goes_on else zeros
            zeros = []
        kept.append(moment)
    return kept + zeros


def _counted_day(moment: datetime, series: Series) -> date:
    return series.day_of(moment - TICK)


def _starts_daily(
    values: Mapping[datetime, float], moments: list[datetime], series: Series
) -> bool:
    """Whether it is back near nothing after each midnight, and never falls at another time."""
    carried = resets = 0
    for earlier, moment in pairwise(moments):
        before, after = values[earlier], values[moment]
        is_new_day = _counted_day(earlier, series) != _counted_day(moment, series)
        is_reset = _is_reset(before, after)
        if is_reset and series.day_of(earlier) == series.day_of(moment) and not is_new_day:
            return False
        resets += is_reset
        carried += is_new_day and 0 < before == after
    return resets > carried


def daily_steps(readings: list[Reading]) -> list[Reading]:
    """From a counter that is read once a day. A step over missing days is a total for them."""
    by_day, found = {reading.last: reading for reading in readings}, []
    days = _without_dropouts({day: reading.amount.value for day, reading in by_day.items()})
    for before, after in pairwise(by_day[day] for day in days):
        step = Amount(round(_step(before.amount.value, after.amount.value), 6))
        if (after.last - before.last).days <= LONGEST_READING_DAYS:
            found.append(replace(after, first=before.last + DAY, amount=step))
    return found
