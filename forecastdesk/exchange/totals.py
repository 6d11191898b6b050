"""Sums timed readings over a series' own window. Each covers the time that ends at its stamp."""

import statistics
from collections import defaultdict
from collections.abc import Callable, Mapping
from datetime import date, datetime, timedelta
from functools import cache
from itertools import pairwise

from msgspec.structs import replace

from forecastdesk.model.amounts import Amount, total_of
from forecastdesk.model.batch import Batch
from forecastdesk.model.moments import DAY, days_from
from forecastdesk.model.records import Entry, Origin, Reading
from forecastdesk.model.results import OPEN
from forecastdesk.model.series import Series
from forecastdesk.text import show

# A step that is this much longer than the file's usual one is a gap.
_GAP = timedelta(hours=1)
_LISTED = 6


def _day_finder(series: Series) -> Callable[[datetime], date]:
    """The day whose window opened last before a moment."""
    opening = cache(lambda day: series.window.on(day, series.zone)[0])

    def day_at(moment: datetime) -> date:
        day = series.day_of(moment)
        return day if moment > opening(day) else day - DAY

    return day_at


def usual_step(moments: list[datetime]) -> timedelta:
    steps = [later - earlier for earlier, later in pairwise(moments)]
    return statistics.median_low(steps) if steps else timedelta(0)


def _days_with_gaps(series: Series, moments: list[datetime], usual: timedelta) -> set[date]:
    day_at, gaps = _day_finder(series), []
    window = cache(lambda day: series.window.on(day, series.zone))
    edges = window(day_at(moments[0]))[0], window(day_at(moments[-1]))[1]
    for earlier, later in pairwise([edges[0], *moments]):
        if later - earlier >= usual + _GAP:
            gaps.append((earlier, later - usual))
    if edges[1] - moments[-1] >= usual + _GAP:
        gaps.append((moments[-1], edges[1]))
    return {
        day
        for start, end in gaps
        for day in days_from(day_at(start), day_at(end))
        if start < window(day)[1] and end > window(day)[0]
    }


def daily_totals(
    series: Series,
    readings: Mapping[datetime, Amount | None],
    origin: Origin,
    *,
    take_gaps: bool = False,
) -> Batch:
    """What fell on a day with a gap is a lower limit: it can make the day wet, but never dry."""
    measured = {moment: amount for moment, amount in sorted(readings.items()) if amount is not None}
    batch, day_at = Batch(), _day_finder(series)
    if not measured:
        return batch
    closing = cache(lambda day: series.window.on(day, series.zone)[1])
    by_day: dict[date, list[Amount]] = defaultdict(list)
    for moment, amount in measured.items():
        if moment <= closing(day := day_at(moment)):
            by_day[day].append(amount)
    with_gaps = _days_with_gaps(series, list(measured), usual_step(sorted(readings)))
    first = min(measured)
    if first == closing(day_at(first)) and not measured[first].value and len(by_day) > 1:
        del by_day[day_at(first)]  # a log that starts at midnight says nothing of the day before
    batch.gap_days = sorted(with_gaps & by_day.keys())
    left_open = []
    for day, amounts in by_day.items():
        is_limit = day in with_gaps and not take_gaps
        reading = Reading(day, day, replace(total_of(amounts), is_lower_limit=is_limit), origin)
        if series.tied.outcome(reading) == OPEN:
            left_open.append(show.day(day))
        else:
            batch.entries.append(Entry(series.question_on(day), reading=reading))
    if left_open:
        batch.left_out["days with gaps in their readings"] += len(left_open)
        batch.notes.append(f"Open because of a gap: {show.first_few(left_open, _LISTED)}.")
    return batch
