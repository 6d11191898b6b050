"""What a daily number usually is, and what it last was, from earlier days only."""

import numpy as np

from forecastdesk.estimators.climatology import day_of_year
from forecastdesk.model.arrays import Floats, Ints

_YEAR, _REACH = 365.25, 15
LEAST_DAYS = 10


def by_time_of_year(known_days: Ints, values: Floats, days: Ints, levels: Floats) -> Floats:
    """Quantiles of the earlier days within 15 of each day of the year; NaN under 10 such days."""
    # Sorted round the year, and once more on either side, a window is one slice.
    known, wanted = day_of_year(known_days), day_of_year(days)
    order = np.argsort(known)
    phase = np.concatenate([known[order] + turn * _YEAR for turn in (-1, 0, 1)])
    ring_days, ring_values = np.tile(known_days[order], 3), np.tile(values[order], 3)
    starts = np.searchsorted(phase, wanted - _REACH)
    stops = np.searchsorted(phase, wanted + _REACH, "right")
    quantiles = np.full((len(days), len(levels)), np.nan)
    ranks = np.arange(len(ring_days), dtype=float)
    for at, (day, start, stop) in enumerate(zip(days, starts, stops, strict=True)):
        earlier = ring_values[start:stop][ring_days[start:stop] < day]
        if len(earlier) >= LEAST_DAYS:
            # As numpy.quantile does it, without its overhead.
            earlier.sort()
            quantiles[at] = np.interp(levels * (len(earlier) - 1), ranks[: len(earlier)], earlier)
    return quantiles


def on_days(known_days: Ints, values: Floats, days: Ints) -> Floats:
    """NaN where a day has no value. `known_days` ascend."""
    at = np.searchsorted(known_days, days)
    return np.where(np.r_[known_days, -(10**9)][at] == days, np.r_[values, np.nan][at], np.nan)
