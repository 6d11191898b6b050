"""A table's column for one element of a station: its unit, its values, and whether it counts up."""

from collections.abc import Callable, Sequence, Set
from contextlib import suppress
from datetime import datetime
from functools import cache, cached_property
from itertools import islice

from forecastdesk.exchange import cells, column_units, counters, thousands
from forecastdesk.exchange.headings import Accrual, ParsedHeading
from forecastdesk.exchange.layout import OWN_LAYOUT
from forecastdesk.exchange.options import (
    Ambiguous,
    BadCell,
    Reply,
)
from forecastdesk.exchange.sheet import Row
from forecastdesk.exchange.tables.base import TableReader
from forecastdesk.exchange.uses import USE_FOR, Use, has_forecasts
from forecastdesk.model.amounts import Amount
from forecastdesk.model.elements import Element, Measure
from forecastdesk.model.errors import InputError
from forecastdesk.model.units import Unit
from forecastdesk.text import typed

_ROWS_TO_TELL = 2000
_ENOUGH_DAYS = 10
COUNTER_NOTE = "The amounts are a running total. Its steps are taken as the rain."


class ElementReader(TableReader):
    @cached_property
    def element(self) -> Element:
        return self.series.tied.element

    @cached_property
    def column(self) -> int | None:
        """The column of readings."""
        return self.at.get(USE_FOR[self.element], self.at.get(Use.TEMPERATURE))

    @cached_property
    def is_a_stations(self) -> bool:
        return self.column is not None and not has_forecasts(self.at)

    def says(self, uses: Set[Use], *concepts: str) -> bool:
        return any(self.heading(at).has(*concepts) for use in uses for at in self.columns[use])

    @cached_property
    def stamps_starts(self) -> bool:
        return self.says({Use.DATE, Use.TIME}, "start", "lower")

    @cached_property
    def own_heading(self) -> ParsedHeading:
        return ParsedHeading() if self.column is None else self.heading(self.column)

    @cached_property
    def column_name(self) -> str:
        return "" if self.column is None else self.sheet.headings[self.column]

    def unit_of(self, columns: Sequence[int]) -> Unit | None:
        """None where no value in the columns needs one."""
        stated = (self.heading(at).unit for at in columns)
        options, element = self.context.options, self.element
        unit = column_units.chosen(element, next(filter(None, stated), None), self.layout, options)
        for at in columns if unit is None else ():
            if any(cells.needs_unit(text, element) for text in self.sheet.column(at)):
                raise column_units.question(element, self.sheet.headings[at])
        return unit

    @cached_property
    def measure(self) -> Measure:
        unit = self.unit_of([] if self.column is None else [self.column])
        return Measure(self.element, unit or self.element.stored_in)

    @cached_property
    def is_timed(self) -> bool:
        """Whether rows are readings at times of day, to be summed over the series' window."""
        if not self.is_a_stations:
            return False

        seen = set()
        for row in islice(self.sheet, _ROWS_TO_TELL):
            with suppress(BadCell):
                seen.add(self.when(row))
        return len(seen) >= 1.5 * len({when.day for when in seen}) > 0

    @cached_property
    def _may_count_up(self) -> bool:
        """Whether the heading is a counter's. In a table of days, "Daily rain" is none."""
        heading = self.own_heading
        is_daily = heading.has("daily", "day", "tags", "total") or heading.accrual is Accrual.EVENT
        runs_on = heading.accrual in (Accrual.SO_FAR, Accrual.LONG_RUN)
        return runs_on or (is_daily and self.is_timed)

    @property
    def can_count(self) -> bool:
        return self.element is Element.RAIN

    @property
    def _is_said_to_count(self) -> bool | None:
        """None where the file has to show it."""
        return self.context.options.counter if self.can_count else False

    def is_counter(self, values: dict[datetime, float]) -> bool:
        if self._is_said_to_count is not None:
            return self._is_said_to_count
        if self.layout != OWN_LAYOUT:
            return False
        looks = counters.looks_like_one(values, self.series)
        if looks in (None, self._may_count_up):
            return self._may_count_up
        if not self.is_timed and not self._may_count_up and len(values) < _ENOUGH_DAYS:
            return False

        replies = [
            Reply("A running total", "--counter", True),
            Reply("What fell since the row before", "--no-counter", False),
        ]
        raise Ambiguous(
            f"The values under “{self.column_name}” could be a running total. What are they?",
            "counter",
            replies,
        )

    def amount_in(self, row: Row) -> Amount | None:
        return row.read(self.column, self.read_amount)

    @cached_property
    def read_amount(self) -> Callable[[str], Amount | None]:
        return cache(self._amount_of)  # a station has few different values

    @cached_property
    def _marks_in_readings(self) -> frozenset[str]:
        texts = [] if self.column is None else self.sheet.column(self.column)
        return thousands.marks_in(texts, self.context.options.thousands)

    def _amount_of(self, text: str) -> Amount | None:
        is_counter = (
            self._may_count_up if self._is_said_to_count is None else self._is_said_to_count
        )
        # Only a counter in millimetres, or a day in their tenths, reaches a thousand.
        if self.measure.unit is Unit.TENTH_MM or (is_counter and self.measure.unit is Unit.MM):
            text = typed.ungrouped(text, self._marks_in_readings)
        if is_counter:  # a year's rain passes a day's limit
            with suppress(InputError):
                if (value := cells.number(text)) and value > 0:
                    return Amount(self.measure.stored(value))
        return cells.amount(text, self.measure)
