"""Scores for numbers. A forecast is a row of three quantiles, at 10%, 50% and 90%."""

from enum import Enum, auto

import numpy as np

from forecastdesk.model.arrays import Bools, Floats
from forecastdesk.model.beliefs import RANGE_LEVELS
from forecastdesk.scoring import evidence

LEVELS = np.insert(RANGE_LEVELS, 1, 0.5)
_OUTSIDE = RANGE_LEVELS[0]


def error(quantiles: Floats, value: Floats) -> Floats:
    """The weighted interval score. Of a bare number, it is the absolute miss."""
    miss = value[:, None] - quantiles
    return np.asarray(2 / 3 * np.maximum(LEVELS * miss, (LEVELS - 1) * miss).sum(axis=1))


def middles(quantiles: Floats, where: Bools) -> Floats:
    """These rows without their ranges."""
    return np.where(where[:, None], quantiles[:, 1:2], quantiles)


def scaled_gains(own: Floats, rival: Floats, value: Floats, by_middles: Bools) -> Floats:
    """The rival's error less one's own, brought within ±1 by what is known before the outcome."""
    apart = np.abs(own - rival)
    most = np.where(by_middles, apart[:, 1], 2 / 3 * apart @ np.maximum(LEVELS, 1 - LEVELS))
    scale = np.maximum(most, np.cumsum(most) / np.arange(1, len(most) + 1))
    gains = error(rival, value) - error(own, value)
    return np.asarray(
        np.divide(gains, scale, out=np.zeros(len(gains)), where=scale > 0).clip(-1, 1)
    )


class Fault(Enum):
    TOO_OFTEN_BELOW = auto()
    TOO_OFTEN_ABOVE = auto()
    TOO_SELDOM_BELOW = auto()
    TOO_SELDOM_ABOVE = auto()
    GUESSES_LOW = auto()
    GUESSES_HIGH = auto()


def below(quantiles: Floats, value: Floats) -> Bools:
    """A range holds its limits."""
    return np.less(value, quantiles[:, 0])


def above(quantiles: Floats, value: Floats) -> Bools:
    return np.greater(value, quantiles[:, 2])


def faults(quantiles: Floats, value: Floats, has_range: Bools, lead: int = 0) -> set[Fault]:
    """Those beyond chance. A value exactly on a limit counts in the forecaster's favour."""
    (low, _, high), inner, middle = quantiles[has_range].T, value[has_range], quantiles[:, 1]
    too_many = {
        Fault.TOO_OFTEN_BELOW: (below(quantiles, value)[has_range], _OUTSIDE),
        Fault.TOO_OFTEN_ABOVE: (above(quantiles, value)[has_range], _OUTSIDE),
        Fault.TOO_SELDOM_BELOW: (inner > low, 1 - _OUTSIDE),
        Fault.TOO_SELDOM_ABOVE: (inner < high, 1 - _OUTSIDE),
        Fault.GUESSES_LOW: (value > middle, 0.5),
        Fault.GUESSES_HIGH: (value < middle, 0.5),
    }
    return {
        fault
        for fault, (cases, share) in too_many.items()
        if cases.sum() - share * len(cases)
        > evidence.chance_bound(len(cases) * share * (1 - share), evidence.ALPHA / 3, lead)
    }
