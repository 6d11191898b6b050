"""Rows and columns, and the order in which Tab walks through them."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QDialogButtonBox,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

L = TypeVar("L", bound=QBoxLayout)

# A widget, a layout, either with its stretch, or None for empty space that stretches.
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


def fill(layout: L, parts: Iterable[Part]) -> L:
    for part in parts:
        item, stretch = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item, stretch)
        else:
            layout.addWidget(item, stretch)
    return layout


def _bare(layout: L, spacing: int) -> L:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    return layout


def row(*parts: Part, spacing: int = 8) -> QHBoxLayout:
    return fill(_bare(QHBoxLayout(), spacing), parts)


def column(*parts: Part, spacing: int = 10) -> QVBoxLayout:
    return fill(_bare(QVBoxLayout(), spacing), parts)


def box(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def scrolled(layout: QLayout) -> QScrollArea:
    area, content = QScrollArea(widgetResizable=True), box(layout)
    content.setObjectName("scrolled")
    area.setWidget(content)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area


def _members(layout: QLayout) -> list[QWidget | QLayout]:
    """A layout's widgets and layouts, in order.

    Not through `itemAt`: PySide keeps its wrappers after Qt has freed the items behind them.
    """
    owner = layout.parentWidget()
    candidates = [*(owner.children() if owner else ()), *layout.children()]
    places = {
        layout.indexOf(child): child for child in candidates if isinstance(child, QWidget | QLayout)
    }
    return [places[at] for at in sorted(places) if at >= 0]


def clear(layout: QLayout) -> None:
    for member in _members(layout):
        if isinstance(member, QWidget):
            layout.removeWidget(member)
            member.hide()
            member.deleteLater()


def tab_in_layout_order(widget: QWidget) -> None:
    """Qt tabs through widgets in the order they were added, which is not always how they stand."""
    for earlier, later in pairwise(_tab_stops(widget)):
        QWidget.setTabOrder(earlier, later)


def _tab_stops(part: QWidget | QLayout | None) -> Iterator[QWidget]:
    if isinstance(part, QLayout):
        for member in _members(part):
            yield from _tab_stops(member)
    elif isinstance(part, QDialogButtonBox):
        yield from part.buttons()
    elif part is not None and part.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield part
    elif part is not None:
        yield from _tab_stops(part.layout())
