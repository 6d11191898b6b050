"""Amounts of rain and their units."""

import math
from enum import StrEnum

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


def to_mm(amount: float, unit: Unit) -> float:
    millimetres = round(amount * unit.in_mm, 6)
    if not 0 <= millimetres <= MAX_MM:
        raise InputError(f"An amount of rain lies between 0 and {MAX_MM / unit.in_mm:.0f} {unit}.")
    return millimetres


def tenths(millimetres: float) -> int:
    """Rounded half up to 0.1 mm. The nudge lifts halves that binary floats hold just short."""
    return math.floor(millimetres * 10 + 0.5 + 1e-9)
