"""What Today needs of a series' cards."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from forecastdesk.model.series import Series


class SeriesCards(QWidget):
    done = Signal()  # the morning's entry for this series is made

    def present(self, series: Series) -> None:
        raise NotImplementedError

    def first_field(self) -> QWidget:
        raise NotImplementedError
