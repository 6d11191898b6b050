"""Shows `GoalKeys` the keys after a figure on a match, wherever the keyboard has moved on to."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from forecastdesk.text.keys import BEFORE_A_DASH_SECONDS, GoalKeys
from forecastdesk.ui.widgets.fields import letter_of


class ScoreWatch(QObject):
    def __init__(self, window: QWidget, on_a_dash: Callable[[GoalKeys, str], object]) -> None:
        super().__init__(window)
        self._keys, self._on_a_dash = GoalKeys(), on_a_dash
        self._timer = QTimer(self, singleShot=True, interval=1000 * BEFORE_A_DASH_SECONDS)
        self._timer.timeout.connect(self.deleteLater)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow)
        self._follow(None, QApplication.focusWidget())

    @classmethod
    def going_on_in(cls, window: QWidget) -> "ScoreWatch | None":
        """The one that has seen the figure that is now being pressed."""
        return next((w for w in window.findChildren(cls) if w._keys.takes_a_further_figure), None)

    def note(self, figure: str, way_back: Callable[[], object], *, acts: bool) -> None:
        self._keys.note(figure, way_back, acts=acts)
        self._timer.start()

    def _follow(self, _: QWidget | None, focused: QWidget | None) -> None:
        if focused:
            focused.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_pressed = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress
        key = letter_of(event) if isinstance(event, QKeyEvent) and is_pressed else ""
        if dash := key and self._keys.goes_on_as_a_score(key):
            self._on_a_dash(self._keys, dash)
        return bool(dash)
