"""2 is the key for an away win, and also begins the score 2-1."""

import re
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from forecastdesk.text import typed

_WITHIN_MS = 2000


class ScoreWatch(QObject):
    """Takes the next key if that is a score's dash, wherever the keyboard has moved on to."""

    def __init__(self, window: QWidget, on_a_dash: Callable[[], object]) -> None:
        super().__init__(window)
        self._on_a_dash: Callable[[], object] | None = on_a_dash
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow)
        self._follow(None, QApplication.focusWidget())
        window.installEventFilter(self)
        QTimer.singleShot(_WITHIN_MS, self, self.deleteLater)

    def _follow(self, _: QWidget | None, focused: QWidget | None) -> None:
        if focused:
            focused.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_typed = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress
        text = event.text().strip(" ") if isinstance(event, QKeyEvent) and is_typed else ""
        if not (text and self._on_a_dash):
            return False
        on_a_dash, self._on_a_dash = self._on_a_dash, None
        if is_a_dash := re.fullmatch(typed.BETWEEN_GOALS, text) is not None:
            on_a_dash()
        return is_a_dash
