"""A verdict, the filters, and tabs of panels that they drive."""

from collections.abc import Callable

from PySide6.QtCore import Qt

from forecastdesk.charts.text import label
from forecastdesk.model.arrays import SeriesArrays
from forecastdesk.model.records import Question
from forecastdesk.review import sentences
from forecastdesk.review.scorecard import Scorecard
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.exporting import export_questions
from forecastdesk.ui.pages.kinds import view_of
from forecastdesk.ui.pages.page import Page
from forecastdesk.ui.pages.scores.boards import Expert, Improve, Overview
from forecastdesk.ui.pages.scores.filters import Filters, Offers
from forecastdesk.ui.pages.scores.model import ModelBoard
from forecastdesk.ui.pages.scores.progress import ProgressBoard
from forecastdesk.ui.widgets.controls import PageTitle, button
from forecastdesk.ui.widgets.layout import column, row
from forecastdesk.ui.widgets.panels import Boards, View, worked_out

_MODEL = "Scoreline model"


class ScoresPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.title, self.verdict = PageTitle(), label(scale=1.1)
        self.verdict.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.filters = Filters(desk, self.refresh)
        self.export = button("Export…", self._export)
        self.tabs = Boards[Scorecard](
            desk,
            self.refresh,
            {
                "Overview": Overview,
                "What to work on": Improve,
                "Progress": ProgressBoard,
                "Expert views": Expert,
                _MODEL: ModelBoard,
            },
        )
        header = row((self.title, 1), self.filters, self.export)
        for beside in (self.title, self.export):
            header.setAlignment(beside, Qt.AlignmentFlag.AlignTop)
        self.lay_out(column(header, self.verdict, (self.tabs, 1), spacing=6))
        self.setFocusProxy(self.tabs)

    def arrive(self, subject: object) -> None:
        self.setFocus()
        if isinstance(subject, Question):
            board = self.tabs.open(_MODEL)
            if isinstance(board, ModelBoard):
                board.ask_about(subject)

    def refresh(self) -> None:
        self.title.setText(self.desk.series.name)
        self.tabs.offer(_MODEL, view_of(self.desk.series).has_scoreline_model)
        wishes = self.filters.wishes()
        views: list[View[Scorecard]] = [
            (Offers.of, self.filters.present),
            (sentences.verdict, self.verdict.setText),
            *self.tabs.board.views(),
        ]

        def work(data: SeriesArrays) -> Callable[[], None]:
            return worked_out(views, wishes.scorecard(data))

        self.desk.view(self, work, lambda show_all: show_all())

    def _export(self) -> None:
        selection = self.filters.wishes().selection
        export_questions(
            self.desk, self, lambda questions: questions.id[selection.covers(questions)]
        )
