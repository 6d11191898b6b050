"""Amounts of rain and their units."""

import math
from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct

from forecastdesk.model.errors import InputError

# Above the most ever measured in a day (1,825 mm), so only codes and slips reach it.
MAX_MM = 2000.0
REMARKABLE_MM = 300.0  # possible, but more often a typo


class Unit(StrEnum):
    MM = "mm"
    CM = "cm"
    INCH = "in"
    TENTH_MM = "0.1mm"

    @property
    def in_mm(self) -> float:
        return _MM_PER_UNIT[self]


_MM_PER_UNIT = {Unit.MM: 1.0, Unit.CM: 10.0, Unit.INCH: 25.4, Unit.TENTH_MM: 0.1}


class Amount(Struct, frozen=True, gc=False):
    value: float  # in the element's own unit: millimetres of rain
    is_trace: bool = False  # some, but too little to measure
    is_lower_limit: bool = False  # the day's readings have a gap


TRACE = Amount(0.0, is_trace=True)


def total_of(amounts: Sequence[Amount]) -> Amount:
    value = round(sum(amount.value for amount in amounts), 6)
    return TRACE if value == 0 and TRACE in amounts else Amount(value)


def to_mm(amount: float, unit: Unit) -> float:
    millimetres = round(amount * unit.in_mm, 6)
    if not 0 <= millimetres <= MAX_MM:
        raise InputError(f"An amount of rain lies between 0 and {MAX_MM / unit.in_mm:.0f} {unit}.")
    return millimetres


def tenths(millimetres: float) -> int:
    """Rounded half up to 0.1 mm. The nudge lifts halves that binary floats hold just short."""
    return math.floor(millimetres * 10 + 0.5 + 1e-9)
