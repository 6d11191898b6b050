"""What a station measured, in its element's own unit."""

import math
from collections.abc import Sequence

import numpy as np
from msgspec import Struct
from msgspec.structs import replace


class Amount(Struct, frozen=True, gc=False):
    value: float
    is_trace: bool = False  # some, but too little to measure
    is_lower_limit: bool = False  # the day's readings have a gap

    def is_as_much_as(self, other: "Amount") -> bool:
        """Up to what a change of unit leaves behind."""
        return abs(self.value - other.value) < 1e-6

    def says_the_same(self, other: "Amount") -> bool:
        return self.is_as_much_as(other) and replace(self, value=other.value) == other


TRACE = Amount(0.0, is_trace=True)


def of_parts(value: float, *, has_trace: bool, has_gap: bool) -> Amount:
    """A trace shows only where nothing more was measured."""
    value = round(value, 6)
    return Amount(value, has_trace and value == 0, has_gap)


def total_of(amounts: Sequence[Amount], combine: np.ufunc = np.add) -> Amount:
    return of_parts(
        float(combine.reduce([each.value for each in amounts])),
        has_trace=any(each.is_trace for each in amounts),
        has_gap=any(each.is_lower_limit for each in amounts),
    )


def tenths(value: float) -> int:
    """Rounded half up to 0.1. The nudge lifts halves that binary floats hold just short."""
    return math.floor(value * 10 + 0.5 + 1e-9)
