"""The tab of the Scores page that asks whether one is getting better."""

from collections.abc import Sequence
from functools import partial

from forecastdesk.charts.text import label, shortened
from forecastdesk.review import hindsight
from forecastdesk.review.figures import progress
from forecastdesk.review.scorecard import Scorecard
from forecastdesk.ui.widgets.controls import Card, button
from forecastdesk.ui.widgets.layout import box, clear, column, row, scrolled
from forecastdesk.ui.widgets.panels import Board, DeskPanel, View


class ProgressBoard(Board[Scorecard]):
    def build(self) -> None:
        self.over_time, self.periods, self.tags = (
            DeskPanel(self.desk, plot_height=130) for _ in range(3)
        )
        self._misses = column(spacing=6)
        content = column(
            (self.over_time, 1),
            (row((self.periods, 1), (self.tags, 1), spacing=10), 1),
            Card("The worst misses", self._misses),
        )
        self.setLayout(column(scrolled(content)))

    def views(self) -> Sequence[View[Scorecard]]:
        return [
            (progress.over_time, self.over_time.present),
            (progress.by_period, self.periods.present),
            (progress.by_tag, self.tags.present_if_any),
            (partial(hindsight.worst_misses, self.desk.journal), self._present_misses),
        ]

    def _present_misses(self, misses: list[hindsight.Miss]) -> None:
        clear(self._misses)
        for miss in misses:
            about = column(label(miss.title), label(shortened(miss.story, 400), "muted"), spacing=0)
            show_it = partial(self.desk.page_wanted.emit, "Journal", frozenset({miss.question_id}))
            self._misses.addWidget(box(row((about, 1), button("Show it", show_it, "link"))))
        if not misses:
            self._misses.addWidget(label("No forecast has lost points yet.", "muted"))
