"""What can be said to have happened. Rows, arrays and club files all follow from these fields."""

from typing import Any, ClassVar

from msgspec import Struct

from forecastdesk.model.beliefs import Goals

# Codes that stand where an outcome's index would.
OPEN = -1
VOID = -2


def is_decided(outcome: Any) -> Any:
    """Neither open nor void, nor NaN. It serves one outcome and an array of them alike."""
    return outcome >= 0


def is_two_way(outcome_count: Any) -> Any:
    """Yes or no, or a match that one side must win. The first chance then says all."""
    return outcome_count == 2


def has_a_draw(outcome_count: Any) -> Any:
    """Of a match. Both of these serve a question and an array of them alike."""
    return outcome_count == 3


class Stated(Struct, frozen=True, gc=False, tag="stated"):
    """An outcome's index, or VOID. OPEN keeps a day open that a longer reading would decide."""

    outcome: int

    def outcome_among(self, count: int) -> int:
        return self.outcome


class FinalScore(Struct, frozen=True, gc=False, omit_defaults=True, tag="score"):
    goals: Goals
    outcome: int | None = None  # who went through, where the goals are level and no draw counts
    after_extra_time: bool = False

    def outcome_among(self, count: int) -> int:
        home, away = self.goals
        if home != away:
            return 0 if home > away else count - 1
        if has_a_draw(count):
            return 1
        return OPEN if self.outcome is None else self.outcome

    def as_it_counts(self, count: int) -> "FinalScore":
        """Without a shoot-out's winner, where the goals decide."""
        bare = FinalScore(self.goals, None, self.after_extra_time)
        return self if bare.outcome_among(count) == OPEN else bare


class Value(Struct, frozen=True, gc=False, tag="value"):
    """What a number came to, or a date as days since 1970."""

    value: float
    outcome: ClassVar[None] = None

    def outcome_among(self, count: int) -> int:
        return 0


Result = Stated | FinalScore | Value
RESULT_TYPES = (Stated, FinalScore, Value)


def value_in(result: Result | None) -> float | None:
    return result.value if isinstance(result, Value) else None


def goals_in(result: Result | None) -> Goals | None:
    return result.goals if isinstance(result, FinalScore) else None


def had_extra_time(result: Result | None) -> bool:
    return isinstance(result, FinalScore) and result.after_extra_time


def result_of(
    outcome: int | None, goals: Goals | None, after_extra_time: bool = False
) -> Result | None:
    """From the two facts as tables and club files have them, side by side."""
    if goals is not None and outcome != VOID:
        return FinalScore(goals, outcome, after_extra_time)
    return None if outcome is None else Stated(outcome)


def turned_round(result: Result, count: int) -> Result:
    """Of a match with this many outcomes, from the other side's view."""
    goals, stated = goals_in(result), result.outcome
    if stated is not None and is_decided(stated):
        stated = count - 1 - stated
    return result_of(stated, goals and goals[::-1], had_extra_time(result)) or result


def figures_in(result: Result | None) -> Goals | float | None:
    return goals_in(result) or value_in(result)


def adds_nothing(result: Result, to: Result | None, outcome: int, count: int) -> bool:
    """Whether it only repeats a known outcome, or the figures that go with it."""
    is_same = result.outcome_among(count) in (OPEN, outcome)
    says_more = had_extra_time(result) and not had_extra_time(to)
    return is_same and not says_more and figures_in(result) in (None, figures_in(to))
