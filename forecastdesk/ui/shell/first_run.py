"""What an empty journal shows: one short step to the first forecast."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from forecastdesk.charts.text import label
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.station import StationDialog
from forecastdesk.ui.pages.kinds import KIND_VIEWS
from forecastdesk.ui.widgets.controls import Card, button
from forecastdesk.ui.widgets.layout import box, column, row

_STATION = "Weather", "Highs, lows, frost and rain, up to a week ahead.", "Set up a station"


class FirstRun(QWidget):
    def __init__(
        self,
        desk: Desk,
        import_file: Callable[[], object],
        demo: Callable[[], None],
    ) -> None:
        super().__init__()
        self.starts: list[QPushButton] = []
        cards = row(spacing=12)
        offers: list[tuple[tuple[str, str, str] | None, Callable[[], object]]] = [
            (view.invitation, partial(view.start, desk, self)) for view in KIND_VIEWS
        ]
        offers.insert(1, (_STATION, lambda: StationDialog(desk, self).open()))
        for invitation, start in offers:
            if invitation:
                title, text, verb = invitation
                self.starts.append(button(verb, start, "primary"))
                cards.addWidget(Card(title, label(text, "muted"), None, self.starts[-1]), 1)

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
        content.setMaximumWidth(64 * self.fontMetrics().height())
        self.setLayout(column(None, row(None, (content, 100), None), None, None))
        self.setFocusProxy(self.starts[0])
        for each in (*self.starts, self.import_file, self.demo):
            each.setAutoDefault(True)  # so that Enter presses it, as in a dialog
