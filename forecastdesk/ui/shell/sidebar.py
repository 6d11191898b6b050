"""The pages and the series, down the left of the window."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem

from forecastdesk.charts import theme
from forecastdesk.charts.text import label, tooltip
from forecastdesk.model.changes import EVERYTHING_CHANGED, Changes
from forecastdesk.model.series import Series, by_station
from forecastdesk.text import show
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.widgets import icons
from forecastdesk.ui.widgets.controls import menu_button
from forecastdesk.ui.widgets.layout import column


def _list(name: str) -> QListWidget:
    widget = QListWidget()
    widget.setObjectName(name.lower())
    widget.setAccessibleName(name)
    widget.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return widget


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
            item = QListWidgetItem(
                icons.named(name.lower(), when_selected="white"), name, self.pages
            )
            item.setSizeHint(QSize(0, self._row_height))

        self.pages.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.series.setIconSize(QSize(1, 1) * self.fontMetrics().height())
        self._groups: dict[str, list[Series]] = {}
        self._items: dict[int, QListWidgetItem] = {}  # by series
        self.series.currentItemChanged.connect(self._choose)
        add = menu_button("+ New series", new_series, "New series")
        title = label("ForecastDesk", "title", 1.3)
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * 23))
        layout = column(title, self.pages, (self.series, 1), add, spacing=6)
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
        if self._groups != (groups := by_station(all_series)):
            self._groups, self._items = groups, {}
            self.series.clear()
            for name, members in groups.items():
                self._add_group(name or ("Other series" if len(groups) > 1 else "Series"), members)
        if all_series:
            self.series.setCurrentItem(self._items[self._desk.series.id])
        self.series.blockSignals(False)

    def _add_group(self, name: str, members: Sequence[Series]) -> None:
        heading, line = QListWidgetItem(name.upper(), self.series), self.fontMetrics().height()
        heading.setFlags(Qt.ItemFlag.NoItemFlags)
        heading.setFont(theme.font(0.8, bold=True))
        heading.setTextAlignment(Qt.AlignmentFlag.AlignBottom)
        heading.setSizeHint(QSize(0, line + 16))
        for series in members:
            self._items[series.id] = item = QListWidgetItem(
                icons.of(series), series.name, self.series
            )
            item.setToolTip(tooltip(series.name))
            item.setSizeHint(QSize(0, line + 11))

    def _choose(self, chosen: QListWidgetItem | None) -> None:
        for series_id in [key for key, item in self._items.items() if item is chosen]:
            self._desk.choose(series_id)

    def count_due(self, changes: Changes = EVERYTHING_CHANGED) -> None:
        agenda, item = self._desk.agenda, self.pages.item(self._names.index("Resolve"))
        self._due = {id_: count for id_, count in self._due.items() if not changes.affects(id_)}
        stale = [series for series in self._desk.all_series if series.id not in self._due]

        def present(counts: dict[int, int]) -> None:
            self._due |= counts
            due = sum(self._due.values())
            item.setText(f"Resolve  ({show.number(due)})" if due else "Resolve")

        self._desk.jobs.aside(self, lambda: {s.id: len(agenda.due([s])) for s in stale}, present)
