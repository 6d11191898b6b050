"""Goes through a table's rows, and reads the day and the question of each."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from datetime import date
from typing import Any, ClassVar

from forecastdesk.exchange import cells
from forecastdesk.exchange.doubts import ask_about_columns, only_one
from forecastdesk.exchange.options import (
    BadCell,
    UnclearColumns,
    WhichDay,
)
from forecastdesk.exchange.sheet import Row
from forecastdesk.exchange.tables.collector import QuestionCollector
from forecastdesk.exchange.tables.columns import ColumnReader
from forecastdesk.exchange.uses import CHANCE_USES, REPEATABLE, RESULT_USES, Use
from forecastdesk.exchange.words import is_not_known
from forecastdesk.model.batch import Batch
from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import Outlook
from forecastdesk.model.progress import tracked
from forecastdesk.model.records import Entry, Question, outcomes_among
from forecastdesk.text import typed_names


class RowReader(ColumnReader, ABC):
    needs: ClassVar[str]  # the columns without which there is nothing to import, in words
    shifts_days: ClassVar[bool] = False  # whether it follows a heading's "tomorrow"

    @abstractmethod
    def is_complete(self) -> bool:
        """Whether the columns say enough for this kind of series."""

    @abstractmethod
    def entries_in(self, row: Row) -> Iterator[Entry]: ...

    def read(self) -> Batch:
        self._check_columns()
        self.batch.date_order = self.order
        rows = list(self.sheet)
        collector = QuestionCollector(
            self.series, self.at.get(Use.DATE, self.at.get(Use.DAY)), self.layout.is_own_export
        )
        for row in tracked(rows, "Reading rows", self.context.progress):
            try:
                self.check_width(row)
                for entry in list(self.entries_in(row)):
                    collector.add(entry, row)
            except BadCell as error:
                self.batch.bad_rows.append(error)
        ask_about_columns(rows, self.batch.bad_rows)
        self.batch.entries = collector.entries()
        return self.batch

    def _check_columns(self) -> None:
        for use, found in self.columns.items():
            if len(found) > 1 and use not in REPEATABLE:
                raise only_one(self.sheet, use, found)
        for at in (at for use in CHANCE_USES | RESULT_USES for at in self.columns[use]):
            if (
                self.heading(at).days_on or self.heading(at).has("yesterday")
            ) and not self.shifts_days:
                raise UnclearColumns(
                    f"“{self.sheet.headings[at]}” is for another day than its row. Move its "
                    "values to that day's row, and take the word out of the heading."
                )
        if not self.is_complete():
            raise UnclearColumns(f"No column was recognised as {self.needs}.")
        if not (self.has_dates or self.context.options.date):
            question = "No column was recognised as the date. Which day are all of these for?"
            has_results = any(map(self.has_a_result, self.sheet))
            raise WhichDay(question, Outlook.BACK if has_results else self.series.schedule.outlook)

    def awaits_a_result(self, text: str) -> bool:
        return is_not_known(text)

    def has_a_result(self, row: Row) -> bool:
        return not all(self.awaits_a_result(row.text(self.at.get(use))) for use in RESULT_USES)

    def question(self, row: Row, day: date, **details: Any) -> Question:
        if cutoff := self.stamp(row, Use.CUTOFF):
            details["cutoff"] = cutoff.end(self.zone, self.series.zone)
        if Use.TAGS in self.at:
            details["tags"] = typed_names.tags(",".join(self._texts(row, Use.TAGS)))
        if Use.NOTE in self.at:
            details["note"] = "\n".join(self._texts(row, Use.NOTE))
        if not details.get("home") and (names := self.outcomes_in(row)):
            details["outcomes"] = names
        question = self.series.question_on(day, link=row.text(self.at.get(Use.ID)), **details)
        try:
            return self.series.checked_question(question)
        except InputError as error:
            named = next((u for u in (Use.OUTCOMES, Use.HOME, Use.TITLE) if u in self.at), Use.DATE)
            raise row.fault(self.at.get(named), error) from None

    def outcomes_in(self, row: Row) -> tuple[str, ...]:
        return outcomes_among(row.read(self.at.get(Use.OUTCOMES), cells.parts) or ())

    def _texts(self, row: Row, use: Use) -> list[str]:
        texts = (self.words_in(row, at) for at in self.columns[use])
        return list(filter(None, texts))
