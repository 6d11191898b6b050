"""Baselines from history. Each value rests only on days before the one it is for."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from forecastdesk.model.arrays import Floats, Ints, calendar, month_of

_YEAR = 365.25
_SLOTS = 366
_WIDTH_DAYS = 20
_PRIOR_DAYS = 30


@cache
def _kernel() -> Floats:
    apart = np.abs(np.arange(_SLOTS)[:, None] - np.arange(_SLOTS))
    return np.asarray(np.exp(-0.5 * (np.minimum(apart, _YEAR - apart) / _WIDTH_DAYS) ** 2))


@cache
def _kernel_of_earlier_days() -> Floats:
    return np.triu(_kernel(), 1)


def day_of_year(days: Ints) -> Ints:
    """0 for 1 January."""
    new_year = calendar(days, "Y").astype("datetime64[Y]").astype("datetime64[D]")
    return np.asarray(days - new_year.astype(np.int64))


def with_a_head_start(counts: Floats) -> Floats:
    """By the rule of succession, each outcome has come once beforehand."""
    return counts + 1


def laplace(counts: Floats) -> Floats:
    """The chance of each outcome, from how often each has come, along the last axis."""
    counts = with_a_head_start(counts)
    return np.asarray(counts / counts.sum(axis=-1, keepdims=True))


def laplace_of(hits: Floats, cases: Floats) -> Floats:
    """The same for one event."""
    return laplace(np.stack([hits, cases - hits], axis=-1))[..., 0]


def _blend(wet_near: Floats, days_near: Floats, wet: Floats, days: Floats) -> Floats:
    overall = laplace_of(wet, days)
    return (wet_near + _PRIOR_DAYS * overall) / (days_near + _PRIOR_DAYS)


def rain_chance(known_days: Ints, wet: Floats, days: Ints) -> Floats:
    """The chance of rain on each of `days`, from earlier days near the same time of year.

    (Σ w y + 30 p̄) / (Σ w + 30), with p̄ = (wet + 1)/(days + 2) and w = exp(−½ (Δ/20)²).
    """
    if not len(days):
        return np.zeros(0)
    both = np.concatenate([known_days, days])
    years, year = np.unique(calendar(both, "Y"), return_inverse=True)
    slot = year * _SLOTS + day_of_year(both)
    known, wanted = slot[: len(known_days)], slot[len(known_days) :]

    def sums(values: Floats) -> tuple[Floats, Floats]:
        flat = np.bincount(known, values, len(years) * _SLOTS).astype(float)
        grid = flat.reshape(-1, _SLOTS)
        earlier_years = np.cumsum(grid, axis=0) - grid
        near = earlier_years @ _kernel() + grid @ _kernel_of_earlier_days()
        return near.ravel()[wanted], (np.cumsum(flat) - flat)[wanted]

    (wet_near, wet_before), (days_near, days_before) = sums(wet), sums(np.ones(len(wet)))
    return _blend(wet_near, days_near, wet_before, days_before)


def rain_through_the_year(known_days: Ints, wet: Floats) -> Floats:
    """The same estimate for each of 366 days of the year, from all the history given."""
    slots = day_of_year(known_days)
    wet_near = np.bincount(slots, wet, _SLOTS) @ _kernel()
    days_near = np.bincount(slots, minlength=_SLOTS) @ _kernel()
    return _blend(wet_near, days_near, np.array(wet.sum()), np.array(float(len(wet))))


def monthly_chance(monthly: Sequence[float], days: Ints) -> Floats:
    return np.array(monthly)[month_of(days)]


def succession(days: Ints, outcome: Ints, size: int) -> Floats:
    """(count + 1)/(n + k) over earlier days: Laplace's rule. `days` ascend; open ones count not."""
    seen = np.zeros((len(days) + 1, size))
    seen[1:] = np.cumsum(outcome[:, None] == np.arange(size), axis=0)
    before = seen[np.searchsorted(days, days)]
    return laplace(before)
