"""The tab of the Scores page that sets all of a daily series' forecasters side by side."""

from collections.abc import Sequence

from forecastdesk.charts.text import label
from forecastdesk.review import answers
from forecastdesk.review.score_table import ScoreTable
from forecastdesk.review.scorecard import Scorecard
from forecastdesk.ui.widgets.controls import button
from forecastdesk.ui.widgets.layout import column, row
from forecastdesk.ui.widgets.panels import Board, View, export_table
from forecastdesk.ui.widgets.tables import TextTable


class ForecastersBoard(Board[Scorecard]):
    def build(self) -> None:
        self._shown = ScoreTable([], [])
        self.table, self.remark = TextTable("All forecasters"), label(look="muted")
        export = button("Export this table…", self._export)
        self.setLayout(column((self.table, 1), row((self.remark, 1), export)))

    def views(self) -> Sequence[View[Scorecard]]:
        return [(answers.review_of(self.desk.series).forecasters, self._present)]

    def _present(self, table: ScoreTable) -> None:
        self._shown = table
        self.table.texts.explanations = {each.heading: each.explanation for each in table.columns}
        self.table.present(
            table.headings, table.texts(), wide=[0], numeric=range(1, len(table.columns))
        )
        self.remark.setText(table.remark)

    def _export(self) -> None:
        export_table(
            self.desk, self, f"{self.desk.series.name} forecasters", self._shown.exported()
        )
