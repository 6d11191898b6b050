"""A page refreshes when the journal changes, or, if hidden, when it is next shown."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout, QWidget

from forecastdesk.ui.desk import Desk


class Page(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self._stale = True
        desk.changed.connect(self.outdate)
        desk.series_chosen.connect(self.outdate)

    def lay_out(self, layout: QLayout) -> None:
        layout.setContentsMargins(18, 12, 18, 4)
        self.setLayout(layout)

    def outdate(self) -> None:
        self._stale = not (self.isVisible() and self.desk.has_pages)
        if not self._stale:
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self.outdate()

    def refresh(self) -> None:
        raise NotImplementedError

    def arrive(self, subject: object) -> None:
        """The user has come to this page, perhaps to see something in particular."""
        self.setFocus()
