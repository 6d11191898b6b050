"""What a forecaster can say. Rows, arrays and club files all follow from these fields."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Annotated, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from forecastdesk.model.errors import InputError

MAX_OUTCOMES = 12
MAX_GOALS = 999
# Chances may miss 100% by this much and still be taken for rounding.
ROUNDING = 0.02 + 1e-9
_SAME_CHANCE = 1e-6

Probability = Annotated[float, Meta(ge=0, le=1)]
Goal = Annotated[int, Meta(ge=0, le=MAX_GOALS)]
Goals = tuple[Goal, Goal]


class Chances(Struct, frozen=True, gc=False, omit_defaults=True, tag="chances"):
    """One chance for each of a question's outcomes, in their order."""

    probabilities: Annotated[tuple[Probability, ...], Meta(min_length=2, max_length=MAX_OUTCOMES)]
    odds: tuple[float, ...] | None = None
    range: tuple[float, float] | None = None
    exact_score: Goals | None = None

    def says_the_same(self, other: "Chances") -> bool:
        pairs = zip_longest(self.probabilities, other.probabilities, fillvalue=-1.0)
        is_close = all(abs(ours - theirs) < _SAME_CHANCE for ours, theirs in pairs)
        return is_close and self.exact_score == other.exact_score

    def reordered(self, order: list[int]) -> Self:
        return replace(
            self,
            probabilities=tuple(self.probabilities[at] for at in order),
            odds=self.odds and tuple(self.odds[at] for at in order),
        )

    def revised_to(self, probabilities: tuple[float, ...]) -> "Chances":
        """Other chances. The tip beside them stands, and the odds or range behind them go."""
        return Chances(probabilities, exact_score=self.exact_score)

    def as_tip(self) -> "Chances":
        """What a member sends to the secretary."""
        return self.revised_to(self.probabilities)

    def as_published(self) -> "Chances":
        """What the club sees once the question has closed."""
        return replace(self, range=None)


Belief = Chances
BELIEF_TYPES = (Chances,)


def belief_within(record: Chances) -> Chances:
    """The belief alone, of a record that extends it."""
    return Chances(*(getattr(record, name) for name in Chances.__struct_fields__))


def normalised(shares: Sequence[float]) -> tuple[float, ...]:
    total = sum(shares)
    if not (abs(total - 1) <= ROUNDING and min(shares) >= 0):
        raise InputError(f"The chances add up to {round(100 * total, 1):g}%, not 100%.")
    return tuple(shares) if abs(total - 1) < 1e-9 else tuple(p / total for p in shares)
