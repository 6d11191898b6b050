"""Sums readings within days over a rain series' own window."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import date, datetime, timedelta
from functools import cache

from forecastdesk.model.amounts import Amount, total_of
from forecastdesk.model.batch import Batch
from forecastdesk.model.moments import DAY
from forecastdesk.model.records import Entry, Origin, Reading
from forecastdesk.model.series import Series


def daily_totals(
    series: Series,
    readings: Mapping[datetime, Amount | None],
    step: timedelta | None,
    origin: Origin,
) -> Batch:
    """`readings` are by a moment within the period that each covers.

    With a regular `step`, a day that lacks one of its readings is missing, not dry.
    """
    zone = series.zone
    window = cache(lambda day: series.window.on(day, zone))
    by_day: dict[date, list[Amount | None]] = defaultdict(list)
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
            total = Reading(day, day, total_of(measured), origin)
            batch.entries.append(Entry(series.question_on(day), reading=total))
    return batch
