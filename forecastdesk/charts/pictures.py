"""Figures and tables as pictures, in the light theme, to be saved, copied or printed."""

import re
from collections.abc import Sequence

from pyqtgraph import PlotCurveItem, arrayToQPath
from PySide6.QtCore import QBuffer, QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QGuiApplication,
    QImage,
    QPainter,
    QTransform,
)
from PySide6.QtSvg import QSvgGenerator

from forecastdesk.charts import items, legend, pens, text, theme
from forecastdesk.charts.plot import Plot
from forecastdesk.charts.theme import LIGHT
from forecastdesk.review.figure import Figure, Line

SIZE = QSize(860, 480)
_MARGIN = 18
_SHARPNESS = 2


def _write(painter: QPainter, box: QRect, words: str, font: QFont, colour: str) -> int:
    """Wrapped text at the top of the box. Returns its height."""
    painter.setFont(font)
    painter.setPen(QColor(colour))
    flags = Qt.TextFlag.TextWordWrap.value
    painter.drawText(box, flags, words)
    return QFontMetrics(font).boundingRect(box, flags, words).height() + 4 if words else 0


def _paint(painter: QPainter, figure: Figure, size: QSize) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    box = QRect(0, 0, size.width(), size.height())
    painter.fillRect(box, QColor(LIGHT.card))
    box.adjust(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
    box.setTop(
        box.top() + _write(painter, box, figure.title, theme.font(1.3, bold=True), LIGHT.text)
    )
    words = f"{figure.sentence} {figure.footnote}".strip()
    box.setTop(box.top() + _write(painter, box, words, theme.font(), LIGHT.muted))
    box.setBottom(box.bottom() - legend.height_for(figure, box.width()))

    box.adjust(0, 0, 0, -6)
    plot = Plot()
    plot.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    plot.resize(box.size())
    plot.present(figure, LIGHT)
    plot.show()
    plot.getPlotItem().layout.activate()
    # pyqtgraph's own SVGExporter raises (pyqtgraph #3495); export mode keeps dots as vectors.
    for item in plot.scene().items():
        if isinstance(item, PlotCurveItem):
            item.hide()
        if hasattr(item, "setExportMode"):
            item.setExportMode(True, {"antialias": True})
    plot.scene().prepareForPaint()
    plot.scene().render(painter, QRectF(box), plot.sceneRect())
    # On screen, lines keep their width by a trick that many SVG viewers lack; here they are plain.
    to_page = plot.getViewBox().childGroup.sceneTransform() * QTransform.fromTranslate(
        box.x(), box.y()
    )
    for line in sorted(
        (layer for layer in figure.layers if isinstance(layer, Line)), key=lambda line: line.bold
    ):
        painter.strokePath(to_page.map(arrayToQPath(*items.points_of(line))), pens.pen(line, LIGHT))
    plot.close()
    plot.deleteLater()

    painter.translate(box.left(), box.bottom() + 6)
    legend.paint(painter, figure, box.width(), LIGHT)


def _canvas(size: QSize) -> QImage:
    image = QImage(size * _SHARPNESS, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(_SHARPNESS)
    image.fill(QColor(LIGHT.card))
    return image


def image(figure: Figure, size: QSize = SIZE) -> QImage:
    canvas = _canvas(size)
    with QPainter(canvas) as painter:
        _paint(painter, figure, size)
    return canvas


def png(picture: QImage) -> bytes:
    buffer = QBuffer()
    picture.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def svg(figure: Figure, size: QSize = SIZE) -> bytes:
    buffer, generator = QBuffer(), QSvgGenerator()
    generator.setOutputDevice(buffer)
    generator.setSize(size)
    generator.setViewBox(QRect(0, 0, size.width(), size.height()))
    generator.setResolution(round(QGuiApplication.primaryScreen().logicalDotsPerInch()))
    with QPainter(generator) as painter:
        _paint(painter, figure, size)
    return re.sub(rb'(font-family="[^"]*)"', rb'\1, sans-serif"', bytes(buffer.data().data()))


def table_image(title: str, subtitle: str, rows: Sequence[Sequence[str]], names_in: int) -> QImage:
    """The first row is the header. The column `names_in` is set flush left."""
    rows = [[text.shortened(cell, 40) for cell in row] for row in rows]
    metrics = QFontMetrics(theme.font())
    widths = [
        max(map(metrics.horizontalAdvance, column)) + 20 for column in zip(*rows, strict=True)
    ]
    line, top = metrics.height() + 10, _MARGIN + 4 * metrics.height()
    canvas = _canvas(QSize(sum(widths) + 2 * _MARGIN, top + line * len(rows) + _MARGIN))
    with QPainter(canvas) as painter:
        box = QRect(_MARGIN, _MARGIN, sum(widths), top)
        used = _write(
            painter, box, text.shortened(title, 50), theme.font(1.4, bold=True), LIGHT.text
        )
        _write(painter, box.translated(0, used), subtitle, theme.font(), LIGHT.muted)
        for at, row in enumerate(rows):
            x, y = _MARGIN, top + at * line
            painter.fillRect(x, y + line - 1, sum(widths), 1, QColor(LIGHT.border))
            painter.setPen(QColor(LIGHT.text if at else LIGHT.muted))
            for column, (cell, width) in enumerate(zip(row, widths, strict=True)):
                side = (
                    Qt.AlignmentFlag.AlignLeft
                    if column == names_in
                    else Qt.AlignmentFlag.AlignRight
                )
                painter.drawText(
                    QRect(x + 8, y, width - 16, line), side | Qt.AlignmentFlag.AlignVCenter, cell
                )
                x += width
    return canvas
