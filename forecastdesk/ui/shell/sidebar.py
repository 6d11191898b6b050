"""The pages and the series, down the left of the window."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QImage, QPixmap
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem

from forecastdesk import RESOURCES
from forecastdesk.charts import theme
from forecastdesk.charts.text import label, tooltip
from forecastdesk.model.changes import EVERYTHING_CHANGED, Changes
from forecastdesk.text import show
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.widgets.controls import menu_button
from forecastdesk.ui.widgets.layout import column


def _list(name: str) -> QListWidget:
    widget = QListWidget()
    widget.setObjectName(name.lower())
    widget.setAccessibleName(name)
    widget.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return widget


def _icon(page: str) -> QIcon:
    drawing, icon = (RESOURCES / f"icons/{page.lower()}.svg").read_bytes(), QIcon()
    for mode, colour in (
        (QIcon.Mode.Normal, theme.current().neutral),
        (QIcon.Mode.Selected, "white"),
    ):
        picture = QImage.fromData(drawing.replace(b"currentColor", colour.encode()))
        icon.addPixmap(QPixmap.fromImage(picture), mode)
    return icon


class Sidebar(QFrame):
    def __init__(
        self, desk: Desk, pages: Sequence[str], new_series: Mapping[str, Callable[[], object]]
    ) -> None:
        super().__init__()
        self._desk, self._names = desk, pages
        self.setObjectName("sidebar")
        self.pages, self.series = _list("Pages"), _list("Series")
        self.pages.setFont(theme.font(1.05))
        self.pages.setIconSize(QSize(1, 1) * self.pages.fontMetrics().height())
        self._row_height = self.pages.fontMetrics().height() + 19
        for name in pages:
            QListWidgetItem(_icon(name), name, self.pages).setSizeHint(QSize(0, self._row_height))

        self.pages.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.series.currentRowChanged.connect(lambda at: desk.choose(desk.all_series[at].id))
        add = menu_button("+ New series", new_series, "New series")
        title = label("ForecastDesk", "title", 1.3)
        self.setFixedWidth(max(title.fontMetrics().horizontalAdvance(title.text()) + 40, 176))
        layout = column(title, self.pages, label("SERIES", "muted", 0.85), (self.series, 1), add)
        layout.setContentsMargins(12, 14, 12, 10)
        self.setLayout(layout)
        for signal in (desk.changed, desk.series_chosen):
            signal.connect(self._list_series)
        self._due: dict[int, int] = {}  # by series; one that has changed is left out until counted
        # Queued, so that the page in view has asked for its own work first.
        desk.changed.connect(self.count_due, Qt.ConnectionType.QueuedConnection)
        desk.minute_passed.connect(self.count_due)
        self._list_series()

    def _list_series(self) -> None:
        all_series, offered = self._desk.all_series, list(map(self._desk.offers, self._names))
        for at, is_offered in enumerate(offered):
            self.pages.setRowHidden(at, not is_offered)
        self.pages.setFixedHeight(sum(offered) * self._row_height + 4)
        self.series.blockSignals(True)
        if [self.series.item(at).text() for at in range(self.series.count())] != [
            s.name for s in all_series
        ]:
            self.series.clear()
            for series in all_series:
                item = QListWidgetItem(series.name, self.series)
                item.setToolTip(tooltip(series.name))
                item.setSizeHint(QSize(0, self.fontMetrics().height() + 10))
        if all_series:
            self.series.setCurrentRow(all_series.index(self._desk.series))
        self.series.blockSignals(False)

    def count_due(self, changes: Changes = EVERYTHING_CHANGED) -> None:
        agenda, item = self._desk.agenda, self.pages.item(self._names.index("Resolve"))
        self._due = {id_: count for id_, count in self._due.items() if not changes.affects(id_)}
        stale = [series for series in self._desk.all_series if series.id not in self._due]

        def present(counts: dict[int, int]) -> None:
            self._due |= counts
            due = sum(self._due.values())
            item.setText(f"Resolve  ({show.number(due)})" if due else "Resolve")

        self._desk.jobs.aside(self, lambda: {s.id: len(agenda.due([s])) for s in stale}, present)
