"""The tab of the Scores page for estimates of numbers and dates."""

from collections.abc import Sequence

from forecastdesk.review.figure import Figure
from forecastdesk.review.figures import estimates
from forecastdesk.review.scorecard import Scorecard
from forecastdesk.ui.widgets.layout import column, row, scrolled
from forecastdesk.ui.widgets.panels import Board, DeskPanel, View


class NumbersBoard(Board[Scorecard]):
    def build(self) -> None:
        self.ranges, self.guesses, self.gained = (DeskPanel(self.desk) for _ in range(3))
        pair = row((self.ranges, 1), (self.guesses, 1), spacing=10)
        self.setLayout(column(scrolled(column((pair, 1), (self.gained, 1)))))

    def views(self) -> Sequence[View[Scorecard]]:
        is_daily = self.desk.series.asks_for_numbers
        return [
            (estimates.ranges, self.ranges.present),
            (estimates.recent if is_daily else estimates.ratios, self.guesses.present),
            (lambda card: estimates.gained(card) if is_daily else None, self._present_gained),
        ]

    def _present_gained(self, figure: Figure | None) -> None:
        self.gained.setVisible(figure is not None)
        if figure:
            self.gained.present(figure)
