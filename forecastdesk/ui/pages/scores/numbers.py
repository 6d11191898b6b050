"""The tab of the Scores page for estimates of numbers and dates."""

from collections.abc import Sequence

from forecastdesk.review import number_sentences
from forecastdesk.review.figures import estimates
from forecastdesk.review.scorecard import Scorecard
from forecastdesk.ui.widgets.headlines import Headlines
from forecastdesk.ui.widgets.layout import column, row, scrolled
from forecastdesk.ui.widgets.panels import Board, DeskPanel, View


class NumbersBoard(Board[Scorecard]):
    def build(self) -> None:
        self.headlines = Headlines()
        self.guesses, self.ranges, self.gained, self.by_lead = (
            DeskPanel(self.desk) for _ in range(4)
        )
        pairs = (
            (row((left, 3), (right, 2), spacing=10), 1)
            for left, right in ((self.guesses, self.ranges), (self.gained, self.by_lead))
        )
        self.setLayout(column(scrolled(column(self.headlines, *pairs))))

    def views(self) -> Sequence[View[Scorecard]]:
        series = self.desk.series
        for part in (self.headlines, self.gained):
            part.setVisible(series.asks_for_numbers)
        if not series.asks_for_numbers:
            self.by_lead.hide()
            return [
                (estimates.ranges, self.ranges.present),
                (estimates.ratios, self.guesses.present),
            ]
        return [
            (number_sentences.headlines, self.headlines.present),
            (estimates.recent, self.guesses.present),
            (estimates.ranges, self.ranges.present),
            (estimates.gained, self.gained.present),
            (estimates.by_lead, self.by_lead.present_if_any),
        ]
