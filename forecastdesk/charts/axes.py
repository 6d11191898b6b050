"""An axis whose ticks go through the one formatter."""

import html
import math
from datetime import date
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetrics

from forecastdesk.charts import theme
from forecastdesk.model.moments import day_number, from_day_number
from forecastdesk.review.figure import Axis, AxisScale
from forecastdesk.text import show

Ticks = list[tuple[float, str]]

_DAY_STEPS = (1, 2, 7, 14)
_MONTH_STEPS = (1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 6000)
_DAYS_A_MONTH = 30.4
_ABOVE, _BELOW = 6, 22  # pixels that are free beside an upright axis
_SMALLEST = 0.75


def date_ticks(low: float, high: float, most: int) -> Ticks:
    least_step = (high - low) / most
    if step := next((days for days in _DAY_STEPS if days >= least_step), None):
        days = range(math.ceil(low), math.floor(high) + 1, step)
        return [(day, show.day_of_year(from_day_number(day))) for day in days]
    step = next((m for m in _MONTH_STEPS if m * _DAYS_A_MONTH >= least_step), _MONTH_STEPS[-1])
    first, last = (12 * day.year + day.month - 1 for day in map(from_day_number, (low, high)))
    return [
        (
            day_number(date(year, month + 1, 1)),
            show.month(month, short=True) if month else str(year),
        )
        for year, month in (divmod(at, 12) for at in range(first - first % step, last + 1, step))
        if day_number(date(year, month + 1, 1)) >= low
    ]


def number_ticks(low: float, high: float, most: int, percent: bool) -> Ticks:
    least_step = (high - low) / most
    power = 10.0 ** math.floor(math.log10(least_step))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least_step)
    decimals = max(0, -math.floor(math.log10(step) + 1e-9) - 2 * percent)
    values = [at * step for at in range(math.ceil(low / step), math.floor(high / step) + 1)]
    return [
        (value, (show.percent if percent else show.number)(value, decimals)) for value in values
    ]


class TickedAxis(pg.AxisItem):  # type: ignore[misc]
    def __init__(self, side: str) -> None:
        self._axis = Axis()
        self._labels: dict[float, str] = {}
        self._look: object = None
        self._metrics = QFontMetrics(theme.font(0.9))
        super().__init__(side)
        self.enableAutoSIPrefix(False)
        self.setStyle(tickLength=0, tickTextOffset=5, hideOverlappingLabels=False)
        self.setZValue(-1000)

    def present(self, axis: Axis, limits: tuple[float, float], colours: theme.Theme) -> None:
        is_the_same, self._axis = self._axis == axis, axis
        # pyqtgraph would learn the room that the ticks need only by painting them once.
        line = self._metrics.height()
        room = line + 10 if axis.title else 8
        room += self._widest(self._ticks(*limits, 300)) if self._is_upright else line
        # Relabelling lays the whole plot out again, so it is done only for a change.
        if self._look != (axis.title, room, colours):
            self._look = axis.title, room, colours
            self.setPen(colours.outline)
            self.setTextPen(colours.muted)
            self.setTickFont(theme.font(0.9))
            self.label.setFont(theme.font(0.9))
            self.setLabel(html.escape(axis.title[:50]), color=colours.muted)
            self.showLabel(bool(axis.title))
            (self.setWidth if self._is_upright else self.setHeight)(room)
            self.resizeEvent()  # pyqtgraph places a title only then
        if not is_the_same:
            self.picture = None
            self.update()

    def resizeEvent(self, event: object = None) -> None:
        """A title that is longer than its axis takes the plot's height, and smaller type."""
        super().resizeEvent(event)
        if self._is_upright and self.label is not None:
            length, room = self.label.boundingRect().width(), self.height() + _ABOVE + _BELOW
            self.label.setScale(min(1, max(_SMALLEST, room / max(length, 1))))
            length *= self.label.scale()
            self.label.setY(max((self.height() + length) / 2, length - _ABOVE))

    def show_grid(self, is_shown: bool) -> None:
        if is_shown != bool(self.grid):
            self.setGrid(60 if is_shown else False)

    @property
    def _is_upright(self) -> bool:
        return bool(self.orientation == "left")

    def _widest(self, ticks: Ticks) -> int:
        return max((self._metrics.horizontalAdvance(text) for _, text in ticks), default=0)

    def _ticks(self, low: float, high: float, size: float) -> Ticks:
        if self._axis.ticks is not None:
            ticks = list(self._axis.ticks)
            each = self._metrics.height() if self._is_upright else self._widest(ticks) + 2
            return ticks[:: math.ceil(len(ticks) * each / max(size, 1)) or 1]
        if self._axis.scale is AxisScale.DAYS:
            return date_ticks(low, high, max(2, int(size / 62)))
        most = max(3, min(8, int(size / (20 if self._is_upright else 50))))
        if self._axis.scale is AxisScale.COUNT:
            most = max(1, min(most, int(high - low)))
        return number_ticks(low, high, most, self._axis.scale is AxisScale.PERCENT)

    def boundingRect(self) -> QRectF:
        """With a grid, pyqtgraph leaves no room for the labels at either end, and drops them."""
        return QRectF(super().boundingRect()).adjusted(-10, -10, 10, 10)

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        self._labels = dict(self._ticks(min(low, high), max(low, high), size))
        return [(1.0, list(self._labels))]

    def tickStrings(self, values: list[float], *scaling: Any) -> list[str]:
        return [self._labels[value] for value in values]
