"""The units in which weather is measured."""

from enum import StrEnum
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

_Values = TypeVar("_Values", float, NDArray[np.float64])


class Unit(StrEnum):
    MM = "mm"
    CM = "cm"
    INCH = "in"
    TENTH_MM = "0.1mm"
    CELSIUS = "C"
    FAHRENHEIT = "F"
    TENTH_CELSIUS = "0.1C"
    KMH = "km/h"
    MPH = "mph"
    KNOTS = "kn"
    MS = "m/s"
    TENTH_MS = "0.1m/s"

    @property
    def symbol(self) -> str:
        return {Unit.CELSIUS: "°C", Unit.FAHRENHEIT: "°F"}.get(self, self.value)

    @property
    def label(self) -> str:
        return _UNITS[self][0]

    def step_in(self, other: "Unit") -> float:
        """How large a difference of one is in the other unit."""
        return _UNITS[self][1] / _UNITS[other][1]

    def convert(self, value: _Values, other: "Unit") -> _Values:
        zeros = {Unit.FAHRENHEIT: 32}
        return (value - zeros.get(self, 0)) * self.step_in(other) + zeros.get(other, 0)


# Each in words, and in millimetres, degrees Celsius or km/h.
_UNITS = {
    Unit.MM: ("Millimetres", 1.0),
    Unit.CM: ("Centimetres", 10.0),
    Unit.INCH: ("Inches", 25.4),
    Unit.TENTH_MM: ("Tenths of a millimetre", 0.1),
    Unit.CELSIUS: ("Degrees Celsius", 1.0),
    Unit.FAHRENHEIT: ("Degrees Fahrenheit", 5 / 9),
    Unit.TENTH_CELSIUS: ("Tenths of a degree Celsius", 0.1),
    Unit.KMH: ("Kilometres an hour", 1.0),
    Unit.MPH: ("Miles an hour", 1.609344),
    Unit.KNOTS: ("Knots", 1.852),
    Unit.MS: ("Metres a second", 3.6),
    Unit.TENTH_MS: ("Tenths of a metre a second", 0.36),
}
BY_SYMBOL = {unit.symbol: unit for unit in Unit}
