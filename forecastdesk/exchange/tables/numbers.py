"""Tables whose rows, or some of them, estimate a number or a date."""

import re
from collections.abc import Iterator
from datetime import date
from functools import cached_property, partial
from typing import Any, ClassVar

from forecastdesk.exchange import cells, stamps
from forecastdesk.exchange.options import Conflict, UnclearColumns
from forecastdesk.exchange.sheet import Row
from forecastdesk.exchange.tables.base import COMMON_USES, TableReader
from forecastdesk.exchange.uses import CHANCE_USES, NUMBER_USES, Use
from forecastdesk.model.beliefs import LARGEST, Estimate
from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import day_number
from forecastdesk.model.records import A_DATE, Entry, Forecast, Question, Resolution
from forecastdesk.model.results import VOID, Stated, Value

_GROUPED = re.compile(r"[-−]?[1-9]\d{0,2}(?:[.,]\d{3})+")


class NumberTable(TableReader):
    title = "A daily number"
    needs = "the estimate or the number that came"
    uses = (COMMON_USES - CHANCE_USES - {Use.CONFIDENCE}) | NUMBER_USES
    exported = "date forecaster lower estimate upper value outcome"
    tip_guide = ""
    tip_columns: ClassVar[tuple[str, ...]] = ()

    def is_complete(self) -> bool:
        return bool(NUMBER_USES & self.at.keys())

    def entries_in(self, row: Row) -> Iterator[Entry]:
        entry = self.estimated(row, self.when(row).day)
        if entry.forecasts or entry.resolution or entry.question.note or entry.question.link:
            yield entry
        else:
            self.batch.left_out["days without an estimate or a number"] += 1

    @cached_property
    def number_columns(self) -> list[int]:
        found = [at for use in NUMBER_USES for at in self.columns[use]]
        texts = [text for at in found for text in self.sheet.column(at)]
        parted = [text for text in texts if re.search(r"\d[.,]\d", text)]
        if parted and all(map(_GROUPED.fullmatch, parted)) and not self.layout.is_own_export:
            raise UnclearColumns(
                f"“{parted[0]}” may have a decimal point or a thousands separator. Save the "
                "numbers without separators, or with another number of decimals."
            )
        return found

    def _figure(self, question: Question, text: str) -> float | None:
        if question.outcomes == A_DATE:
            found = stamps.stamp(text, self.order)
            return found and day_number(found.day)
        value = cells.number(text)
        if value is not None and not abs(value) <= LARGEST:
            raise InputError("This number is too large.")
        return value

    def estimated(self, row: Row, day: date, **details: Any) -> Entry:
        question = self.question(row, day, **details)
        figures = {at: row.read(at, partial(self._figure, question)) for at in self.number_columns}
        value = figures.get(self.at.get(Use.VALUE, -1))
        is_void = self.stated(row, question) == VOID
        result = Stated(VOID) if is_void else None if value is None else Value(value)
        resolution = Resolution(result, self.layout.origin, self.known_at(row)) if result else None
        return Entry(question, tuple(self._estimates(row, question, figures)), resolution)

    def _estimates(
        self, row: Row, question: Question, figures: dict[int, float | None]
    ) -> Iterator[Forecast]:
        """Several columns of estimates are several forecasters. A range is the first one's."""
        low, high = (figures.get(self.at.get(use, -1)) for use in (Use.LOWER, Use.UPPER))
        columns = self.columns[Use.ESTIMATE]
        for at in columns or [-1]:
            parts = low, figures.get(at), high
            low = high = None
            if parts != (None, None, None):
                try:
                    said = Estimate.of(*parts)
                except InputError as error:
                    raise row.fault(self.at.get(Use.LOWER), Conflict(str(error))) from None
                author = self.heading(at).author if len(columns) > 1 else ""
                yield self.forecast(row, at, question, said, author)
