"""The small drawings beside pages and series. Their grey suits both themes."""

from functools import cache

from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon, QImage, QPixmap
from PySide6.QtWidgets import QLabel

from forecastdesk import RESOURCES
from forecastdesk.charts import theme
from forecastdesk.model.series import Series


@cache
def named(name: str, *, when_selected: str = theme.LIGHT.neutral) -> QIcon:
    drawing, icon = (RESOURCES / f"icons/{name}.svg").read_bytes(), QIcon()
    for mode, colour in (
        (QIcon.Mode.Normal, theme.LIGHT.neutral),
        (QIcon.Mode.Selected, when_selected),
    ):
        picture = QImage.fromData(drawing.replace(b"currentColor", colour.encode()))
        icon.addPixmap(QPixmap.fromImage(picture), mode)
    return icon


def of(series: Series) -> QIcon:
    if series.tie:
        return named(series.tie.element.value)
    if series.is_daily:
        return named("number" if series.asks_for_numbers else "habit")
    return named("match" if series.schedule.has_sides else "prediction")


def label_for(series: Series) -> QLabel:
    widget = QLabel()
    size = QSize(1, 1) * (widget.fontMetrics().height() + 3)
    widget.setPixmap(of(series).pixmap(size))
    widget.setFixedSize(size)
    return widget
