"""One forecaster's estimates of numbers and dates, set against what came and against rivals."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from forecastdesk.estimators import usual_numbers
from forecastdesk.model.arrays import Bools, Floats, Ints, SeriesArrays, last_known_day
from forecastdesk.model.choice import Scored
from forecastdesk.model.records import A_DATE
from forecastdesk.review.memo import per_series
from forecastdesk.review.record import decided_rows, mean, overlap, paired_rows, threshold_between
from forecastdesk.review.scorecard import Scorecard
from forecastdesk.scoring import evidence, intervals
from forecastdesk.scoring.evidence import Verdict


@dataclass(frozen=True)
class Estimates:
    data: SeriesArrays
    name: str
    forecasts: Ints  # rows in the series' forecasts; a baseline has those of whom it is set against
    quantiles: Floats
    has_range: Bools

    @classmethod
    def of(cls, data: SeriesArrays, name: str, which: Scored | None, within: Bools) -> "Estimates":
        picked = decided_rows(data, name, which, within & data.questions.is_number)
        return cls.from_rows(data, name, picked)

    @classmethod
    def from_rows(cls, data: SeriesArrays, name: str, picked: Ints) -> "Estimates":
        middle, limits = (data.forecasts.beliefs[key][picked] for key in ("middle", "limits"))
        low, high = np.where(np.isnan(limits), middle, limits).T
        quantiles = np.column_stack([low, middle[:, 0], high])
        return cls(data, name, picked, quantiles, ~np.isnan(limits[:, 0]))

    def __len__(self) -> int:
        return len(self.forecasts)

    def where(self, keep: Bools) -> "Estimates":
        parts = self.forecasts[keep], self.quantiles[keep], self.has_range[keep]
        return Estimates(self.data, self.name, *parts)

    @cached_property
    def rows(self) -> Ints:
        return self.data.forecasts.question[self.forecasts]

    @property
    def ids(self) -> Ints:
        return self.data.questions.id[self.rows]

    @property
    def days(self) -> Ints:
        return self.data.questions.day[self.rows]

    @property
    def leads(self) -> Floats:
        return np.asarray(self.data.leads[self.forecasts])

    @cached_property
    def values(self) -> Floats:
        return np.asarray(self.data.questions.results["value"][self.rows, 0])

    @property
    def errors(self) -> Floats:
        return intervals.error(self.quantiles, self.values)

    @property
    def misses(self) -> Floats:
        return self.quantiles[:, 1] - self.values

    @property
    def average_miss(self) -> float | None:
        return mean(np.abs(self.misses))

    @property
    def inside(self) -> Bools:
        return self.has_range & ~self.below & ~self.above

    @property
    def share_held(self) -> float | None:
        return mean(self.inside[self.has_range].astype(float))

    @property
    def leans(self) -> str:
        """ "high" or "low" if most guesses run that way beyond chance, and otherwise empty."""
        sides = {intervals.Fault.GUESSES_LOW: "low", intervals.Fault.GUESSES_HIGH: "high"}
        return next((side for fault, side in sides.items() if fault in self.faults), "")

    def place_of(self, at: np.integer) -> str:
        """Where a value lies against its range."""
        return "below" if self.below[at] else "above" if self.above[at] else "inside"

    @property
    def below(self) -> Bools:
        return self.has_range & intervals.below(self.quantiles, self.values)

    @property
    def above(self) -> Bools:
        return self.has_range & intervals.above(self.quantiles, self.values)

    @property
    def judged(self) -> "Estimates":
        return self.where(self.data.is_judged[self.rows])

    @cached_property
    def faults(self) -> set[intervals.Fault]:
        judged = self.judged
        return intervals.faults(
            judged.quantiles,
            judged.values,
            judged.has_range,
            overlap(judged.data, judged.forecasts),
        )

    @cached_property
    def ratios(self) -> Floats:
        """What came over what was guessed, or NaN. A date counts from when it was forecast."""
        data = self.data
        is_date = np.array([unit == A_DATE for unit in data.questions.outcomes[self.rows]], bool)
        start = np.where(is_date, data.days_made[self.forecasts], 0)
        came, guessed = self.values - start, self.quantiles[:, 1] - start
        is_positive = (came > 0) & (guessed > 0)
        return np.asarray(
            np.divide(came, guessed, out=np.full(len(self), np.nan), where=is_positive)
        )

    @property
    def ratio(self) -> float | None:
        return None if np.isnan(self.ratios).all() else float(np.nanmedian(self.ratios))


@dataclass(frozen=True)
class Contest:
    """Two on the same questions. Where either gave no range, both are scored by their middles."""

    own: Estimates
    rival: Estimates
    threshold: float = evidence.THRESHOLD

    @cached_property
    def by_middles(self) -> Bools:
        return ~(self.own.has_range & self.rival.has_range)

    def _alike(self, side: Estimates) -> Floats:
        return intervals.middles(side.quantiles, self.by_middles)

    @cached_property
    def rival_errors(self) -> Floats:
        return intervals.error(self._alike(self.rival), self.own.values)

    @cached_property
    def own_errors(self) -> Floats:
        return intervals.error(self._alike(self.own), self.own.values)

    @cached_property
    def gains(self) -> Floats:
        return self.rival_errors - self.own_errors

    @cached_property
    def verdict(self) -> Verdict:
        own = self.own
        sides = self._alike(own), self._alike(self.rival)
        scaled = intervals.scaled_gains(*sides, own.values, self.by_middles)
        lead = overlap(own.data, own.forecasts)
        return evidence.verdict(scaled, own.days, lead, self.threshold, total=self.gains.sum())


@per_series
def decimals_for(data: SeriesArrays) -> int:
    """Of a miss: two, or more where the values lie close together."""
    values = data.questions.results["value"][:, 0]
    spread = float(np.nanstd(values)) if np.isfinite(values).any() else 0
    return min(max(2, 1 - math.floor(math.log10(spread))), 6) if spread > 1e-9 else 2


def in_hundredths(data: SeriesArrays, value: float) -> float:
    """So that its last decimal on show is the second, as that of points is."""
    return float(value * 10 ** (decimals_for(data) - 2))


def _history(data: SeriesArrays) -> tuple[Ints, Floats]:
    values = data.questions.results["value"][:, 0]
    return data.questions.day[~np.isnan(values)], values[~np.isnan(values)]


@per_series
def _usual(data: SeriesArrays) -> Floats:
    """For each question that someone has forecast."""
    rows, quantiles = np.unique(data.forecasts.question), np.full((len(data.questions), 3), np.nan)
    days = data.questions.day[rows]
    quantiles[rows] = usual_numbers.by_time_of_year(*_history(data), days, intervals.LEVELS)
    return quantiles


def estimates_of(card: Scorecard, name: str = "") -> Estimates:
    return Estimates.of(card.data, name or card.name, card.selection.choice, card.covered)


def baselines(card: Scorecard, own: Estimates) -> dict[str, Contest | None]:
    """Only a daily number has them: one-off numbers have different units."""
    if not card.data.series.asks_for_numbers:
        return {}
    before = last_known_day(card.data.series, own.days, own.leads)
    last = usual_numbers.on_days(*_history(card.data), before)

    rivals = {
        "climatology": (card.subject.usual_name, _usual(card.data)[own.rows], True),
        "persistence": (
            "persistence" if card.data.series.tie else "the day before",
            np.column_stack([last] * 3),
            False,
        ),
    }

    def contest(name: str, quantiles: Floats, has_range: bool) -> Contest | None:
        rival = replace(own, name=name, quantiles=quantiles, has_range=np.full(len(own), has_range))
        exists = ~np.isnan(quantiles[:, 1])
        return Contest(own.where(exists), rival.where(exists)) if exists.any() else None

    return {key: contest(*rival) for key, rival in rivals.items()}


def against(card: Scorecard, own: Estimates, name: str) -> Contest | None:
    """On the days that both forecast, at equal lead."""
    data, which = card.data, card.selection.choice
    ours, theirs = paired_rows(data, own.forecasts, name, which)
    if not len(theirs):
        return None
    return Contest(
        Estimates.from_rows(data, own.name, ours),
        Estimates.from_rows(data, name, theirs),
        threshold_between(data, (own.name, name), which, of_numbers=True),
    )


def contests(card: Scorecard, own: Estimates) -> list[Contest]:
    """Against the baselines and the opponents."""
    found = list(baselines(card, own).values())
    if card.data.series.asks_for_numbers:
        found += [against(card, own, name) for name in card.others]
    return [contest for contest in found if contest]
