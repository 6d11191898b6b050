"""Running totals with one point a day."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from forecastdesk.model.arrays import Floats, Ints
from forecastdesk.model.moments import from_day_number
from forecastdesk.review.figure import Axis, AxisScale, Ink, Line, Spots
from forecastdesk.review.record import Record
from forecastdesk.text import show

DAYS = Axis(scale=AxisScale.DAYS)


@dataclass(frozen=True)
class Running:
    record: Record
    as_average: bool = False

    @cached_property
    def _day_ends(self) -> Ints:
        return np.flatnonzero(np.diff(self.record.days, append=self.record.days[-1:] + 1))

    @cached_property
    def x(self) -> Floats:
        """Totals start from nothing, on the day before the first."""
        days = self.record.days[self._day_ends].astype(float)
        return days if self.as_average else np.r_[days[:1] - 1, days]

    def scaled(self, totals: Floats) -> Floats:
        """From a running total per question to the value per day."""
        at_day_end = totals[self._day_ends]
        return at_day_end / (self._day_ends + 1) if self.as_average else np.r_[0.0, at_day_end]

    def of(self, values: Floats) -> Floats:
        return self.scaled(np.cumsum(values))

    def line(
        self, values: Floats, ink: Ink, label: str = "", *, dashed: bool = False, bold: bool = False
    ) -> Line:
        return Line(self.x, self.of(values), ink, label, dashed, bold)

    def spots(self, lines: list[Line], formatted: Callable[[float], str]) -> Spots:
        days = self.record.days[self._day_ends].astype(float)

        def text(at: int) -> str:
            started = [line for line in lines if line.label and line.x[0] <= days[at]]
            values = [
                f"{line.label}: {formatted(line.y[np.searchsorted(line.x, days[at], 'right') - 1])}"
                for line in started
            ]
            return "\n".join([show.day(from_day_number(days[at])), *values])

        return Spots(
            days, None, text, lambda at: self.record.ids[self.record.days == days[at]].tolist()
        )


def one_decimal(value: float) -> str:
    return show.number(value, 1)
