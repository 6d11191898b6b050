"""The key to a figure, wrapped to the width that there is."""

from collections.abc import Iterator

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from forecastdesk.charts import pens, text, theme
from forecastdesk.review.figure import Band, Cells, Dots, Figure, Layer, Line

_SWATCH, _GAP = 20, 12


def _placed(figure: Figure, width: int) -> Iterator[tuple[Layer, str, QRectF]]:
    metrics = QFontMetrics(theme.font(0.9))
    x, y, height = 0, 0, metrics.height() + 2
    for label, layer in {layer.label: layer for layer in figure.layers if layer.label}.items():
        words = text.shortened(label, 34)
        needed = _SWATCH + metrics.horizontalAdvance(words) + 2
        if x and x + needed > width:
            x, y = 0, y + height
        yield layer, words, QRectF(x, y, needed, height)
        x += needed + _GAP


def height_for(figure: Figure, width: int) -> int:
    return int(max((box.bottom() for *_, box in _placed(figure, width)), default=0))


def paint(painter: QPainter, figure: Figure, width: int, colours: theme.Theme) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setFont(theme.font(0.9))
    for layer, words, box in _placed(figure, width):
        middle = QPointF(box.left() + 8, box.center().y())
        opacity = 1.5 * pens.BAND_OPACITY * layer.emphasis if isinstance(layer, Band) else 0.85
        if isinstance(layer, Cells):
            opacity = float(layer.strength.max(initial=0.2))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colours.colour(layer.ink, opacity))
        if isinstance(layer, Line):
            painter.setPen(pens.pen(layer, colours))
            painter.drawLine(middle - QPointF(7, 0), middle + QPointF(7, 0))
        elif isinstance(layer, Dots):
            painter.drawEllipse(middle, 4.5, 4.5)
        else:
            painter.drawRect(QRectF(middle.x() - 5, middle.y() - 5, 10, 10))
        painter.setPen(QColor(colours.muted))
        painter.drawText(box.adjusted(_SWATCH, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, words)


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._figure = Figure("", "")
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Minimum)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def present(self, figure: Figure) -> None:
        before, self._figure = self.heightForWidth(self.width()), figure
        if self.heightForWidth(self.width()) != before:
            self.updateGeometry()
        self.update()

    def heightForWidth(self, width: int) -> int:
        return height_for(self._figure, width)

    def sizeHint(self) -> QSize:
        return QSize(0, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint(painter, self._figure, self.width(), theme.current())
