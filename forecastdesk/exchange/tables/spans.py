"""Over how many days a row's amount fell, by a column of days or by a remark."""

import math
import re
from contextlib import suppress
from datetime import date
from functools import cached_property, partial

from forecastdesk.exchange import cells
from forecastdesk.exchange.layout import OWN_LAYOUT
from forecastdesk.exchange.options import Ambiguous, BadCell, mapping
from forecastdesk.exchange.sheet import Row
from forecastdesk.exchange.tables.element import ElementReader
from forecastdesk.exchange.uses import Use
from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import DAY
from forecastdesk.model.stations import LONGEST_READING_DAYS, checked_span
from forecastdesk.text.calendar_days import DASHES, UNTIL
from forecastdesk.text.days import month_named
from forecastdesk.text.due_dates import ANY_WEEKDAY
from forecastdesk.text.unit_words import unit_named

_ROUNDING = 0.15
_OVER_DAYS = re.compile(
    r"(?i)\b(\d\d?)[- ]days? (?:total|accum)|total (?:of|for|over) (\d\d?) days"
)
_A_FIGURE_BEHIND = re.compile(r'[\s:=]*(?:is |was |now )?(\d+(?:[.,]\d+)?) ?([^\W\d]+|"|)')
_A_TIME_OR_A_DATE = re.compile(
    rf"(?i)0\d|\d+\.\d+\.(?:\d| ?(?:[{DASHES}]|{UNTIL}) ?\d)|"
    r"(\d+) to (?:\1(?!\d)|\d+\b(?! ?[ap]m|:))|"
    rf"\d+ ?(?:[{DASHES}/:]\d|(?:st|nd|rd|th|h|hrs?|hours|days|[ap]m|o.clock)\b)"
)
_TWO_DAYS = re.compile(
    rf"(?i)(\d\d?)(?: (?:{ANY_WEEKDAY}))? ?"
    rf"(?:(?:[{DASHES}&+]|, |and|{UNTIL}) ?(\d\d?)(?:st|nd|rd|th)?\b"
    rf"|(?:{UNTIL}) (?:today|{ANY_WEEKDAY})\b(?! ?\d))"
)
_DAYS_OF_A_MONTH = re.compile(
    rf"(?:\d+\.?(?:, | (?:and|&|{UNTIL}) | ?[{DASHES}] ?))*\d+\.? ?(?:of )?([^\W\d]+)"
)


class Spans:
    def __init__(self, table: ElementReader) -> None:
        self._table = table

    def of(self, row: Row) -> int:
        at = self._table.at
        if Use.SPAN in at:
            return row.read(at[Use.SPAN], partial(self._in_its_cell, row)) or 1
        return self._by_its_remark(row) if Use.NOTE in at else 1

    def _by_its_remark(self, row: Row) -> int:
        """Such as "3 day total"."""
        remark = row.text(self._table.at.get(Use.NOTE))
        said = _OVER_DAYS.search(remark)
        span = int(said[1] or said[2]) if said else 1
        if said is None or self._starts_with_another_amount(remark[said.end() :], row, span):
            return 1
        return span if 0 < span <= LONGEST_READING_DAYS and self._fits(row, span) else 1

    def _starts_with_another_amount(self, words: str, row: Row, span: int) -> bool:
        """As in "7-day total 31 mm", beside the day's own 5."""
        found, own = _A_FIGURE_BEHIND.match(words), self._table.amount_in(row)
        if found is None or _A_TIME_OR_A_DATE.match(words, found.start(1)):
            return False
        if (dated := _DAYS_OF_A_MONTH.match(words, found.start(1))) and month_named(dated[1]):
            return False
        if self._names_its_days(words[found.start(1) :], row, span):
            return False
        unit = found[2] if unit_named(found[2]) else ""
        bare, named = (self._value_of(text) for text in (found[1], f"{found[1]} {unit}".strip()))
        # A longer total holds the day's own amount, and so is more than that.
        return own is None or (named > own.value + _ROUNDING and bare != own.value)

    def _names_its_days(self, words: str, row: Row, span: int) -> bool:
        """As in "3 day total 14 - 16", on the 16th. It may begin on the day of the last reading."""
        if (found := _TWO_DAYS.match(words)) is None:
            return False
        last = self._table.when(row).day
        days = [(last - DAY * back).day for back in range(span, -1, -1)]
        return int(found[1]) in days[:2] and int(found[2] or last.day) in days[1:]

    def _value_of(self, text: str) -> float:
        try:
            amount = self._table.read_amount(text)
        except InputError:  # more than a day can have
            return math.inf
        return amount.value if amount else math.inf

    def _fits(self, row: Row, span: int) -> bool:
        """A total covers no earlier day that has its own amount."""
        last = self._table.when(row).day
        return self._days_with_amounts.isdisjoint(last - DAY * back for back in range(1, span))

    @cached_property
    def _may_count_other_days(self) -> bool:
        """A column of "Days" was only guessed to be the totals' lengths."""
        is_chosen = any(use is Use.SPAN for use, _ in self._table.context.options.map)
        is_vague = self._table.heading(self._table.at[Use.SPAN]).may_be_a_span
        return is_vague and not is_chosen and self._table.layout == OWN_LAYOUT

    @cached_property
    def _counts_single_days(self) -> bool:
        return 1 in map(cells.whole, set(self._table.sheet.column(self._table.at[Use.SPAN])))

    def _in_its_cell(self, row: Row, text: str) -> int:
        span = cells.whole(text) or 1
        if span > 1 and self._may_count_other_days:
            is_plain = self._counts_single_days and self._fits(row, span)
            if not is_plain or span > LONGEST_READING_DAYS:
                self._ask_about_the_days()
        return checked_span(span)

    def _ask_about_the_days(self) -> None:
        name = self._table.sheet.headings[self._table.at[Use.SPAN]]
        replies = [mapping("Yes", (Use.SPAN, name)), mapping("No, do not use it", (None, name))]
        raise Ambiguous(f"Does “{name}” say over how many days an amount fell?", "map", replies)

    @cached_property
    def _days_with_amounts(self) -> set[date]:
        days = set()
        for row in self._table.sheet:
            with suppress(BadCell):  # reported when its row is read
                if self._table.amount_in(row):
                    days.add(self._table.when(row).day)
        return days
