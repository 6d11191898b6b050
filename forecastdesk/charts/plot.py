"""Draws a figure, and lets its values be read by mouse or arrow keys."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QCoreApplication, QEvent, QPoint, QPointF, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QWheelEvent
from PySide6.QtWidgets import QFrame, QGraphicsScene

from forecastdesk.charts import items, text, theme
from forecastdesk.charts.axes import TickedAxis
from forecastdesk.model.arrays import Floats
from forecastdesk.review.figure import Axis, Cells, Figure, Layer

_REACH_PIXELS = 28
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_PageUp: -30, Qt.Key.Key_PageDown: 30}


def _limits(axis: Axis, values: list[Floats]) -> tuple[float, float]:
    if axis.limits:
        return axis.limits
    every = np.concatenate([np.zeros(0), *values])
    low, high = (float(every.min()), float(every.max())) if len(every) else (0.0, 1.0)
    return (low, high) if high - low > 1e-9 else (low - 0.5, high + 0.5)


class Plot(pg.PlotWidget):  # type: ignore[misc]
    chosen = Signal(object)  # the ids of the questions behind a point

    def __init__(self) -> None:
        self.figure = Figure("", "")
        self._spot: int | None = None
        self._look: object = None
        self._drawn: list[list[Any]] = []  # for each layer
        self._axes = {side: TickedAxis(side) for side in ("bottom", "left")}
        super().__init__(axisItems=self._axes, enableMenu=False)
        # Qt's index keeps pointers to removed items whose bounds, like a curve's, follow the zoom.
        self.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setMouseEnabled(x=False, y=False)
        self.hideButtons()
        self.disableAutoRange()
        self.getPlotItem().setContentsMargins(0, 6, 16, 0)
        self.readout = text.label(scale=0.9, wrap=False)
        self.readout.setParent(self)
        self.readout.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.readout.hide()
        self._marker = QFrame(self)
        self._marker.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._marker.hide()

    def present(self, figure: Figure, colours: theme.Theme) -> None:
        self.figure, self._colours = figure, colours
        self._point_at(None)

        self.setAccessibleName(figure.title)
        self.setAccessibleDescription(figure.sentence)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if figure.spots else Qt.FocusPolicy.NoFocus)
        view = self.getViewBox()
        self._draw_layers(figure.layers, colours)

        extents = [items.extent(layer) for layer in figure.layers]
        is_grid = any(isinstance(layer, Cells) for layer in figure.layers)
        across = _limits(figure.x, [x for x, _ in extents])
        upwards = _limits(figure.y, [y for _, y in extents])
        for side, axis, limits in (("bottom", figure.x, across), ("left", figure.y, upwards)):
            self._axes[side].present(axis, limits, colours)
            self._axes[side].setOpacity(bool(figure.layers))
        self._axes["left"].show_grid(not is_grid)
        view.invertY(figure.y.downwards)
        view.setRange(xRange=across, yRange=upwards, padding=0.005 if is_grid else 0.05)
        # Left to themselves, these would each ask for a paint of their own.
        view.prepareForPaint()
        QCoreApplication.sendPostedEvents(self.scene(), QEvent.Type.MetaCall)

    def _draw_layers(self, layers: Sequence[Layer], colours: theme.Theme) -> None:
        """After an entry the same layers have other values, and their items stay."""
        look = colours, self.devicePixelRatioF(), list(map(items.look_of, layers))
        if look == self._look:
            for layer, drawn in zip(layers, self._drawn, strict=True):
                for item in drawn:
                    items.give_values(item, layer)
            return
        self._look, view = look, self.getViewBox()
        self.setBackground(colours.card)
        view.clear()
        self._drawn = [items.items_for(each, colours, self.devicePixelRatioF()) for each in layers]
        for item in chain.from_iterable(self._drawn):
            view.addItem(item, ignoreBounds=True)

    def sizeHint(self) -> QSize:
        return QSize(160, self.minimumHeight())

    def place_of(self, spot: int) -> QPoint:
        spots, view = self.figure.spots, self.getViewBox()
        assert spots is not None
        y = np.mean(view.viewRange()[1]) if spots.y is None else spots.y[spot]
        place: QPoint = self.mapFromScene(view.mapViewToScene(QPointF(spots.x[spot], y)))
        return place

    def _nearest(self, position: QPoint) -> int | None:
        spots, view = self.figure.spots, self.getViewBox()
        scene = self.mapToScene(position)
        if spots is None or not len(spots.x) or not view.sceneBoundingRect().contains(scene):
            return None
        point, (per_x, per_y) = view.mapSceneToView(scene), view.viewPixelSize()
        across = (spots.x - point.x()) / per_x
        if spots.y is None:
            return int(np.abs(across).argmin())
        pixels = np.hypot(across, (spots.y - point.y()) / per_y)
        is_grid = isinstance(self.figure.layers[0], Cells)
        return int(pixels.argmin()) if is_grid or pixels.min() <= _REACH_PIXELS else None

    def _point_at(self, spot: int | None) -> None:
        self._spot, spots = spot, self.figure.spots
        for widget in (self.readout, self._marker):
            widget.setVisible(spot is not None)
        leads_on = spot is not None and spots is not None and spots.ids is not None
        self.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if leads_on else Qt.CursorShape.ArrowCursor
        )
        if spot is None or spots is None:
            return
        colours, place = self._colours, self.place_of(spot)
        if spots.y is None:
            area = self.mapFromScene(self.getViewBox().sceneBoundingRect()).boundingRect()
            self._marker.setStyleSheet(f"background: {colours.neutral}")
            self._marker.setGeometry(place.x(), area.top(), 1, area.height())
        else:
            self._marker.setStyleSheet(f"border: 2px solid {colours.text}; border-radius: 9px")
            self._marker.setGeometry(place.x() - 9, place.y() - 9, 18, 18)
        self.readout.setStyleSheet(
            f"background: {colours.window}; color: {colours.text}; padding: 4px;"
            f"border: 1px solid {colours.outline}; border-radius: 4px"
        )
        self.readout.setText(spots.text(spot))
        self.readout.adjustSize()
        size = self.readout.size()
        x = place.x() + 14 if place.x() < self.width() / 2 else place.x() - 14 - size.width()
        y = min(place.y() - size.height() // 2, self.height() - size.height())
        self.readout.move(max(0, min(x, self.width() - size.width())), max(0, y))
        self.readout.raise_()

    def _choose(self) -> None:
        spots = self.figure.spots
        if self._spot is not None and spots and spots.ids and (ids := spots.ids(self._spot)):
            self.chosen.emit(ids)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(self._nearest(event.position().toPoint()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._choose()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # the page scrolls; the plot does not zoom

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        by_key = event.reason() in (
            Qt.FocusReason.TabFocusReason,
            Qt.FocusReason.BacktabFocusReason,
        )
        if by_key and self.figure.spots and len(self.figure.spots.x):
            self._point_at(len(self.figure.spots.x) - 1)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._point_at(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        spots, key = self.figure.spots, Qt.Key(event.key())
        if spots and len(spots.x) and key in _STEPS:
            self._point_at(int(np.clip((self._spot or 0) + _STEPS[key], 0, len(spots.x) - 1)))
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._choose()
        else:
            event.ignore()
