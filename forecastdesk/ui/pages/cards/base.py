"""What Today needs of each of its cards."""

from dataclasses import dataclass

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QWidget

from forecastdesk.charts.text import label
from forecastdesk.model.series import Series
from forecastdesk.ui.widgets import icons
from forecastdesk.ui.widgets.controls import Card
from forecastdesk.ui.widgets.layout import column, row


@dataclass(frozen=True)
class Stop:
    """A place on Today that takes the keyboard."""

    series_id: int
    area: QWidget
    field: QWidget
    is_waiting: bool = False
    is_blank: bool = False


class AgendaCard(Card):
    done = Signal(object)  # the area whose entry was made
    changed = Signal()  # its stops have
    words_begun = Signal(str)  # the first letters of a sentence, which belongs in the line

    def stops(self) -> list[Stop]:
        raise NotImplementedError


class Row(QFrame):
    """A series' icon and a name over a quiet line, with room for controls beside them."""

    words_begun = Signal(str)

    def __init__(self, series: Series) -> None:
        super().__init__()
        self.setObjectName("row")
        self.name, self.about = label(), label(look="muted", scale=0.9)
        self.under_the_name = row((self.about, 1), spacing=4)
        texts = column(self.name, self.under_the_name, spacing=0)
        self.words = row(icons.label_for(series), (texts, 1))
        self.setContentsMargins(0, 5, 0, 4)

    def save_unsaved(self) -> None:
        """What stands typed in it, as it goes."""

    def drop(self) -> None:
        self.save_unsaved()
        self.hide()
        self.deleteLater()
