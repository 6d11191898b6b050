"""A figure's layers as pyqtgraph items."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QPen
from PySide6.QtWidgets import QGraphicsPathItem

from forecastdesk.charts import theme
from forecastdesk.model.arrays import Floats, Ints
from forecastdesk.review.figure import Band, Bars, Cells, Dots, Layer, Line

BAND_OPACITY = 0.16
# Qt strokes a dashed line as one path, at a cost that soars with its corners.
_DASHED_BUCKETS = 100
_BUCKETS = 400


def thinned(y: Floats, buckets: int) -> Ints:
    """The ends, and each stretch's lowest and highest point: all that a screen can show."""
    size = len(y) // buckets
    if size < 2:
        return np.arange(len(y))
    starts = np.arange(0, len(y), size)
    stretches = np.pad(y, (0, -len(y) % size), "edge").reshape(-1, size)
    extremes = np.r_[starts + stretches.argmin(axis=1), starts + stretches.argmax(axis=1)]
    return np.unique(np.r_[0, extremes, len(y) - 1])


def pen(line: Line, colours: theme.Theme) -> QPen:
    stroke = QPen(colours.colour(line.ink), 2.2 if line.bold else 1.3)
    stroke.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    if line.dashed:
        stroke.setDashPattern([4, 3.5])
        stroke.setCapStyle(Qt.PenCapStyle.FlatCap)
    else:
        stroke.setCapStyle(Qt.PenCapStyle.RoundCap)
    return stroke


def points_of(line: Line) -> tuple[Floats, Floats]:
    kept = thinned(line.y, _DASHED_BUCKETS if line.dashed else _BUCKETS)
    return line.x[kept], line.y[kept]


def items_for(layer: Layer, colours: theme.Theme, pixel_ratio: float = 1.0) -> list[Any]:
    if not len(layer.x):
        return []
    match layer:
        case Line():
            # A pen that ignores the data's scale counts in the screen's own pixels.
            stroke = pen(layer, colours)
            stroke.setCosmetic(True)
            stroke.setWidthF(stroke.widthF() * pixel_ratio)
            curve = pg.PlotCurveItem(*points_of(layer), pen=stroke, antialias=True)
            curve.setSegmentedLineMode("off" if layer.dashed else "on")
            curve.setZValue(1 + layer.bold)
            return [curve]
        case Band():
            kept = thinned(layer.high - layer.low, _DASHED_BUCKETS * 2)
            x, low, high = layer.x[kept], layer.low[kept], layer.high[kept]
            area = QGraphicsPathItem(pg.arrayToQPath(np.r_[x, x[::-1]], np.r_[low, high[::-1]]))
            area.setPen(pg.mkPen(None))
            area.setBrush(colours.colour(layer.ink, BAND_OPACITY * layer.emphasis))
            return [area]
        case Dots():
            weights = layer.weights
            size = 7 if weights is None else 5 + 11 * np.sqrt(weights / max(weights.max(), 12))
            fill = colours.colour(layer.ink, 1.0 if weights is None else 0.6)
            dots = pg.ScatterPlotItem(
                layer.x, layer.y, size=size, pen=None, brush=fill, antialias=True
            )
            dots.setZValue(3)
            return [dots]
        case Bars():
            fill = colours.colour(layer.ink, 0.85)
            return [
                pg.BarGraphItem(
                    x=layer.x, height=layer.y, width=layer.width, pen=pg.mkPen(None), brush=fill
                )
            ]
        case Cells():
            return _cells(layer, colours)


def _cells(layer: Cells, colours: theme.Theme) -> list[Any]:
    fills = [colours.colour(layer.ink, strength) for strength in layer.strength.tolist()]
    side = 0.96 if layer.texts else 0.86
    items = [
        pg.BarGraphItem(
            x=layer.x, y=layer.y, width=side, height=side, pen=pg.mkPen(None), brushes=fills
        )
    ]
    for x, y, text in zip(layer.x, layer.y, layer.texts, strict=False):
        words = pg.TextItem(text, colours.text, anchor=(0.5, 0.5))
        words.setFont(theme.font(0.9))
        words.setPos(x, y)
        items.append(words)
    return items


def extent(layer: Layer) -> tuple[Floats, Floats]:
    """The x and y values that must be in view."""
    match layer:
        case Band():
            return layer.x, np.r_[layer.low, layer.high]
        case Bars():
            return np.r_[layer.x - layer.width / 2, layer.x + layer.width / 2], np.r_[0, layer.y]
        case _:
            return layer.x, layer.y
