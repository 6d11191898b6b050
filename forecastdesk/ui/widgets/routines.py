"""The choice of when in the day someone logs, from which a station's hours follow."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QRadioButton, QWidget

from forecastdesk.model.hours import USUALLY_LOGGED_BY, USUALLY_READ_AT, Hours
from forecastdesk.ui.widgets.layout import column, row
from forecastdesk.ui.widgets.when import TimeEdit


class RoutineChoice(QWidget):
    changed = Signal()

    def __init__(self, usual: Hours) -> None:
        super().__init__()
        self.morning, self.gauge = (
            TimeEdit("Logged by", USUALLY_LOGGED_BY),
            TimeEdit("Gauge read at", USUALLY_READ_AT),
        )
        texts = ("in the morning, by", "when I read my gauge, at", "in the evening, for tomorrow")
        self.routines = first, second, third = [QRadioButton(text) for text in texts]
        self.routines[self._on_offer.index(usual)].setChecked(True)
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
    def _on_offer(self) -> list[Hours]:
        return [
            Hours.in_the_morning(self.morning.clock),
            Hours.at_the_gauge(self.gauge.clock),
            Hours.the_evening_before(),
        ]

    @property
    def hours(self) -> Hours:
        return self._on_offer[[each.isChecked() for each in self.routines].index(True)]
