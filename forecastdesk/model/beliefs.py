"""What a forecaster can say. Rows, arrays and club files all follow from these fields."""

import math
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from functools import partial
from itertools import zip_longest
from typing import Annotated, Self

import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import from_day_number

MAX_OUTCOMES = 12
MAX_GOALS = 999
_LARGEST = 1e18  # of a number that is estimated
# Chances may miss 100% by this much and still be taken for rounding.
ROUNDING = 0.02 + 1e-9
_SAME_CHANCE = 1e-6
RANGE_LEVELS = 0.1, 0.9  # a range's two ends, as quantiles
RANGE_HOLDS = RANGE_LEVELS[1] - RANGE_LEVELS[0]
BAND_HOLDS = 0.9  # a range of luck, or an interval around a score
NO_FAVOURITE = -1

Probability = Annotated[float, Meta(ge=0, le=1)]
Goal = Annotated[int, Meta(ge=0, le=MAX_GOALS)]
Goals = tuple[Goal, Goal]


class Chances(Struct, frozen=True, gc=False, omit_defaults=True, tag="chances"):
    """One chance for each of a question's outcomes, in their order."""

    probabilities: Annotated[tuple[Probability, ...], Meta(min_length=2, max_length=MAX_OUTCOMES)]
    odds: tuple[float, ...] | None = None
    range: tuple[float, float] | None = None
    exact_score: Goals | None = None
    is_pick: bool = False  # a bare pick or score, whose chances the club has supplied

    @property
    def favourite(self) -> int:
        return int(favourites(np.array([self.probabilities]))[0])

    def says_the_same(self, other: "Belief") -> bool:
        if not isinstance(other, Chances):
            return False
        pairs = zip_longest(self.probabilities, other.probabilities, fillvalue=-1.0)
        is_close = all(abs(ours - theirs) < _SAME_CHANCE for ours, theirs in pairs)
        return is_close and self.exact_score == other.exact_score

    def reordered(self, order: list[int]) -> Self:
        return replace(
            self,
            probabilities=tuple(self.probabilities[at] for at in order),
            odds=self.odds and tuple(self.odds[at] for at in order),
            range=(1 - self.range[1], 1 - self.range[0]) if self.range and order[0] else self.range,
        )

    def turned_round(self) -> Self:
        """With the second side first."""
        turned = self.reordered(list(range(len(self.probabilities)))[::-1])
        return replace(turned, exact_score=self.exact_score and self.exact_score[::-1])

    def revised_to(self, probabilities: tuple[float, ...]) -> "Chances":
        """Other chances. The tip beside them stands, and the odds or range behind them go."""
        return Chances(probabilities).with_tip_of(self)

    def with_tip_of(self, earlier: "Chances") -> Self:
        return replace(self, exact_score=earlier.exact_score)

    def as_tip(self) -> "Chances":
        """What a member sends to the secretary."""
        return replace(self.revised_to(self.probabilities), is_pick=self.is_pick)

    def as_published(self) -> "Chances":
        """What the club sees once the question has closed."""
        return replace(self, range=None)


class Estimate(Struct, frozen=True, gc=False, omit_defaults=True, tag="estimate"):
    """Of a number, or of a date as days since 1970."""

    middle: float
    limits: tuple[float, float] | None = None  # it lies between them 8 times in 10

    @property
    def last_day(self) -> date:
        """Of a date: it is due at the end of its range."""
        return from_day_number(self.limits[1] if self.limits else self.middle)

    @classmethod
    def of(cls, low: float | None, middle: float | None, high: float | None) -> "Estimate":
        """A bare range has its midpoint as the middle."""
        if low is None or high is None:
            if middle is None or (low, high) != (None, None):
                raise InputError("A range needs both its ends.")
            return cls(middle).checked()
        return cls(middle_of((low, high)) if middle is None else middle, (low, high)).checked()

    def checked(self) -> Self:
        low, high = self.limits or (self.middle, self.middle)
        if not checked_size(low) <= self.middle <= checked_size(high):
            raise InputError("A range runs from low to high, with its middle value inside.")
        return self

    def mapped(self, change: Callable[[float], float]) -> "Estimate":
        limits = self.limits and (change(self.limits[0]), change(self.limits[1]))
        return Estimate(change(self.middle), limits)

    def says_the_same(self, other: "Belief") -> bool:
        """Up to what a change of unit leaves behind."""
        rounded = partial(round, ndigits=6)
        return isinstance(other, Estimate) and self.mapped(rounded) == other.mapped(rounded)


