"""Follows the keys after a figure on a match, wherever the keyboard has moved on to."""

import re
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from forecastdesk.text import typed
from forecastdesk.text.keys import GoalKeys
from forecastdesk.ui.widgets.fields import letter_of

_WITHIN_MS = 2000


class ScoreWatch(QObject):
    """It takes a dash that follows at once. Any other key ends it, but for a further figure."""

    def __init__(self, window: QWidget, on_a_dash: Callable[[GoalKeys], object]) -> None:
        super().__init__(window)
        self._keys, self._on_a_dash = GoalKeys(), on_a_dash
        self._awaits_a_dash, self._awaits_its_figure = False, True
        self._timer = QTimer(self, singleShot=True, interval=_WITHIN_MS)
        self._timer.timeout.connect(self.deleteLater)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow)
        self._follow(None, QApplication.focusWidget())

    @classmethod
    def going_on_in(cls, window: QWidget) -> "ScoreWatch | None":
        """The one that has seen the figure that is now being pressed."""
        return next((each for each in window.findChildren(cls) if each._awaits_its_figure), None)

    def note(self, figure: str, way_back: Callable[[], object], *, acts: bool) -> None:
        self._keys.note(figure, way_back, acts=acts)
        self._awaits_a_dash, self._awaits_its_figure = True, False
        self._timer.start()

    def _follow(self, _: QWidget | None, focused: QWidget | None) -> None:
        if focused:
            focused.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        if not (letter := letter_of(event).strip(" ")):
            return False
        was_waiting, self._awaits_a_dash = self._awaits_a_dash, False
        self._awaits_its_figure = was_waiting and letter.isdecimal()
        if was_waiting and re.fullmatch(typed.BETWEEN_GOALS, letter):
            self._on_a_dash(self._keys)
            return True
        return False
