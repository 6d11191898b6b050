"""Rows that are readings at times of day, which come together over each day's window."""

from datetime import datetime, timedelta

from forecastdesk.exchange import counters, totals
from forecastdesk.exchange.headings import Accrual
from forecastdesk.exchange.options import (
    Conflict,
    UnclearColumns,
)
from forecastdesk.exchange.sheet import Row
from forecastdesk.exchange.stamps import Stamp
from forecastdesk.exchange.tables.element import COUNTER_NOTE, ElementReader
from forecastdesk.exchange.totals import usual_step
from forecastdesk.model.amounts import Amount, total_of
from forecastdesk.model.batch import Batch
from forecastdesk.text import show


class TimedRows:
    def __init__(self, reader: ElementReader) -> None:
        self._reader = reader
        self._readings: dict[datetime, Amount | None] = {}

    def __bool__(self) -> bool:
        return bool(self._readings)

    def add(self, row: Row, when: Stamp) -> None:
        reader = self._reader
        moment, amount = when.moment(reader.zone), reader.amount_in(row)
        if moment in self._readings and when.clock is not None:
            # The hour that repeats when the clocks go back.
            moment = when._replace(clock=when.clock.replace(fold=1)).moment(reader.zone)
        other = self._readings.get(moment)
        if other and amount and not reader.element.adds_up:  # both were seen, so the extreme counts
            self._readings[moment] = total_of([other, amount], reader.element.combine)
        elif self._readings.setdefault(moment, amount) != amount:
            raise row.fault(
                reader.column, Conflict("Another row has a different reading for this time.")
            )

    def sum_into(self, batch: Batch) -> None:
        reader, series = self._reader, self._reader.series
        amounts = totals.by_day(series, totals.Timed.of(self._up_to_each_stamp(batch)))
        summed = totals.as_batch(
            series, amounts, reader.layout.origin, take_gaps=reader.context.options.take_gaps
        )
        batch.entries, batch.gap_days = summed.entries, summed.gap_days
        batch.left_out += summed.left_out
        verb = "summed" if reader.element.adds_up else "taken"
        batch.notes += [
            f"Readings are {verb} over each day's window, {show.window(series.window)}.",
            *summed.notes,
        ]

    def _up_to_each_stamp(self, batch: Batch) -> dict[datetime, Amount | None]:
        reader, readings = self._reader, self._readings
        if reader.own_heading.accrual is Accrual.ROLLING:
            raise UnclearColumns(
                f"“{reader.column_name}” looks back over the rows before it, so it cannot be "
                "added up. Is there a column with the day's total?"
            )
        values = {moment: amount.value for moment, amount in readings.items() if amount}
        if values and reader.can_count:
            batch.is_counter = reader.is_counter(values)
        if batch.is_counter:
            batch.notes.append(COUNTER_NOTE)
            return dict.fromkeys(readings) | counters.steps(values, reader.series)
        step = usual_step(sorted(readings))
        if reader.own_heading.accrual is Accrual.HOUR and step != timedelta(hours=1):
            raise UnclearColumns(
                f"“{reader.column_name}” is rain per hour, which cannot be added up over "
                "rows that are not an hour apart. Is there a column with the day's total?"
            )
        if reader.stamps_starts:
            return {moment + step: amount for moment, amount in readings.items()}
        return readings
