"""What a station measures, and in which units."""

from enum import StrEnum
from typing import Any, NamedTuple

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from forecastdesk.model.errors import InputError
from forecastdesk.model.units import Unit

_TEMPERATURES = Unit.CELSIUS, Unit.FAHRENHEIT, Unit.TENTH_CELSIUS


class Element(StrEnum):
    RAIN = "rain"
    HIGH = "high"
    LOW = "low"
    GUST = "gust"
    SNOW = "snow"

    @property
    def units(self) -> tuple[Unit, ...]:
        """Those that it may come in."""
        return _FACTS[self].units

    @property
    def stored_in(self) -> Unit:
        return self.units[0]

    @property
    def usual_units(self) -> tuple[Unit, ...]:
        """Those that it can be shown in."""
        odd = (
            Unit.TENTH_MM,
            Unit.TENTH_CELSIUS,
            Unit.TENTH_MS,
            Unit.CM if self is Element.RAIN else None,
        )
        return tuple(unit for unit in self.units if unit not in odd)

    @property
    def limits(self) -> tuple[float, float]:
        """Just beyond the world's records, so that only codes and slips fall outside."""
        return _FACTS[self].limits

    def can_be(self, stored: Any) -> Any:
        """Within its limits. It serves a value and an array of them alike."""
        low, high = self.limits
        return (stored >= low) & (stored <= high)

    @property
    def can_be_negative(self) -> bool:
        return self.limits[0] < 0

    @property
    def counts_in_part(self) -> bool:
        """Whether a day with a gap says anything: a total is at least what was measured."""
        return self.adds_up

    @property
    def adds_up(self) -> bool:
        """Whether a day's value is a total, and not an extreme. Only a total counts in part."""
        return self in (Element.RAIN, Element.SNOW)

    @property
    def only_falls(self) -> bool:
        """As a day goes on. All else only rises."""
        return self is Element.LOW

    @property
    def combine(self) -> np.ufunc:
        """How the values for parts of a day make the day's."""
        return np.add if self.adds_up else np.minimum if self.only_falls else np.maximum

    @property
    def sets_the_window(self) -> bool:
        """A station's observing day is that of its rain."""
        return self is Element.RAIN

    @property
    def is_seen_at_dawn(self) -> bool:
        return self is Element.LOW

    @property
    def is_temperature(self) -> bool:
        return self.units == _TEMPERATURES

    @property
    def quantity(self) -> str:
        """Elements of one quantity are in one unit."""
        return "temperature" if self.is_temperature else self.value

    @property
    def noun(self) -> str:
        return _FACTS[self].noun


class _Facts(NamedTuple):
    noun: str
    units: tuple[Unit, ...]
    limits: tuple[float, float]


_FACTS = {
    Element.RAIN: _Facts("amount of rain", (Unit.MM, Unit.INCH, Unit.TENTH_MM, Unit.CM), (0, 2000)),
    Element.HIGH: _Facts("high", _TEMPERATURES, (-90, 60)),
    Element.LOW: _Facts("low", _TEMPERATURES, (-90, 60)),
    Element.GUST: _Facts(
        "gust", (Unit.KMH, Unit.MPH, Unit.KNOTS, Unit.MS, Unit.TENTH_MS), (0, 420)
    ),
    Element.SNOW: _Facts("snowfall", (Unit.CM, Unit.INCH, Unit.MM), (0, 300)),
}


# One element for each quantity.
WITH_OWN_UNIT = tuple({each.quantity: each for each in reversed(Element)}.values())[::-1]


class Measure(NamedTuple):
    """An element in one of its units."""

    element: Element
    unit: Unit

    @classmethod
    def as_stored(cls, element: Element) -> "Measure":
        return cls(element, element.stored_in)

    def stored(self, value: float) -> float:
        return round(self.unit.convert(value, self.element.stored_in), 6)

    def shown(self, value: float) -> float:
        # Coarser than what is stored, so that 72 °F comes back as 72.
        as_stored = self.element.stored_in
        return value if self.unit is as_stored else round(as_stored.convert(value, self.unit), 4)

    def converted(self, value: float, source: "Measure") -> float:
        """The plainest number that the `source` shows so, which makes a round trip exact."""
        exact = self.shown(source.stored(value))
        plain = (round(exact, places) for places in range(3))
        return next((each for each in plain if source.shown(self.stored(each)) == value), exact)

    def checked(self, value: float) -> float:
        """As it is stored, if it can be right."""
        (low, high), stored = self.element.limits, self.stored(value)
        if not self.element.can_be(stored):
            limits = f"{self.shown(low):.0f} and {self.shown(high):.0f} {self.unit.symbol}"
            raise InputError(f"A day's {self.element.noun} lies between {limits}.")
        return stored


FROST = Element.LOW, 0.0  # an element, and what it stays below
RAIN_IN_MM = Measure.as_stored(Element.RAIN)


class Units(Struct, frozen=True):
    """In which a station's elements are shown and typed."""

    rain: Unit = Unit.MM
    temperature: Unit = Unit.CELSIUS
    gust: Unit = Unit.KMH
    snow: Unit = Unit.CM

    def measure(self, element: Element) -> Measure:
        return Measure(element, getattr(self, element.quantity))

    def with_measure(self, measure: Measure) -> "Units":
        return replace(self, **{measure.element.quantity: measure.unit})


METRIC = Units()
AMERICAN = Units(Unit.INCH, Unit.FAHRENHEIT, Unit.MPH, Unit.INCH)
BRITISH = Units(gust=Unit.MPH)
