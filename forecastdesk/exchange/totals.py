"""Timed readings over a series' own window. Each covers the time that ends at its stamp."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta

import numpy as np
from numpy.typing import ArrayLike

from forecastdesk.model.amounts import Amount, of_parts
from forecastdesk.model.arrays import Bools, Floats
from forecastdesk.model.batch import Batch
from forecastdesk.model.elements import Element
from forecastdesk.model.moments import DAY, days_from
from forecastdesk.model.records import Entry, Origin, Reading
from forecastdesk.model.results import OPEN
from forecastdesk.model.series import Series
from forecastdesk.text import show

# A step that is this much longer than the file's usual one is a gap.
_GAP_SECONDS = 3600
_LISTED = 6


def _usual_seconds(seconds: Floats) -> float:
    steps = np.diff(seconds)
    return float(np.quantile(steps, 0.5, method="lower")) if len(steps) else 0.0


def are_gaps(apart: ArrayLike, usual: ArrayLike) -> Bools:
    """Of the seconds between two stamps."""
    return np.asarray(np.subtract(apart, usual) >= _GAP_SECONDS)


def usual_step(moments: Sequence[datetime]) -> timedelta:
    return timedelta(seconds=_usual_seconds(np.array([each.timestamp() for each in moments])))


@dataclass(frozen=True)
class Timed:
    """One element's values, in the order of their stamps. NaN is missing."""

    seconds: Floats
    values: Floats
    traces: Bools | bool = False
    lower_limits: Bools | bool = False
    steps: Floats | None = None  # the seconds that each covers, where the source says

    @classmethod
    def of(cls, amounts: Mapping[datetime, Amount | None]) -> "Timed":
        moments = sorted(amounts)
        ordered = [amounts[moment] for moment in moments]
        return cls(
            np.array([moment.timestamp() for moment in moments]),
            np.array([each and each.value for each in ordered], float),
            np.array([each is not None and each.is_trace for each in ordered], bool),
            np.array([each is not None and each.is_lower_limit for each in ordered], bool),
        )

    @classmethod
    def plausible(
        cls, element: Element, seconds: Floats, values: Floats, steps: Floats | None = None
    ) -> "Timed":
        """From a machine, a value that cannot be right is a missing one."""
        return cls(seconds, np.where(element.can_be(values), values, np.nan), steps=steps)


def _gaps(seconds: Floats, steps: Floats, opens: Floats, closes: Floats) -> Bools:
    """For each window, whether some of it lies in a gap. The time at either end is a step too."""
    earlier, later = np.r_[opens[0], seconds], np.r_[seconds, closes[-1]]
    is_gap = are_gaps(later - earlier, np.r_[steps, steps[-1]])
    marks = np.zeros(len(opens) + 1, np.int64)
    np.add.at(marks, np.searchsorted(closes, earlier[is_gap], "right"), 1)
    np.add.at(marks, np.searchsorted(opens, (later - np.r_[steps, 0])[is_gap]), -1)
    return np.asarray(np.cumsum(marks)[:-1] > 0)


def by_day(series: Series, timed: Timed) -> dict[date, Amount]:
    """Each day's total or extreme. That of a day with a gap is marked as a lower limit."""
    is_given = ~np.isnan(timed.values)
    if not is_given.any():
        return {}
    steps = _usual_seconds(timed.seconds) if timed.steps is None else timed.steps
    seconds, values, traces, limits, covered = (
        np.broadcast_to(each, is_given.shape)[is_given]
        for each in (timed.seconds, timed.values, timed.traces, timed.lower_limits, steps)
    )
    first, last = (series.day_of(datetime.fromtimestamp(seconds[at], UTC)) for at in (0, -1))
    days, window, zone = days_from(first - DAY, last), series.window, series.zone
    opens, closes = np.array(
        [[edge.timestamp() for edge in window.on(day, zone)] for day in days]
    ).T
    has_gap = _gaps(seconds, covered, opens, closes)
    place = np.searchsorted(opens, seconds) - 1
    inside = seconds <= closes[place]
    element = series.tied.element
    if seconds[0] == closes[place[0]] and len(seconds) > 1 and not (element.adds_up and values[0]):
        inside[0] = False  # a log that starts at midnight says nothing of the day before
    places, starts = np.unique(place[inside], return_index=True)
    figures = element.combine.reduceat(values[inside], starts).tolist()

    has_gap[places] |= np.logical_or.reduceat(limits[inside], starts)
    with_traces = np.logical_or.reduceat(traces[inside], starts).tolist()
    return {
        days[at]: of_parts(figure, has_trace=has_trace, has_gap=bool(has_gap[at]))
        for at, figure, has_trace in zip(places, figures, with_traces, strict=True)
    }


def as_batch(
    series: Series, amounts: Mapping[date, Amount], origin: Origin, *, take_gaps: bool = False
) -> Batch:
    """What fell on a day with a gap can make it wet, but never dry.

    Its extremes stay open, and a model has no say on it.
    """
    batch, tie, left_open = Batch(), series.tied, []
    batch.gap_days = [day for day, amount in amounts.items() if amount.is_lower_limit]
    for day, amount in amounts.items():
        if take_gaps:
            amount = Amount(amount.value, amount.is_trace)
        reading = Reading(day, day, amount, origin, element=tie.element)
        has_some = tie.element.counts_in_part and amount.value > 0 and origin.is_first_hand
        says_something = has_some or not amount.is_lower_limit
        if says_something:
            batch.entries.append(Entry(series.question_on(day), reading=reading))
        if not says_something or tie.outcome(reading) == OPEN:
            left_open.append(show.day(day))
    if left_open:
        batch.left_out["days with gaps in their readings"] += len(left_open)
        batch.notes.append(f"Open because of a gap: {show.first_few(left_open, _LISTED)}.")
    return batch
