"""Profit, luck, closing-line value, and the evidence of an edge."""

import math
from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist

import numpy as np

from forecastdesk.model.arrays import Floats, Ints
from forecastdesk.model.beliefs import BAND_HOLDS
from forecastdesk.model.bets import BetRecord
from forecastdesk.model.ledger import Ledger
from forecastdesk.scoring.evidence import THRESHOLD

_LUCK_REACHES = round(NormalDist().inv_cdf((1 + BAND_HOLDS) / 2), 3)  # standard deviations
_EDGES = np.array([0.4, 0.2, 0.1, 0.05])


def log_growth(odds: Floats, returns: Floats, event: Ints) -> Floats:
    """For each edge that is tried, the logarithm of each event's factor in the e-value."""
    _, group, sizes = np.unique(event, return_inverse=True, return_counts=True)
    gains = np.minimum(0.5, _EDGES[:, None] / (odds - 1)) * returns
    return np.array([np.log1p(np.bincount(group, each) / sizes) for each in gains])


def reach_of_luck(variance: Floats) -> Floats:
    return np.asarray(_LUCK_REACHES * np.sqrt(variance))


def luck(bets: Ledger) -> Floats:
    """After each bet: how far from 0 nine in ten profits lie, if every price is fair.

    Stakes on the same thing win or lose together.
    """
    spread, order = bets.stake * np.sqrt(bets.odds - 1), np.argsort(bets.backed, kind="stable")
    before, group = np.cumsum(spread[order]) - spread[order], bets.backed[order]
    on_it_before = np.empty(len(bets))
    on_it_before[order] = before - before[np.searchsorted(group, group)]
    return reach_of_luck(np.cumsum(spread * (spread + 2 * on_it_before)))


def _mean_of_known(values: Floats) -> float | None:
    known = values[~np.isnan(values)]
    return float(known.mean()) if len(known) else None


@dataclass(frozen=True)
class Account:
    """One bettor's bets, or one of so many slices of them."""

    ledger: Ledger
    slices: int = 1

    @property
    def count(self) -> int:
        return len(self.ledger.counted)

    @property
    def staked(self) -> float:
        return round(math.fsum(self.ledger.counted.stake), 2)

    @property
    def profit(self) -> float:
        return round(math.fsum(self.ledger.counted.profit), 6)

    @property
    def yield_(self) -> float | None:
        return self.profit / self.staked if self.count else None

    @cached_property
    def returns(self) -> Floats:
        return self.ledger.counted.profit / self.ledger.counted.stake

    @property
    def reach_of_luck(self) -> float:
        return float(luck(self.ledger.counted).max(initial=0))

    @property
    def deepest_loss(self) -> float:
        """From a peak, of which the start is one."""
        running = np.cumsum(np.r_[0, self.ledger.counted.profit])
        return float((np.maximum.accumulate(running) - running).max())

    @property
    def closing_values(self) -> Floats:
        return self.ledger.odds / self.ledger.closing - 1

    @property
    def closing_value(self) -> float | None:
        return _mean_of_known(self.closing_values)

    @property
    def fair_value(self) -> float | None:
        return _mean_of_known(self.ledger.odds * self.ledger.fair_chance - 1)

    @cached_property
    def log_e_value(self) -> float:
        counted = self.ledger.counted
        wealth = log_growth(counted.odds, self.returns, counted.event).sum(axis=1)
        return float(np.logaddexp.reduce(wealth) - np.log(len(_EDGES)))

    @property
    def is_beyond_luck(self) -> bool:
        return self.log_e_value >= math.log(THRESHOLD * self.slices)

    def record(self, name: str) -> BetRecord:
        figures = self.yield_ or 0, float(self.returns.sum()), self.closing_value
        return BetRecord(name, self.count, *figures, self.is_beyond_luck)
