"""Sums readings within days over a rain series' own window."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import date, datetime, timedelta
from functools import cache

from forecastdesk.model.batch import Batch
from forecastdesk.model.moments import DAY
from forecastdesk.model.records import Entry, Origin, Resolution
from forecastdesk.model.series import Series


def daily_totals(
    series: Series,
    readings: Mapping[datetime, float | None],
    step: timedelta | None,
    origin: Origin,
) -> Batch:
    """`readings` are millimetres by a moment within the period that each covers.

    With a regular `step`, a day that lacks one of its readings is missing, not dry.
    """
    rules, zone = series.rain, series.zone
    window = cache(lambda day: rules.window_on(day, zone))
    by_day: dict[date, list[float | None]] = defaultdict(list)
    for moment, amount in readings.items():
        day = moment.astimezone(zone).date()
        day = day if moment >= window(day)[0] else day - DAY
        if moment < window(day)[1]:
            by_day[day].append(amount)

    batch = Batch()
    for day, amounts in sorted(by_day.items()):
        start, end = window(day)
        measured = [amount for amount in amounts if amount is not None]
        if len(measured) < max(len(amounts), (end - start) // step if step else 0):
            batch.left_out["days with gaps in their readings"] += 1
        else:
            total = Resolution(amount_mm=round(sum(measured), 6), origin=origin)
            batch.entries.append(Entry(series.question_on(day), (), total))
    return batch
