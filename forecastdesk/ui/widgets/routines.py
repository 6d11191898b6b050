"""The choice of when in the day someone logs, from which a station's hours follow."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QRadioButton, QWidget

from forecastdesk.model.hours import USUALLY_LOGGED_BY, USUALLY_READ_AT, Hours
from forecastdesk.ui.widgets.layout import column, row
from forecastdesk.ui.widgets.when import TimeEdit


class RoutineChoice(QWidget):
    changed = Signal()

    def __init__(self, *, at_the_gauge: bool = False) -> None:
        super().__init__()
        self.morning, self.gauge = (
            TimeEdit("Logged by", USUALLY_LOGGED_BY),
            TimeEdit("Gauge read at", USUALLY_READ_AT),
        )
        texts = ("in the morning, by", "when I read my gauge, at", "in the evening, for tomorrow")
        self.routines = first, second, third = [QRadioButton(text) for text in texts]
        (second if at_the_gauge else first).setChecked(True)
        for field, routine in ((self.morning, first), (self.gauge, second)):
            field.textEdited.connect(routine.click)
        self.setLayout(
            column(row(first, self.morning, None), row(second, self.gauge, None), third, spacing=4)
        )
        for signal in (
            first.toggled,
            second.toggled,
            self.morning.changed,
            self.gauge.changed,
        ):
            signal.connect(self.changed)

    @property
    def hours(self) -> Hours:
        if self.routines[0].isChecked():
            return Hours.in_the_morning(self.morning.clock)
        if self.routines[1].isChecked():
            return Hours.at_the_gauge(self.gauge.clock)
        return Hours.the_evening_before()
