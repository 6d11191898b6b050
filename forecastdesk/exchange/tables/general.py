"""Tables of general questions."""

from collections.abc import Iterator

from forecastdesk.exchange.sheet import Row
from forecastdesk.exchange.tables.base import COMMON_USES, TableReader
from forecastdesk.exchange.uses import Use
from forecastdesk.model.records import Entry


class GeneralTable(TableReader):
    title = "General predictions"
    needs = "the question"
    uses = COMMON_USES | {Use.TITLE, Use.OUTCOMES, Use.CHANCES}
    exported = "date title forecaster probability outcome outcomes chances range"
    tip_guide = "Under Tip, give the chance of each outcome in percent."
    tip_columns = ("Question", "Outcomes")

    def is_complete(self) -> bool:
        return Use.TITLE in self.at

    def entries_in(self, row: Row) -> Iterator[Entry]:
        title = " ".join(row.need(self.at[Use.TITLE], str).split())
        question = self.question(row, self.when(row).day, title=title)
        forecasts = tuple(self.single_forecasts(row, question))
        yield Entry(question, forecasts, self.resolution(row, question))
