"""What a station measured, in its element's own unit."""

import math
from collections.abc import Sequence

from msgspec import Struct

REMARKABLE_MM = 300.0  # of rain: possible, but more often a typo


class Amount(Struct, frozen=True, gc=False):
    value: float
    is_trace: bool = False  # some, but too little to measure
    is_lower_limit: bool = False  # the day's readings have a gap


TRACE = Amount(0.0, is_trace=True)


def total_of(amounts: Sequence[Amount]) -> Amount:
    value = round(sum(amount.value for amount in amounts), 6)
    has_gap = any(amount.is_lower_limit for amount in amounts)
    return Amount(value, value == 0 and TRACE in amounts, has_gap)


def tenths(value: float) -> int:
    """Rounded half up to 0.1. The nudge lifts halves that binary floats hold just short."""
    return math.floor(value * 10 + 0.5 + 1e-9)
