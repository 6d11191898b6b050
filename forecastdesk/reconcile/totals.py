"""Turns amounts that stand on each of their days, as in tables, back into readings."""

from collections.abc import Callable, Collection, Mapping
from datetime import date
from itertools import groupby

from msgspec.structs import replace

from forecastdesk.model.moments import DAY, days_from
from forecastdesk.model.records import Reading
from forecastdesk.model.stations import best_by_day


def regrouped(
    by_day: Mapping[date, Reading], decided: Collection[date], is_dry: Callable[[Reading], bool]
) -> list[Reading]:
    """Each reading once.

    A total over several days stands on each of them, with its span but not its last day, and
    is absent from those that have a result of their own: the `decided`. It never comes to cover
    an open day that it would make dry.
    """
    left, readings = dict(by_day), []
    for day in sorted(by_day, reverse=True):
        if day not in left:
            continue
        total = left[day]
        alike = [
            earlier
            for earlier in days_from(day - (total.span - 1) * DAY, day)
            if earlier in left and _is_same_total(left[earlier], total)
        ]
        for earlier in alike:
            del left[earlier]
        places = [
            _ending(total, last) for last in days_from(day, alike[0] + (total.span - 1) * DAY)
        ]
        fitting = [p for p in places if all(d in alike or d in decided for d in p.days)]
        if fitting or not is_dry(total):
            readings.append((fitting or places)[0])
        else:
            readings += [replace(total, first=run[0], last=run[-1]) for run in _runs(alike)]
    # Of overlapping totals, a shorter wet one must not open a day that was dry.
    best = best_by_day(readings)
    return readings + [
        replace(total, first=day, last=day)
        for day, total in by_day.items()
        if is_dry(total) and not is_dry(best[day])
    ]


def _is_same_total(one: Reading, other: Reading) -> bool:
    return (one.amount, one.span, one.origin) == (other.amount, other.span, other.origin)


def _ending(total: Reading, last: date) -> Reading:
    return replace(total, first=last - (total.span - 1) * DAY, last=last)


def _runs(days: list[date]) -> list[list[date]]:
    in_a_row = groupby(enumerate(days), lambda numbered: numbered[1].toordinal() - numbered[0])
    return [[day for _, day in run] for _, run in in_a_row]
