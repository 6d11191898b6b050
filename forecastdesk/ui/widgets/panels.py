"""Panels as the window uses them: they lead to their questions, and can be saved or copied."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QSize
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QTabWidget, QWidget

from forecastdesk.charts.panel import Panel
from forecastdesk.model.series import Series
from forecastdesk.review.figure import Figure
from forecastdesk.review.score_table import TableValue, values_of
from forecastdesk.text import describe
from forecastdesk.ui import files
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.widgets.controls import menu_button
from forecastdesk.ui.widgets.layout import box, column
from forecastdesk.workflows import machine

T = TypeVar("T")

# Something to work out from a subject, off the window's thread, and where to show it.
View = tuple[Callable[[T], Any], Callable[[Any], object]]


def export_table(
    desk: Desk, parent: QWidget, name: str, rows: Sequence[Sequence[TableValue]]
) -> None:
    from forecastdesk.workflows import exporting

    if path := files.to_save(parent, "Export", name, exporting.TABLES):
        desk.jobs.task(
            None,
            lambda _: exporting.write_table(path, rows),
            lambda _: desk.announced.emit(f"Exported to {path}."),
            lambda error: desk.warned.emit(str(error)),
        )


class DeskPanel(Panel):
    def __init__(
        self,
        desk: Desk,
        *controls: QWidget,
        plot_height: int = 150,
        of: Callable[[], Series | None] = lambda: None,
    ) -> None:
        """It shows the series in hand, unless it is `of` another."""
        super().__init__(*controls, plot_height=plot_height)
        self._desk, self._of = desk, of
        actions = {
            "Save as PNG or SVG…": self.save,
            "Copy picture": self.copy,
            "Export the values…": self.export,
        }
        self.menu = menu_button("•••", actions, "Save or copy this chart")
        self.header.addWidget(self.menu)
        self.menu.hide()
        self.chosen.connect(self._list)

    def present(self, figure: Figure) -> None:
        super().present(figure)
        self.menu.setVisible(bool(self.figure.as_drawn.layers))

    def present_if_any(self, figure: Figure | None) -> None:
        self.setVisible(figure is not None)
        if figure:
            self.present(figure)

    @property
    def _series(self) -> Series:
        return self._of() or self._desk.series

    def _list(self, ids: Iterable[int]) -> None:
        self._desk.choose(self._series.id)
        self._desk.page_wanted.emit("Journal", frozenset(ids))

    def _captioned(self) -> Figure:
        """A picture travels without the page that says what it is of."""
        series = self._series
        parts = [series.name, describe.event(series)] if series.tie else [series.name]
        about = describe.subtitle(parts, self._desk.settings.simulated)

        return replace(self.figure, footnote=f"{self.figure.footnote} ({about}.)".strip())

    def _picture_size(self) -> QSize:
        return QSize(860, max(300, min(640, 860 * self.height() // self.width())))

    def save(self) -> None:
        from forecastdesk.charts import pictures

        kinds = {".png": "PNG picture", ".svg": "SVG drawing"}
        if path := files.to_save(self, "Save the chart", self.figure.title, kinds):
            figure, size = self._captioned(), self._picture_size()
            is_svg = path.suffix.lower() == ".svg"
            data = (
                pictures.svg(figure, size) if is_svg else pictures.png(pictures.image(figure, size))
            )
            if self._desk.attempt(lambda: machine.write_file(path, data)):
                self._desk.announced.emit(f"Saved {path}.")

    def export(self) -> None:
        export_table(self._desk, self, self.figure.title, values_of(self.figure))

    def copy(self) -> None:
        from forecastdesk.charts import pictures

        QGuiApplication.clipboard().setImage(
            pictures.image(self._captioned(), self._picture_size())
        )
        self._desk.announced.emit("The chart is on the clipboard.")


class Board(QWidget, Generic[T]):
    """A tab of views on one subject, such as a scorecard."""

    def __init__(self, desk: Desk, refresh: Callable[[], None]) -> None:
        super().__init__()
        self.desk, self.refresh = desk, refresh
        self.build()

    def build(self) -> None:
        raise NotImplementedError

    def views(self) -> Sequence[View[T]]:
        """Reads the board's controls. What it returns runs later, and must not."""
        raise NotImplementedError


def worked_out(views: Sequence[View[T]], subject: T) -> Callable[[], None]:
    """Do the sums now; the function that comes back shows them."""
    results = [(present, work(subject)) for work, present in views]

    def show_all() -> None:
        for present, result in results:
            present(result)

    return show_all


class Boards(QTabWidget, Generic[T]):
    """Tabs whose boards are built when they are first opened."""

    def __init__(
        self, desk: Desk, refresh: Callable[[], None], kinds: Mapping[str, type[Board[T]]]
    ) -> None:
        super().__init__()
        self._desk, self._refresh, self._kinds = desk, refresh, kinds
        self._built: dict[str, Board[T]] = {}
        self.tabBar().setDrawBase(False)
        self.tabBar().setAccessibleName("Views")
        for name in kinds:
            self.addTab(box(column()), name)
        self.currentChanged.connect(lambda: refresh())

    @property
    def board(self) -> Board[T]:
        name, layout = self.tabText(self.currentIndex()), self.currentWidget().layout()
        if name not in self._built and layout is not None:
            self._built[name] = self._kinds[name](self._desk, self._refresh)
            layout.addWidget(self._built[name])
        return self._built[name]

    def open(self, name: str) -> Board[T]:
        self.setCurrentIndex(list(self._kinds).index(name))
        return self.board

    def offer(self, name: str, offered: bool) -> None:
        self.setTabVisible(list(self._kinds).index(name), offered)
