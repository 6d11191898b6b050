"""Week: a station's next seven days, and the scores of the series in hand under them."""

from dataclasses import replace
from datetime import date
from itertools import pairwise

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from forecastdesk.charts.text import shortened
from forecastdesk.model import choice
from forecastdesk.model.arrays import SeriesArrays
from forecastdesk.model.changes import Changes
from forecastdesk.review import answers
from forecastdesk.review.figure import Figure
from forecastdesk.review.sentences import Headline
from forecastdesk.review.week import WeekRow
from forecastdesk.review.wishes import Wishes
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.station import StationDialog
from forecastdesk.ui.dialogs.weather import WeatherDialog
from forecastdesk.ui.pages.page import Page
from forecastdesk.ui.pages.week.grid import Cell, WeekGrid
from forecastdesk.ui.widgets.controls import Card, Hint, PageTitle, button
from forecastdesk.ui.widgets.headlines import Headlines
from forecastdesk.ui.widgets.layout import column, row, scrolled
from forecastdesk.ui.widgets.panels import DeskPanel

_GUIDE = (
    "Grey is what you said before: = repeats it. A rival shows once you have given your own. "
    "Ctrl+V pastes a row or a block."
)


class WeekPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.grid: WeekGrid | None = None
        self.title, self.hint, self.headlines = PageTitle(), Hint(_GUIDE), Headlines()
        self.panels = [
            DeskPanel(desk, plot_height=130, of=lambda: desk.week_series) for _ in range(2)
        ]
        self._place = column()
        card = Card("", self._place, self.hint)
        for part in (card.title, card.aside):
            part.hide()
        self._scroller = scrolled(
            column(
                card, (row(*((panel, 1) for panel in self.panels), spacing=10), 1), self.headlines
            )
        )
        self._models = button("Models…", self._open_weather)
        header = row(
            (self.title, 1), button("Rivals and series…", self._open_station), self._models
        )
        self.lay_out(column(header, (self._scroller, 1), spacing=6))
        desk.minute_passed.connect(self._show_grid)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)

    def take_note(self, changes: Changes) -> None:
        shown = self.grid.week.routines if self.grid else ()
        on_stations = (series.id for series in self.desk.all_series if series.tie)
        if any(map(changes.affects, (*shown, *on_stations))):
            self.outdate()

    def refresh(self) -> None:
        self._show_grid()
        QTimer.singleShot(0, self, self._show_scores)

    def _show_grid(self) -> None:
        series = self.desk.week_series
        if series is None or not (self.isVisible() and self.desk.has_pages):
            return
        week = self.desk.agenda.week(series)
        self.title.setText(f"{series.station.name}: the week ahead")
        self._models.setVisible(series.can_fetch_weather)
        if self.grid and self.grid.rows == week.rows:
            self.grid.present(week)
            return
        old, focused = self.grid, self.focusWidget()
        self.grid = WeekGrid(self.desk, week, self.hint)
        self.grid.saved.connect(self._remark_on)
        self._place.addWidget(self.grid)
        self.grid.present(week)
        self.grid.show()
        if old:
            self._take_over(old, self.grid, focused)
        for earlier, later in pairwise(self.grid.cells.values()):
            QWidget.setTabOrder(earlier, later)
        self.restore_unfinished()

    @staticmethod
    def _take_over(old: WeekGrid, new: WeekGrid, focused: QWidget | None) -> None:
        """A model's first row may arrive while the user is typing."""
        for key, cell in old.cells.items():
            if (successor := new.cells.get(key)) and cell.stands_for(new.week.subject_of(*key)):
                if cell.standing.is_unsaved:
                    successor.take_over(cell)
                if cell is focused:
                    successor.setFocus()
        new.present(new.week)
        old.save_unsaved(old.cells.values())
        old.hide()
        old.deleteLater()

    def _show_scores(self) -> None:
        series, extras = self.desk.week_series, self.desk.extra_baselines
        if series is None or not self.desk.has_pages:
            return
        review = answers.review_of(series)

        def work(data: SeriesArrays) -> tuple[tuple[Figure, Figure], list[Headline]]:
            card = Wishes(extra_baselines=extras).scorecard(data)
            return review.live_panels(card), review.headlines(card)

        def present(found: tuple[tuple[Figure, Figure], list[Headline]]) -> None:
            for panel, figure in zip(self.panels, found[0], strict=True):
                panel.present(
                    replace(figure, title=f"{figure.title}: {shortened(series.name, 20)}")
                )

            self.headlines.present(found[1])

        self.desk.view(self, work, present, series)

    def _remark_on(self, line: WeekRow, day: date) -> None:
        """Only after saving, so that the record anchors nothing."""
        journal, series = self.desk.journal, self.desk.journal.series(line.series_id)

        def work(data: SeriesArrays) -> str:
            lead = choice.last_lead(series, journal.entry_on(series, day), line.forecaster)
            # It has none if it was taken back meanwhile.
            return "" if lead is None else answers.saved_at_a_lead(data, line.forecaster, day, lead)

        def present(text: str) -> None:
            if self.grid and not any(cell.standing.is_unsaved for cell in self.grid.cells.values()):
                self.hint.say(text)

        self.desk.view(self.hint, work, present, series)

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if isinstance(new, Cell) and self.isAncestorOf(new):
            self._scroller.ensureWidgetVisible(new, 0, 40)
            if old is not None and self.isAncestorOf(old):
                self.desk.choose(new.line.series_id)

    def arrive(self, subject: object) -> None:
        if (series := self.desk.week_series) is None:
            return
        self.desk.choose(series.id)
        cells = self.grid.open_cells(self.desk.settings.owner) if self.grid else []
        own = [cell for cell in cells if cell.line.series_id == series.id]
        for cell in [*(cell for cell in own if not cell.text()), *own][:1]:
            cell.setFocus(Qt.FocusReason.TabFocusReason)

    def _open_station(self) -> None:
        StationDialog(self.desk, self, self.desk.week_series).open()

    def _open_weather(self) -> None:
        if series := self.desk.week_series:
            WeatherDialog(self.desk, self, series).open()
