"""A figure's layers as pyqtgraph items."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtGui import QPainterPath
from PySide6.QtWidgets import QGraphicsPathItem

from forecastdesk.charts import pens, theme
from forecastdesk.model.arrays import Floats, Ints
from forecastdesk.review.figure import Band, Bars, Cells, Dots, Layer, Line

# Qt strokes a dashed line as one path, at a cost that soars with its corners.
_DASHED_BUCKETS = 100
_BUCKETS = 400


def thinned(y: Floats, buckets: int) -> Ints:
    """The ends, and each stretch's lowest and highest point: all that a screen can show."""
    size = len(y) // buckets
    if size < 2:
        return np.arange(len(y))
    starts = np.arange(0, len(y), size)
    stretches = np.append(y, np.full(-len(y) % size, y[-1])).reshape(-1, size)
    extremes = np.r_[starts + stretches.argmin(axis=1), starts + stretches.argmax(axis=1)]
    is_kept = np.zeros(len(y), bool)
    is_kept[extremes] = is_kept[[0, -1]] = True
    return np.flatnonzero(is_kept)


def points_of(line: Line) -> tuple[Floats, Floats]:
    kept = thinned(line.y, _DASHED_BUCKETS if line.dashed else _BUCKETS)
    return line.x[kept], line.y[kept]


def _outline(band: Band) -> QPainterPath:
    kept = thinned(band.high - band.low, _DASHED_BUCKETS * 2)
    x, low, high = band.x[kept], band.low[kept], band.high[kept]
    path: QPainterPath = pg.arrayToQPath(np.r_[x, x[::-1]], np.r_[low, high[::-1]])
    return path


def look_of(layer: Layer) -> Hashable:
    """Where this is the same, the items of one layer can take another's values."""
    if not len(layer.x):
        return None
    match layer:
        case Line():
            return Line, layer.ink, layer.bold, layer.dashed
        case Band():
            return Band, layer.ink, layer.emphasis
        case Dots():
            return Dots, layer.ink, layer.weights is None
        case _:
            return object()


def give_values(item: Any, layer: Layer) -> None:
    match layer:
        case Line():
            item.setData(*points_of(layer))
        case Band():
            item.setPath(_outline(layer))
        case Dots():
            weights = layer.weights
            size = 7 if weights is None else 5 + 11 * np.sqrt(weights / max(weights.max(), 12))
            # Each size is drawn once and kept, so there must be few.
            item.setData(layer.x, layer.y, size=np.round(2 * size) / 2)


def items_for(layer: Layer, colours: theme.Theme, pixel_ratio: float = 1.0) -> list[Any]:
    if not len(layer.x):
        return []
    match layer:
        case Line():
            # A pen that ignores the data's scale counts in the screen's own pixels.
            stroke = pens.pen(layer, colours)
            stroke.setCosmetic(True)
            stroke.setWidthF(stroke.widthF() * pixel_ratio)
            item = pg.PlotCurveItem(pen=stroke, antialias=True)
            item.setSegmentedLineMode("off" if layer.dashed else "on")
            item.setZValue(1 + layer.bold)
        case Band():
            item = QGraphicsPathItem()
            item.setPen(pg.mkPen(None))
            item.setBrush(colours.colour(layer.ink, pens.BAND_OPACITY * layer.emphasis))
        case Dots():
            fill = colours.colour(layer.ink, 1.0 if layer.weights is None else 0.6)
            item = pg.ScatterPlotItem(pen=None, brush=fill, antialias=True)
            item.setZValue(3)
        case Bars():
            fill = colours.colour(layer.ink, 0.85)
            item = pg.BarGraphItem(
                x=layer.x, height=layer.y, width=layer.width, pen=pg.mkPen(None), brush=fill
            )
        case Cells():
            return _cells(layer, colours)
    give_values(item, layer)
    return [item]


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