Belief = Chances | Estimate
BELIEF_TYPES = (Chances, Estimate)


def middle_of(ends: tuple[float, float]) -> float:
    """What a bare range stands for."""
    return round(sum(ends) / 2, 12)


def is_centred(middle: float, ends: tuple[float, float]) -> bool:
    """Then the range alone says all."""
    return math.isclose(middle, middle_of(ends), rel_tol=1e-12, abs_tol=1e-9)


def favourites(probabilities: NDArray[np.float64]) -> NDArray[np.int64]:
    """For each row, the outcome that has the best chance, unless several share that."""
    is_top = probabilities >= probabilities.max(axis=1, keepdims=True, initial=0) - 1e-9
    return np.where(is_top.sum(axis=1) == 1, is_top.argmax(axis=1), NO_FAVOURITE)


def checked_chance(probability: float) -> float:
    if not 0 <= probability <= 1:
        raise InputError(
            f"A chance lies between 0 and 100%, so it cannot be {100 * probability:g}%."
        )
    return probability


def checked_range(chance: float, low: float, high: float) -> tuple[float, float]:
    if not 0 <= low < high <= 1 or (low, high) == (0, 1):
        raise InputError("A range runs from a lower to a higher chance, and not from 0 to 100%.")
    if not low - _SAME_CHANCE <= chance <= high + _SAME_CHANCE:
        raise InputError("The chance must lie inside its range.")
    return low, high


def as_chances(belief: Belief) -> Chances:
    if not isinstance(belief, Chances):
        raise InputError("This needs chances, and not an estimate of a number.")
    return belief


def belief_within(record: Chances) -> Chances:
    """The belief alone, of a record that extends it."""
    return Chances(*(getattr(record, name) for name in Chances.__struct_fields__))


def add_up(shares: Iterable[float]) -> bool:
    return abs(sum(shares) - 1) <= ROUNDING


def in_proportion(shares: Sequence[float]) -> tuple[float, ...]:
    """Scaled so that they come to 1."""
    total = sum(shares)
    return tuple(shares) if abs(total - 1) < 1e-9 else tuple(p / total for p in shares)


def normalised(shares: Sequence[float]) -> tuple[float, ...]:
    if not (add_up(shares) and min(shares) >= 0):
        raise InputError(f"The chances add up to {round(100 * sum(shares), 1):g}%, not 100%.")
    return in_proportion(shares)


def checked_goals(home: int, away: int) -> Goals:
    if max(home, away) > MAX_GOALS:
        raise InputError(f"{home}-{away} is not a score. A side has at most {MAX_GOALS}.")
    return home, away


def checked_size(value: float) -> float:
    if not abs(value) <= _LARGEST:
        raise InputError("This number is too large.")
    return value


def are_enough(given: int, outcome_count: int) -> bool:
    """A single missing chance takes what is left."""
    return given >= outcome_count - 1


def completed(chances: Sequence[float | None]) -> tuple[float, ...]:
    """One chance per outcome."""
    given = [each for each in chances if each is not None]
    if not are_enough(len(given), len(chances)):
        raise InputError(f"Give at least {len(chances) - 1} of the {len(chances)} chances.")
    rest = round(max(0.0, 1 - sum(given)), 12)
    return normalised([rest if each is None else each for each in chances])
