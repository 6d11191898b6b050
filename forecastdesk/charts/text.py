"""Users' text stays text: Qt would otherwise read markup in labels, and & in buttons."""

import html

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QSizePolicy

from forecastdesk.charts import theme


def label(text: str = "", look: str = "", scale: float = 1.0, *, wrap: bool = True) -> QLabel:
    """`look` is "title", or one that the style sheet knows."""
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setProperty("look", look)
    widget.setFont(theme.font(scale, bold=look == "title"))
    if wrap:
        widget.setWordWrap(True)
        # One very long word must not widen the window.
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        widget.setSizePolicy(policy)
    return widget


def tooltip(text: str) -> str:
    return f'<p style="white-space: pre-wrap">{html.escape(text)}</p>' if text else ""


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def caption(text: str, length: int = 40) -> str:
    """For a button, a check box or a menu item."""
    return shortened(text, length).replace("&", "&&")
