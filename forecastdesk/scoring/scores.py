"""Scores of single forecasts.

Each takes `probabilities` (one row a question, padded with zeros) and the index of each
question's `outcome`, and gives one value a question.
"""

import numpy as np

from forecastdesk.model.arrays import Floats, Ints


def uniform(sizes: Ints, width: int) -> Floats:
    """The 50-50 baseline: 1/k on each of a question's k outcomes."""
    return np.where(np.arange(width) < sizes[:, None], 1 / sizes[:, None], 0.0)


def happened(probabilities: Floats, outcome: Ints) -> Floats:
    """1 for the outcome that happened and 0 elsewhere."""
    return np.asarray(np.arange(probabilities.shape[1]) == outcome[:, None], float)


def expected_determination(probabilities: Floats) -> Floats:
    """D = Σ p²: what the forecaster expects to have given to what happens."""
    return np.asarray(np.einsum("ij,ij->i", probabilities, probabilities))


def realised_determination(probabilities: Floats, outcome: Ints) -> Floats:
    """R: what the forecaster gave to what did happen."""
    return np.asarray(probabilities[np.arange(len(outcome)), outcome])


def determination_variance(probabilities: Floats) -> Floats:
    """Var(R − D) = Σ p³ − D², if the forecast is calibrated."""
    cubes = np.einsum("ij,ij,ij->i", probabilities, probabilities, probabilities)
    return np.asarray(np.maximum(cubes - expected_determination(probabilities) ** 2, 0.0))


def brier(probabilities: Floats, outcome: Ints) -> Floats:
    """½ Σ (p − y)², from 0 to 1 for any number of outcomes (after Brier 1950)."""
    realised = realised_determination(probabilities, outcome)
    return np.maximum((1 + expected_determination(probabilities) - 2 * realised) / 2, 0.0)


def points(probabilities: Floats, outcome: Ints, sizes: Ints) -> Floats:
    """The Brier score of 50-50 less one's own, so that a skipped question earns 0."""
    return brier(uniform(sizes, probabilities.shape[1]), outcome) - brier(probabilities, outcome)


def rps(probabilities: Floats, outcome: Ints, sizes: Ints) -> Floats:
    """Σ (cumulative p − cumulative y)² / (k − 1): the ranked probability score."""
    gaps = np.cumsum(probabilities - happened(probabilities, outcome), axis=1)
    return np.asarray((gaps**2).sum(axis=1) / (sizes - 1))


def log_score(probabilities: Floats, outcome: Ints) -> Floats:
    """−ln R. A failed certainty is infinite."""
    with np.errstate(divide="ignore"):
        return -np.log(realised_determination(probabilities, outcome))


def skill(own_brier: float, baseline_brier: float) -> float | None:
    """1 − Brier / the baseline's. A faultless baseline leaves nothing to measure against."""
    return 1 - own_brier / baseline_brier if baseline_brier > 0 else None


def direction(points: Floats | float) -> Ints:
    """1 for a gain, -1 for a loss, and 0 for one that is too small to show."""
    return np.asarray(np.sign(points) * (np.abs(np.round(points, 9)) >= 0.005), np.int64)


def summed(points: Floats) -> float:
    """So that those who are level are so in any order of adding."""
    return float(np.round(points.sum(), 9))
