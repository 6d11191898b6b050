"""Tomorrow as today: what has followed a day like the last one that the forecaster knew."""

import numpy as np

from forecastdesk.estimators.climatology import laplace_of
from forecastdesk.estimators.usual_numbers import on_days
from forecastdesk.model.arrays import Floats, Ints


def chances(known_days: Ints, happened: Floats, days: Ints, last_days: Ints) -> Floats:
    """(hits + 1)/(n + 2) over days up to the last that followed its outcome at the same distance.

    Where the last day's outcome is unknown, all days up to it count. `known_days` ascend.
    """
    result = np.empty(len(days))
    last = on_days(known_days, happened, last_days)
    seen = np.searchsorted(known_days, last_days, "right")
    for lag in np.unique(days - last_days):
        before = on_days(known_days, happened, known_days - lag)
        for wanted, alike in (
            (last == 1, before == 1),
            (last == 0, before == 0),
            (np.isnan(last), np.ones(len(before), bool)),
        ):
            rows = wanted & (days - last_days == lag)
            hits, count = (
                np.r_[0, np.cumsum(each)][seen[rows]] for each in (happened * alike, alike)
            )
            result[rows] = laplace_of(hits, count)
    return result
