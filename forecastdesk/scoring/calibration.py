"""Calibration without bins: CORP (Dimitriadis, Gneiting and Jordan, PNAS 2021).

`chance` holds the probabilities given to an event, and `hit` is 1 where it came.
"""

from dataclasses import dataclass

import numpy as np

from forecastdesk.model.arrays import Floats, Ints
from forecastdesk.model.beliefs import BAND_HOLDS

Pooled = tuple[Floats, Ints, Floats]

_DRAWS = 1000
_GRID = 200  # the band pools on steps of 0.5% where there are more distinct values


@dataclass(frozen=True)
class Calibration:
    said: Floats  # the distinct probabilities, ascending
    counts: Ints
    hits: Floats
    fitted: Floats
    mcb: float  # miscalibration, or reliability
    dsc: float  # discrimination, or resolution
    unc: float  # uncertainty

    @property
    def rate(self) -> float:
        return float(self.hits.sum() / self.counts.sum())


def as_said(chance: Floats) -> Floats:
    """Chances that differ only by a computer's rounding are one value."""
    return np.round(chance, 9)


def pooled(chance: Floats, hit: Floats) -> Pooled:
    """Each distinct probability, how often it was said, and how often the event came."""
    said, group, counts = np.unique(as_said(chance), return_inverse=True, return_counts=True)
    return said, counts, np.bincount(group, hit).astype(float)


def nearest_step(chance: Floats, steps: int) -> Ints:
    """From 0 to `steps`, with halves rounded up."""
    return np.floor(chance * steps + 0.5 + 1e-9).astype(np.int64)


def _isotonic(values: Floats, weights: Ints) -> Floats:
    from scipy.optimize import isotonic_regression  # slow to import, and not needed to paint

    return np.asarray(isotonic_regression(values, weights=weights).x)


def calibrate(chance: Floats, hit: Floats) -> Calibration:
    said, counts, hits = pooled(chance, hit)
    fitted = _isotonic(hits / counts, counts)

    def mean_brier(p: Floats) -> float:
        return float((hits * (1 - p) ** 2 + (counts - hits) * p**2).sum() / counts.sum())

    rate = float(hit.mean())
    unc, recalibrated = rate * (1 - rate), mean_brier(fitted)
    mcb, dsc = max(mean_brier(said) - recalibrated, 0.0), max(unc - recalibrated, 0.0)
    return Calibration(said, counts, hits, fitted, mcb, dsc, unc)


def consistency_band(said: Floats, counts: Ints) -> tuple[Floats, Floats, Floats]:
    """Probabilities, and between what the curve of a calibrated forecaster falls 9 times in 10."""
    if len(said) > _GRID + 1:
        cells, group = np.unique(np.round(said * _GRID), return_inverse=True)
        said, counts = cells / _GRID, np.bincount(group, counts).astype(np.int64)
    # Drawing one probability at a time lets numpy reuse its set-up for all 1,000 draws.
    draws = np.random.default_rng(0).binomial(counts[:, None], said[:, None], (len(said), _DRAWS))
    # Lifting each draw clear of the one before lets a single fit serve them all.
    lift = 2.0 * np.arange(_DRAWS)[:, None]
    lifted = (draws.T / counts + lift).ravel()
    fits = np.sort(_isotonic(lifted, np.tile(counts, _DRAWS)).reshape(_DRAWS, -1) - lift, axis=0)
    outside = round(_DRAWS * (1 - BAND_HOLDS) / 2)
    return said, fits[outside].clip(0, 1), fits[-1 - outside].clip(0, 1)
