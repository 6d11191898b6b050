"""What an empty journal shows: one short step to the first forecast."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from forecastdesk.charts.text import label
from forecastdesk.model.kinds import Kind
from forecastdesk.ui.widgets.controls import Card, button
from forecastdesk.ui.widgets.layout import box, column, row

_KINDS = {
    Kind.RAIN: ("Rain", "Give the chance of rain each day, in ten seconds.", "Forecast rain"),
    Kind.MATCH: ("Matches", "Tip home, draw or away, alone or against friends.", "Tip matches"),
    Kind.GENERAL: (
        "Anything else",
        "Will the parcel come by Friday? Say how sure you are.",
        "Make predictions",
    ),
}


class FirstRun(QWidget):
    def __init__(
        self,
        start: Callable[[Kind], None],
        import_file: Callable[[], object],
        demo: Callable[[], None],
    ) -> None:
        super().__init__()
        self.starts: dict[Kind, QPushButton] = {}
        cards = row(spacing=12)
        for kind, (title, text, verb) in _KINDS.items():
            self.starts[kind] = button(verb, partial(start, kind), "primary")
            cards.addWidget(Card(title, label(text, "muted"), None, self.starts[kind]), 1)
        self.import_file, self.demo = (
            button("Import a file…", import_file),
            button("Look around a demo", demo),
        )
        promise = (
            "Write down how likely you think something is, then what happened. ForecastDesk shows "
            "whether you are any good, and how to get better. Everything stays on this computer."
        )
        content = box(
            column(
                label("What do you forecast?", "title", 2.0),
                label(promise, "muted", 1.1),
                cards,
                row(self.import_file, self.demo, None),
                spacing=16,
            )
        )
        content.setMaximumWidth(48 * self.fontMetrics().height())
        self.setLayout(column(None, row(None, (content, 100), None), None, None))
        self.setFocusProxy(self.starts[Kind.RAIN])
        for each in (*self.starts.values(), self.import_file, self.demo):
            each.setAutoDefault(True)  # so that Enter presses it, as in a dialog
