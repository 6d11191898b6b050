"""Updating on evidence, starting from a base rate, and what a range stands for."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from forecastdesk.estimators.climatology import with_a_head_start
from forecastdesk.model.arrays import Floats
from forecastdesk.model.beliefs import RANGE_LEVELS, in_proportion
from forecastdesk.model.errors import InputError


def posterior(prior: Sequence[float], likelihoods: Sequence[float]) -> tuple[float, ...]:
    """Bayes' rule: each prior times the chance of the evidence under that outcome, normalised."""
    weights = [p * likelihood for p, likelihood in zip(prior, likelihoods, strict=True)]
    if not any(weights):
        raise InputError("By these numbers the evidence could not have happened at all.")
    return in_proportion(weights)


@dataclass(frozen=True)
class Beta:
    """A belief about a chance, as firm as after a + b observations."""

    a: float
    b: float

    @classmethod
    def from_count(cls, hits: int, trials: int) -> "Beta":
        """Its mean is Laplace's rule of succession."""
        if not 0 <= hits <= trials:
            raise InputError("It cannot have happened more often than it was tried.")
        return cls(*with_a_head_start(np.array([hits, trials - hits], float)).tolist())

    @classmethod
    def from_range(cls, low: float, high: float) -> "Beta":
        """The distribution with these 10% and 90% points."""
        from scipy.optimize import least_squares
        from scipy.special import betainc

        low, high = (
            low or high / 20,
            high if high < 1 else 1 - (1 - low) / 20,
        )  # none reaches 0 or 1
        middle, spread = (low + high) / 2, (high - low) / 2.56
        weight = max(middle * (1 - middle) / spread**2 - 1, 0.5)

        def misses(logs: Floats) -> Floats:
            a, b = np.exp(logs)
            return np.asarray(betainc(a, b, np.array([low, high])) - RANGE_LEVELS)

        start = np.log([middle * weight, (1 - middle) * weight])
        return cls(*np.exp(least_squares(misses, start).x).tolist())

    @property
    def mean(self) -> float:
        return self.a / self.weight

    @property
    def weight(self) -> float:
        return self.a + self.b

    def likely_range(self) -> tuple[float, float]:
        from scipy.special import betaincinv

        low, high = betaincinv(self.a, self.b, RANGE_LEVELS).tolist()
        return low, high

    def shape(self, chances: Floats) -> Floats:
        """The density, scaled to peak at 1. `chances` lie strictly between 0 and 1."""
        logs = (self.a - 1) * np.log(chances) + (self.b - 1) * np.log1p(-chances)
        return np.asarray(np.exp(logs - logs.max()))
