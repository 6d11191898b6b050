"""If the user wants: an icon in the tray that keeps the program running, and its notifications."""

from collections.abc import Callable, Hashable
from functools import partial

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QMenu, QSystemTrayIcon, QWidget

from forecastdesk import RESOURCES
from forecastdesk.charts.text import shortened
from forecastdesk.review.reminders import reminders
from forecastdesk.text import show
from forecastdesk.ui import style
from forecastdesk.ui.desk import Desk

_PREFERENCE = "tray"
_MOST_LINES = 4


class Tray(QSystemTrayIcon):
    def __init__(
        self, desk: Desk, window: QWidget, bring_up: Callable[[], None], leave: Callable[[], None]
    ) -> None:
        super().__init__(QIcon(str(RESOURCES / "icon.svg")), window)
        self._desk = desk
        self._told: set[Hashable] = set()
        self.setToolTip("ForecastDesk")
        menu = QMenu(window)
        menu.addAction("Open ForecastDesk", bring_up)
        menu.addAction("Quit", leave)
        self.setContextMenu(menu)
        self.activated.connect(
            lambda why: None if why == self.ActivationReason.Context else bring_up()
        )
        self.messageClicked.connect(bring_up)
        desk.minute_passed.connect(self._look)
        self._follow_the_wish()

    @property
    def can_be_on(self) -> bool:
        return self.isSystemTrayAvailable() and not self._desk.settings.simulated

    @property
    def is_on(self) -> bool:
        return bool(style.preferences().value(_PREFERENCE, False, bool)) and self.can_be_on

    def switch(self, is_wanted: bool) -> None:
        style.preferences().setValue(_PREFERENCE, is_wanted)
        self._follow_the_wish()

    def _follow_the_wish(self) -> None:
        self.setVisible(self.is_on)
        QApplication.setQuitOnLastWindowClosed(not self.is_on)

    def _look(self) -> None:
        if self._desk.has_pages and self.is_on:
            self._desk.jobs.view(self, partial(reminders, self._desk.agenda), self._tell)

    def _tell(self, found: dict[Hashable, str]) -> None:
        lines = [shortened(text, 80) for key, text in found.items() if key not in self._told]
        self._told |= found.keys()
        if len(lines) > _MOST_LINES:
            lines[_MOST_LINES - 1 :] = [f"And {show.number(len(lines) - _MOST_LINES + 1)} more."]
        if lines:
            # Some desktops read a notification as markup.
            self.showMessage("ForecastDesk", "\n".join(lines).replace("<", "‹"))
