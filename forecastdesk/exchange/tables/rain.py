"""Tables of days: rain diaries and the readings of gauges."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import cached_property
from itertools import pairwise
from typing import Any

from forecastdesk.exchange import cells, headings, stamps
from forecastdesk.exchange.options import Ambiguous, Reply
from forecastdesk.exchange.sheet import Row
from forecastdesk.exchange.tables.base import TableReader
from forecastdesk.exchange.totals import daily_totals
from forecastdesk.exchange.uses import Use
from forecastdesk.model.amounts import REMARKABLE_MM, Unit
from forecastdesk.model.batch import Batch
from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import DAY, MIDNIGHT
from forecastdesk.model.records import Entry
from forecastdesk.text import show

_UNIT_NAMES = {
    Unit.MM: "Millimetres",
    Unit.INCH: "Inches",
    Unit.TENTH_MM: "Tenths of a millimetre",
    Unit.CM: "Centimetres",
}
_NO_READING = "days without a reading or a forecast"


class RainTable(TableReader):
    needs = "the chance of rain, the amount or the outcome"

    def is_complete(self) -> bool:
        return bool({Use.PROBABILITY, Use.TIP, Use.AMOUNT, Use.OUTCOME} & self.at.keys())

    def read(self) -> Batch:
        self._readings: dict[datetime, float | None] = {}
        if self._is_station and Use.DATE in self.at:
            days = [text for text in self.sheet.column(self.at[Use.DATE]) if text]
            if days and all(map(stamps.is_month, days)):
                raise _monthly()
        super().read()
        self._finish()
        return self.batch

    @cached_property
    def _is_station(self) -> bool:
        return Use.AMOUNT in self.at and not {Use.PROBABILITY, Use.TIP} & self.at.keys()

    @cached_property
    def _morning(self) -> bool:
        return self.layout.is_morning(self.context.options)

    @cached_property
    def _unit(self) -> Unit:
        at = self.at[Use.AMOUNT]
        heading = self.sheet.headings[at]
        unit = self.context.options.unit or headings.parse(heading).unit or self.layout.unit
        if unit is None and any(map(cells.needs_unit, self.sheet.column(at))):
            question = f"The file does not say which unit “{heading}” is in. Which is it?"
            raise Ambiguous.between(question, "unit", _UNIT_NAMES)
        return unit or Unit.MM

    @cached_property
    def _is_hourly(self) -> bool:
        """Whether rows are readings at times of day, to be summed over the series' window."""
        if not self._is_station or Use.DATE not in self.at:
            return False
        columns = [self.at[use] for use in (Use.DATE, Use.TIME) if use in self.at]
        written = {tuple(row[at] for at in columns) for row in self.sheet.rows}
        if not any(":" in "".join(texts) for texts in written):
            return False
        days = {stamps.day_text(texts[0]) for texts in written}
        return len(written) >= 1.5 * len(days)

    def entries_in(self, row: Row) -> Iterator[Entry]:
        when = self.when(row)
        measured: dict[str, Any] = {}
        if Use.AMOUNT in self.at:
            unit = self._unit
            amount = row.read(self.at[Use.AMOUNT], lambda text: cells.amount(text, unit))
            if self._is_hourly:
                self._note_reading(row, when, amount)
                return
            if amount is not None:
                span = row.read(self.at.get(Use.SPAN), cells.whole) or 1
                measured = {"amount_mm": amount, "span_days": span}
        question = self.question(row, when.day)
        forecasts = tuple(self.single_forecasts(row, question))
        result = self.resolution(row, question, **measured)
        if result and self._morning:
            yield Entry(self.series.question_on(when.day - DAY), (), result)
        elif not (result or forecasts or question.note or question.link):
            self.batch.left_out[_NO_READING] += 1
        own_result = None if self._morning else result
        if forecasts or own_result or question.note or question.link:
            yield Entry(question, forecasts, own_result)

    def _note_reading(self, row: Row, when: stamps.Stamp, amount: float | None) -> None:
        moment = when.moment(self.zone)
        if moment in self._readings and when.clock is not None:
            # The hour that repeats when the clocks go back.
            moment = when._replace(clock=when.clock.replace(fold=1)).moment(self.zone)
        if self._readings.setdefault(moment, amount) != amount:
            raise row.fault(
                self.at[Use.AMOUNT], "Another row has a different reading for this time."
            )

    def _finish(self) -> None:
        if self._readings:
            self._sum_readings()
        elif self._is_station and self.batch.entries:
            self._check_daily_totals()
        if self._is_station and not (self.batch.bad_rows or self.batch.entries):
            raise InputError("The file holds no usable reading of rain.")
        amounts = [
            entry.resolution.amount_mm if entry.resolution else None for entry in self.batch.entries
        ]
        if (most := max(filter(None, amounts), default=0)) > REMARKABLE_MM:
            day = show.day(self.batch.entries[amounts.index(most)].question.day)
            self.batch.notes.append(
                f"{day} has {show.amount(most, Unit.MM)} of rain. Is the unit right?"
            )
        if None in amounts and 0 not in amounts and any(amounts):
            self.batch.notes.append(
                "No amount is 0. Blank ones stay open: if they mean dry, write 0 there."
            )
        if self.contradictions:
            threshold = show.amount(self.series.rain.threshold_mm, self.series.rain.unit)
            self.batch.notes.append(
                f"On {show.count(self.contradictions, 'day')} the stated outcome differs from what "
                f"the amount gives at {threshold}. The amount counts."
            )
        if self._morning and not self._readings:
            self.batch.notes.append(
                "Each reading is dated the morning it was taken, so it counts for the day before."
            )

    def _sum_readings(self) -> None:
        gaps = Counter(b - a for a, b in pairwise(sorted(self._readings)))
        usual, times = gaps.most_common(1)[0] if gaps else (DAY, 0)
        step = usual if times > 0.8 * gaps.total() and usual < DAY else None
        after = self._morning or self.layout.stamped_after
        back = (step / 2 if step else timedelta(seconds=1)) if after else timedelta(0)
        readings = {moment - back: amount for moment, amount in self._readings.items()}
        summed = daily_totals(self.series, readings, step, self.layout.origin)
        self.batch.entries = summed.entries
        self.batch.left_out += summed.left_out
        self.batch.notes.append(f"Readings are summed over each day's window, {self._window}.")

    @property
    def _window(self) -> str:
        return show.window(self.series.rain.start, self.series.rain.end)

    def _check_daily_totals(self) -> None:
        days = [entry.question.day + DAY * self._morning for entry in self.batch.entries]
        if len(days) > 2 and all(day.day == 1 for day in days):
            raise _monthly()
        rules = self.series.rain
        if not rules.whole_day and Use.ID not in self.at:
            whole_day = f"{rules.start:%H:%M}-{rules.start:%H:%M}"
            raise Ambiguous(
                f"The file holds daily totals, but the days of “{self.series.name}” run only "
                f"{self._window}. Import into a new series, or change this one's window.",
                "window",
                [Reply("Make its window 24 hours long", whole_day, (rules.start, rules.start))],
            )
        if self.layout.period or rules.start != MIDNIGHT:
            period = self.layout.period or "over a day that the file does not define"
            self.batch.notes.append(
                f"These totals run {period}; the series' days run {self._window}."
            )


def _monthly() -> InputError:
    return InputError("The file holds one total a month. A rain series needs daily readings.")
