"""A page refreshes when what it shows has changed or, if hidden, when it is next shown."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout, QWidget

from forecastdesk.model.changes import Changes
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.widgets.fields import Field


class Page(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self._stale = True
        desk.changed.connect(self.take_note)
        desk.series_chosen.connect(self.follow_series)
        desk.rivals_chosen.connect(self.outdate)

    def lay_out(self, layout: QLayout) -> None:
        layout.setContentsMargins(18, 12, 18, 4)
        self.setLayout(layout)

    def take_note(self, changes: Changes) -> None:
        """Most pages show the series in hand, and nothing else."""
        if not self.desk.has_pages or changes.affects(self.desk.series.id):
            self.outdate()

    def follow_series(self) -> None:
        self.outdate()

    def outdate(self) -> None:
        self._stale = not (self.isVisible() and self.desk.has_pages)
        if not self._stale:
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self.outdate()

    def restore_unfinished(self) -> None:
        for field in self.findChildren(Field) if self.desk.unfinished else ():
            if text := self.desk.unfinished.pop(field.key, ""):
                field.take_left_over(text)

    def refresh(self) -> None:
        raise NotImplementedError

    def arrive(self, subject: object) -> None:
        """The user has come to this page, perhaps to see something in particular."""
        self.setFocus()
