"""A live panel: a figure with its title, its sentence and its key."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtWidgets import QFrame, QHBoxLayout, QStackedWidget, QVBoxLayout, QWidget

from forecastdesk.charts import text, theme
from forecastdesk.charts.legend import Legend
from forecastdesk.review.figure import Figure

if TYPE_CHECKING:
    from forecastdesk.charts.plot import Plot


class Panel(QFrame):
    chosen = Signal(object)  # the ids of the questions behind a point

    def __init__(self, *controls: QWidget, plot_height: int = 150) -> None:
        super().__init__()
        self.setObjectName("card")
        self.title = text.label(look="title", scale=1.1)
        self.sentence = text.label(look="muted", scale=0.95)
        self.sentence.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.figure, self._legend, self._canvas = Figure("", ""), Legend(), QStackedWidget()
        self._blank = text.label(look="muted")
        self._blank.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._canvas.addWidget(self._blank)
        self._canvas.setMinimumHeight(plot_height)

        self.footnote = text.label(look="muted", scale=0.85)
        self.footnote.hide()
        self.header = QHBoxLayout()
        self.header.addWidget(self.title, 1)
        for control in controls:
            self.header.addWidget(control)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(14, 10, 12, 10)
        layout.setSpacing(3)
        layout.addLayout(self.header)
        for widget in (self.sentence, self._canvas, self._legend, self.footnote):
            layout.addWidget(widget, int(widget is self._canvas))
        self.sentence.hide()

    @cached_property
    def plot(self) -> "Plot":
        from forecastdesk.charts.plot import Plot

        plot = Plot()
        plot.chosen.connect(self.chosen)
        plot.setMinimumHeight(self._canvas.minimumHeight())
        self._canvas.addWidget(plot)

        return plot

    def present(self, figure: Figure) -> None:
        self.figure, self._colours = figure, theme.current()
        figure = figure.as_drawn
        self.title.setText(figure.title)
        for label, words in ((self.sentence, figure.sentence), (self.footnote, figure.footnote)):
            label.setText(words)
            label.setVisible(bool(words))
        self._blank.setText("Nothing to draw yet")
        self._canvas.setCurrentWidget(self.plot if figure.layers else self._blank)
        if figure.layers:
            self.plot.present(figure, self._colours)
        self._legend.present(figure)

    def changeEvent(self, event: QEvent) -> None:
        restyled = event.type() in (QEvent.Type.PaletteChange, QEvent.Type.StyleChange)
        if restyled and hasattr(self, "_colours") and self._colours != theme.current():
            self.present(self.figure)
        super().changeEvent(event)
