"""Fields for a day and for a time of day. Qt's own garble what is typed with separators."""

from collections.abc import Callable
from datetime import date, time
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QDate, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QTextCharFormat
from PySide6.QtWidgets import QCalendarWidget, QLineEdit, QMenu, QWidgetAction

from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import DAY, FIRST_DAY, LAST_DAY, Outlook
from forecastdesk.text import days, show, typed_times
from forecastdesk.ui.widgets import icons
from forecastdesk.ui.widgets.controls import restyle

T = TypeVar("T")


class WhenEdit(QLineEdit, Generic[T]):
    """While its text cannot be read, it holds the value before. A form has it `check` that."""

    changed = Signal()

    def __init__(self, name: str, value: T, characters: int) -> None:
        super().__init__(maxLength=40)
        self.setAccessibleName(name)
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * characters) + 22)
        self._value = self._before = value
        self.setText(self.written(value))
        self.textChanged.connect(self._understand)
        self.editingFinished.connect(self._tidy)

    def read(self, text: str) -> T:
        raise NotImplementedError

    def written(self, value: T) -> str:
        raise NotImplementedError

    def check(self) -> None:
        self.read(self.text())

    @property
    def is_readable(self) -> bool:
        try:
            self.check()
        except InputError:
            return False
        return True

    def show_value(self, value: T) -> None:
        self._before = value
        self.setText(self.written(value))

    def _understand(self) -> None:
        restyle(self, "")
        if (value := self.read(self.text()) if self.is_readable else self._before) != self._value:
            self._value = value
            self.changed.emit()

    def _tidy(self) -> None:
        if self.is_readable:
            self.show_value(self._value)
        else:
            restyle(self, "error")


class DayEdit(WhenEdit[date]):
    def __init__(self, name: str, day: date, today: Callable[[], date], outlook: Outlook) -> None:
        """`today` is asked as it reads, since a field may stay open past midnight."""
        self._today, self._outlook = today, outlook
        super().__init__(name, day, 14)
        self.is_chosen = False  # by the user
        self.textEdited.connect(lambda: setattr(self, "is_chosen", True))
        calendar = self.addAction(icons.named("week"), QLineEdit.ActionPosition.TrailingPosition)
        calendar.setToolTip("Choose from a calendar")
        calendar.triggered.connect(self._offer_calendar)

    def read(self, text: str) -> date:
        return days.read(text, self._before, self._today(), self._outlook)

    def written(self, value: date) -> str:
        return show.day_in_figures(value)

    @property
    def day(self) -> date:
        return self._value

    def choose(self, day: date) -> None:
        self.is_chosen = True
        self.show_value(min(max(day, FIRST_DAY), LAST_DAY))
        self.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps: dict[int, int] = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}
        if step := steps.get(event.key()):
            self.choose(days.starting_from(self.day, self._today()) + step * DAY)
        else:
            super().keyPressEvent(event)

    def _offer_calendar(self) -> None:
        menu, calendar = QMenu(self), QCalendarWidget()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        calendar.setVerticalHeaderFormat(QCalendarWidget.VerticalHeaderFormat.NoVerticalHeader)
        calendar.setMinimumSize(QSize(19, 14) * self.fontMetrics().height())
        for weekend in (Qt.DayOfWeek.Saturday, Qt.DayOfWeek.Sunday):
            calendar.setWeekdayTextFormat(weekend, QTextCharFormat())  # red is for errors
        start = days.starting_from(self.day, self._today())
        calendar.setSelectedDate(QDate(start.year, start.month, start.day))

        def take(chosen: Any) -> None:
            self.choose(chosen.toPython())
            menu.close()

        calendar.clicked.connect(take)
        calendar.activated.connect(take)
        holder = QWidgetAction(menu)
        holder.setDefaultWidget(calendar)
        menu.addAction(holder)
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))
        calendar.setFocus()


class TimeEdit(WhenEdit[time]):
    def __init__(self, name: str, value: time) -> None:
        super().__init__(name, value, 7)

    def read(self, text: str) -> time:
        return typed_times.wall_time(text)

    def written(self, value: time) -> str:
        return f"{value:%H:%M}"

    @property
    def clock(self) -> time:
        return self._value


class EndEdit(TimeEdit):
    def read(self, text: str) -> time:
        return typed_times.end_time(text)


class MomentEdit(TimeEdit):
    """Seconds that are typed stay, since they can make a tip late."""

    def read(self, text: str) -> time:
        return typed_times.exact_time(text)

    def written(self, value: time) -> str:
        return value.isoformat("seconds" if value.second else "minutes")
