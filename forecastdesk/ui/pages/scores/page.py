"""A verdict, the filters, and tabs of panels that they drive."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QResizeEvent

from forecastdesk.charts.text import label
from forecastdesk.model.arrays import SeriesArrays
from forecastdesk.model.records import Forecaster, Question
from forecastdesk.review import answers
from forecastdesk.review.scorecard import Scorecard
from forecastdesk.review.subjects import subject_of
from forecastdesk.review.wishes import Offers
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.exporting import export_questions
from forecastdesk.ui.pages.page import Page
from forecastdesk.ui.pages.scores.boards import Expert, Improve, Overview
from forecastdesk.ui.pages.scores.filters import Filters
from forecastdesk.ui.pages.scores.forecasters import ForecastersBoard
from forecastdesk.ui.pages.scores.model import ModelBoard
from forecastdesk.ui.pages.scores.numbers import NumbersBoard
from forecastdesk.ui.pages.scores.progress import ProgressBoard
from forecastdesk.ui.widgets.controls import PageTitle, button
from forecastdesk.ui.widgets.layout import column, row
from forecastdesk.ui.widgets.panels import Board, Boards, View, worked_out

_MODEL, _NUMBERS, _FORECASTERS = "Scoreline model", "Numbers", "Forecasters"
_WIDE_LINES = 60
_OF_CHANCES: dict[str, type[Board[Scorecard]]] = {
    "Overview": Overview,
    "What to work on": Improve,
    "Progress": ProgressBoard,
    "Expert views": Expert,
}


class ScoresPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.title, self.verdict = PageTitle(), label(scale=1.1)
        self.verdict.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._shown_id: int | None = None
        self.filters = Filters(desk, self.refresh)
        self.export = button("Export…", self._export)
        self.tabs = Boards[Scorecard](
            desk,
            self.refresh,
            _OF_CHANCES
            | {_NUMBERS: NumbersBoard, _FORECASTERS: ForecastersBoard, _MODEL: ModelBoard},
        )
        self._header = header = row((self.title, 1), self.filters, self.export)
        self._under_the_title = column()
        for beside in (self.title, self.export):
            header.setAlignment(beside, Qt.AlignmentFlag.AlignTop)
        self.lay_out(column(header, self._under_the_title, self.verdict, (self.tabs, 1), spacing=6))
        self.setFocusProxy(self.tabs)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a narrow window the filters go under the title."""
        is_narrow = self.width() < _WIDE_LINES * self.fontMetrics().height()
        place, at = (self._under_the_title, 0) if is_narrow else (self._header, 1)
        if place.indexOf(self.filters) < 0:
            place.insertWidget(at, self.filters)

    def arrive(self, subject: object) -> None:
        self.setFocus()
        if isinstance(subject, Forecaster):
            self.filters.wanted_name = subject.name
            self.refresh()
        if isinstance(subject, Question):
            board = self.tabs.open(_MODEL)
            if isinstance(board, ModelBoard):
                board.ask_about(subject)

    def refresh(self) -> None:
        self.title.setText(self.desk.series.name)
        series = self.desk.series
        with QSignalBlocker(self.tabs):
            self.tabs.offer(_MODEL, subject_of(series).has_scoreline_model)
            self.tabs.offer(_FORECASTERS, series in self.desk.daily_series)
            if series.asks_for_numbers:
                self.tabs.offer(_NUMBERS, True)
                if self.tabs.tabText(self.tabs.currentIndex()) != _FORECASTERS:
                    self.tabs.open(_NUMBERS)
            elif not self.tabs.isTabVisible(0):
                self.tabs.offer("Overview", True)
                self.tabs.open("Overview")
            for name in _OF_CHANCES:
                self.tabs.offer(name, not series.asks_for_numbers)
        wishes = self.filters.wishes()
        views: list[View[Scorecard]] = [
            (Offers.of, self.filters.present),
            (answers.has_numbers, partial(self.tabs.offer, _NUMBERS)),
            (answers.is_all_numbers, self._start_with_numbers),
            (answers.review_of(series).verdict, self.verdict.setText),
            *self.tabs.board.views(),
        ]

        def work(data: SeriesArrays) -> Callable[[], None]:
            return worked_out(views, wishes.scorecard(data))

        self.desk.view(self, work, lambda show_all: show_all())

    def _start_with_numbers(self, is_all_numbers: bool) -> None:
        is_new, self._shown_id = self._shown_id != self.desk.series.id, self.desk.series.id
        if is_new and is_all_numbers:
            self.tabs.open(_NUMBERS)

    def _export(self) -> None:
        selection = self.filters.wishes().selection
        export_questions(
            self.desk, self, lambda questions: questions.id[selection.covers(questions)]
        )
