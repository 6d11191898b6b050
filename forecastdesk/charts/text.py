"""Users' text stays text: Qt would otherwise read markup in labels, and & in buttons."""

import html
from collections.abc import Sequence
from itertools import takewhile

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


def captions(texts: Sequence[str], length: int = 40) -> list[str]:
    """Those that begin alike show from where they differ."""

    def told_apart(text: str) -> str:
        short = shortened(text, length)
        alike = [each.split() for each in texts if shortened(each, length) == short]
        shared = takewhile(lambda words: len(set(words)) == 1, zip(*alike, strict=False))
        count = min(len(list(shared)), min(map(len, alike)) - 1) if alike[1:] else 0
        return f"…{' '.join(text.split()[count:])}" if count else text

    return [caption(told_apart(text), length) for text in texts]
