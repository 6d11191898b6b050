"""Fields for a day and for a time of day."""

import re
from datetime import date, time
from typing import Any

from PySide6.QtCore import QDate, QEvent, QObject, QTime
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QDateEdit, QTimeEdit

from forecastdesk.model.moments import FIRST_DAY, LAST_DAY
from forecastdesk.text.due_dates import day_by_parts


def _as_qdate(day: date) -> QDate:
    return QDate(day.year, day.month, day.day)


class DayEdit(QDateEdit):
    def __init__(self, name: str, day: date) -> None:
        super().__init__()
        self.setCalendarPopup(True)
        self.setAccessibleName(name)
        self.setDisplayFormat(self.displayFormat().replace("yyyy", "yy").replace("yy", "yyyy"))
        self.setDateRange(_as_qdate(FIRST_DAY), _as_qdate(LAST_DAY))
        self.set_day(day)
        self._keys = ""  # typed in a row, from its first part on
        self.lineEdit().installEventFilter(self)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Qt skips a part for each separator, and refuses the 31st while it shows February."""
        key, editor = event.text(), self.lineEdit()
        if not re.fullmatch(r"[\d/.-]", key):
            self._keys = ""
        elif editor.selectedText() == editor.text() and not self._keys:
            self.setSelectedSection(self.sectionAt(0))
            self._keys = key
        elif self._keys or self.currentSectionIndex() == 0:
            self._keys += key
        if not re.search(r"\D", self._keys):
            super().keyPressEvent(event)
        order = "".join(dict.fromkeys(re.findall("[dMy]", self.displayFormat())))
        if day := day_by_parts(self._keys, order, self.day.year):
            self.set_day(day)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._keys = ""
        super().focusInEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonPress:
            self._keys = ""
        return super().eventFilter(watched, event)

    def set_day(self, day: date) -> None:
        self.setDate(_as_qdate(day))

    @property
    def day(self) -> date:
        chosen: Any = self.date().toPython()
        return date(chosen.year, chosen.month, chosen.day)


class TimeEdit(QTimeEdit):
    def __init__(self, name: str, value: time) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.set_clock(value)

    def set_clock(self, value: time) -> None:
        self.setTime(QTime(value.hour, value.minute))

    @property
    def clock(self) -> time:
        return time(self.time().hour(), self.time().minute())
