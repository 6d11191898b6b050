"""Goes through a table's rows, and reads the day and the question of each."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from datetime import date, datetime
from typing import Any, ClassVar

from forecastdesk.exchange import cells, stamps
from forecastdesk.exchange.doubts import ask_about_columns, only_one
from forecastdesk.exchange.options import (
    Ambiguous,
    BadCell,
    UnclearColumns,
)
from forecastdesk.exchange.sheet import Row, is_summary
from forecastdesk.exchange.stamps import Stamp
from forecastdesk.exchange.tables.collector import QuestionCollector
from forecastdesk.exchange.tables.columns import ColumnReader
from forecastdesk.exchange.uses import CHANCE_USES, NUMBER_USES, REPEATABLE, RESULT_USES, Use
from forecastdesk.model.batch import Batch
from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import END_OF_DAY, checked_day
from forecastdesk.model.progress import tracked
from forecastdesk.model.records import (
    Entry,
    Question,
    fold,
)
from forecastdesk.text import typed

_STAMPED = (Use.DATE, Use.MADE, Use.CUTOFF, Use.KNOWN, Use.ENTERED, Use.UNTIL, *NUMBER_USES)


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
        self.order = stamps.order_of(
            (row[at] for use in _STAMPED for at in self.columns[use] for row in self.sheet.rows),
            self.context.options.dates,
            self.layout.dates,
        )
        self.batch.date_order = self.order
        rows = list(self.sheet)
        collector = QuestionCollector(
            self.series, self.at.get(Use.DATE, self.at.get(Use.DAY)), Use.ENTERED in self.at
        )
        for row in tracked(rows, "Reading rows", self.context.progress):
            if self._is_remark(row):
                self.batch.left_out["lines that hold only a remark or a total"] += 1
                continue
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
            if self.heading(at).has("tomorrow", "yesterday") and not self.shifts_days:
                raise UnclearColumns(
                    f"“{self.sheet.headings[at]}” is for another day than its row. Move its "
                    "values to that day's row, and take the word out of the heading."
                )
        if not self.is_complete():
            raise UnclearColumns(f"No column was recognised as {self.needs}.")
        if not (self._has_dates or self.context.options.date):
            question = "No column was recognised as the date. Which day are all of these for?"
            raise Ambiguous(question, "date", [])

    @property
    def _has_dates(self) -> bool:
        return Use.DATE in self.at or {Use.YEAR, Use.MONTH, Use.DAY} <= self.at.keys()

    def _is_remark(self, row: Row) -> bool:
        first = next(filter(None, row.cells), "")
        if first.startswith("#") and not stamps.is_date(row.text(self.at.get(Use.DATE))):
            return True
        if row.text(self.at.get(Use.DATE, self.at.get(Use.YEAR)))[:1].isdigit():
            return False
        alone = self._has_dates and sum(map(bool, row.cells)) == 1 and not stamps.is_date(first)
        return alone or is_summary(row.cells)

    def stamp(self, row: Row, use: Use) -> Stamp | None:
        at = self.at.get(use)
        return None if at is None else row.read(at, lambda text: stamps.stamp(text, self.order))

    def when(self, row: Row) -> Stamp:
        """The row's day, and its time if one is given."""
        if Use.DATE in self.at:
            found = row.need(self.at[Use.DATE], lambda text: stamps.stamp(text, self.order))
        elif self._has_dates or self.context.options.date is None:
            found = Stamp(self._day_from_parts(row))
        else:
            found = Stamp(self.context.options.date)
        found = row.read(self.at.get(Use.TIME, self.at.get(Use.HOUR)), found.at) or found
        return found.local_to(self.series.zone)

    def _day_from_parts(self, row: Row) -> date:
        year, day = (row.need(self.at[use], cells.whole) for use in (Use.YEAR, Use.DAY))
        month = row.need(
            self.at[Use.MONTH],
            lambda text: stamps.month_numbers().get(fold(text)) or cells.whole(text),
        )
        try:
            return checked_day(date(year, month, day))
        except (ValueError, InputError):
            raise row.fault(self.at[Use.DAY], f"There is no day {year}-{month}-{day}.") from None

    def question(self, row: Row, day: date, **details: Any) -> Question:
        if cutoff := self.stamp(row, Use.CUTOFF):
            details["cutoff"] = self.end_of(cutoff)
        if Use.TAGS in self.at:
            details["tags"] = typed.tags(",".join(self._texts(row, Use.TAGS)))
        if Use.NOTE in self.at:
            details["note"] = "\n".join(self._texts(row, Use.NOTE))
        if names := row.read(self.at.get(Use.OUTCOMES), cells.parts):
            details["outcomes"] = tuple(names)
        question = self.series.question_on(day, link=row.text(self.at.get(Use.ID)), **details)
        try:
            return self.series.checked_question(question)
        except InputError as error:
            named = next((u for u in (Use.OUTCOMES, Use.HOME, Use.TITLE) if u in self.at), Use.DATE)
            raise row.fault(self.at.get(named), error) from None

    def _texts(self, row: Row, use: Use) -> list[str]:
        texts = (self.words_in(row, at) for at in self.columns[use])
        return list(filter(None, texts))

    def end_of(self, stamp: Stamp) -> datetime:
        return (stamp if stamp.is_timed else Stamp(stamp.day, END_OF_DAY)).moment(self.zone)
