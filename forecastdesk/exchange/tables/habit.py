"""Tables with one yes/no question a day."""

from collections.abc import Iterator

from forecastdesk.exchange.sheet import Row
from forecastdesk.exchange.tables.base import COMMON_USES, TableReader
from forecastdesk.exchange.uses import says_anything
from forecastdesk.model.batch import Batch
from forecastdesk.model.records import Entry


class HabitTable(TableReader):
    title = "A habit"
    needs = "the chance or the outcome"
    uses = COMMON_USES
    exported = "date forecaster probability outcome range"
    tip_columns = ()

    def is_complete(self) -> bool:
        return says_anything(self.at)

    def read(self) -> Batch:
        batch = super().read()
        self.ask_about_ticks()
        return batch

    def entries_in(self, row: Row) -> Iterator[Entry]:
        question = self.question(row, self.day_in(row))
        forecasts = tuple(self.single_forecasts(row, question))
        entry = Entry(question, forecasts, self.resolution(row, question))
        if not entry.is_blank:
            yield entry
        else:
            self.batch.left_out["days without a forecast or an outcome"] += 1
