"""Verdicts and bounds that stay valid however often one looks."""

from enum import StrEnum

import numpy as np

from forecastdesk.model.arrays import Floats, Ints

ALPHA = 0.05
THRESHOLD = 2 / ALPHA  # for a verdict either way
_BETS = np.array([0.95, 0.5, 0.25, 0.1])
_LOG_WEIGHTS = np.log([1 / 2, 1 / 4, 1 / 8, 1 / 8])


class Verdict(StrEnum):
    BETTER = "better"
    WORSE = "worse"
    UNDECIDED = "undecided"


def _log_terms(gains: Floats, days: Ints | None, lead: int) -> tuple[Floats, Floats]:
    """The logarithm of each term of the e-value, and λ times its number of questions.

    Forecasts made `lead` days ahead overlap, so every (lead + 1)th day forms a set of its own.
    """
    sets = lead + 1
    member = np.zeros(len(gains), np.int64) if days is None else days % sets
    wealth = np.array([np.bincount(member, np.log1p(bet * gains), sets) for bet in _BETS])
    exposure = np.outer(_BETS, np.bincount(member, minlength=sets)).astype(float)
    return (wealth + _LOG_WEIGHTS[:, None] - np.log(sets)).ravel(), exposure.ravel()


def log_e_value(gains: Floats, days: Ints | None = None, lead: int = 0) -> float:
    """ln Σ w Π(1 + λ d): the evidence that the gains d over a rival are more than luck."""
    return float(np.logaddexp.reduce(_log_terms(gains, days, lead)[0]))


def verdict(
    gains: Floats,
    days: Ints | None = None,
    lead: int = 0,
    threshold: float = THRESHOLD,
    *,
    total: float | None = None,
) -> Verdict:
    """Only ever for whoever is ahead: one set of days may speak against all the others.

    `total` says who that is, where the gains have been scaled.
    """
    side = np.sign(gains.sum() if total is None else total)
    if log_e_value(side * gains, days, lead) < np.log(threshold):
        return Verdict.UNDECIDED
    return Verdict.BETTER if side > 0 else Verdict.WORSE


def club_threshold(members: int) -> float:
    """The threshold that allows for every ordered pair of members."""
    return max(THRESHOLD, members * (members - 1) / ALPHA)


def mean_interval(
    gains: Floats, days: Ints | None = None, lead: int = 0, threshold: float = THRESHOLD
) -> tuple[float, float]:
    """Between what the mean gain lies, within the −1 to 1 that Brier scores allow."""
    from scipy.optimize import brentq

    def lower_limit(values: Floats) -> float:
        terms, exposure = _log_terms(values, days, lead)

        def excess(x: float) -> float:
            return float(np.logaddexp.reduce(terms - exposure * x) - np.log(threshold))

        # As for a verdict, one set of days must not speak against the mean of all.
        is_bounded = excess(-1) > 0 > excess(float(values.mean()))
        return float(brentq(excess, -1, 1)) if is_bounded else -1.0

    return lower_limit(gains), -lower_limit(-gains)


def chance_bound(variance: Floats | float, alpha: float = ALPHA, lead: int = 0) -> Floats:
    """√((V+1) ln((V+1)/α²)): a sum of fair errors with variance V stays inside for good.

    Where `lead` + 1 days in a row can share an error, V is at most so many times as large.
    """
    variance = variance * (lead + 1)
    return np.asarray(np.sqrt((variance + 1) * np.log((variance + 1) / alpha**2)))
