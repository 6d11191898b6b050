"""Tables of days: rain diaries and the readings of gauges."""

from collections import Counter
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from functools import cached_property
from itertools import pairwise

from msgspec.structs import replace

from forecastdesk.exchange import cells, headings, stamps
from forecastdesk.exchange.options import Ambiguous, Reply
from forecastdesk.exchange.sheet import Row
from forecastdesk.exchange.tables.base import TableReader
from forecastdesk.exchange.totals import daily_totals
from forecastdesk.exchange.uses import Use
from forecastdesk.model.amounts import REMARKABLE_MM, Amount, Unit
from forecastdesk.model.batch import Batch
from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import DAY, MIDNIGHT
from forecastdesk.model.records import Entry, Reading
from forecastdesk.model.results import OPEN
from forecastdesk.model.stations import LONGEST_READING_DAYS, best_by_day
from forecastdesk.reconcile.totals import regrouped
from forecastdesk.text import show

_UNIT_NAMES = {
    Unit.MM: "Millimetres",
    Unit.INCH: "Inches",
    Unit.TENTH_MM: "Tenths of a millimetre",
    Unit.CM: "Centimetres",
}
_NO_READING = "days without a reading or a forecast"


class RainTable(TableReader):
    title = "Rain"
    needs = "the chance of rain, the amount or the outcome"
    telling = frozenset({Use.AMOUNT})
    exported = "date forecaster probability outcome amount span until marked range"
    tip_guide = "Under Tip, give your chance of rain in percent."
    tip_columns = ()

    def is_complete(self) -> bool:
        return bool({Use.PROBABILITY, Use.TIP, Use.AMOUNT, Use.OUTCOME} & self.at.keys())

    def read(self) -> Batch:
        self._readings: dict[datetime, Amount | None] = {}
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
        when, amount = self.when(row), None
        if Use.AMOUNT in self.at:
            unit = self._unit
            amount = row.read(self.at[Use.AMOUNT], lambda text: cells.amount(text, unit))
            if self._is_hourly:
                self._note_reading(row, when, amount)
                return
        question = self.question(row, when.day)
        forecasts = tuple(self.single_forecasts(row, question))
        measured_day = when.day - DAY if self._morning else when.day
        reading = self._reading(row, measured_day, amount) if amount else None

        resolution = self.resolution(row, question, reading=reading)
        is_remarked = bool(forecasts or question.note or question.link)
        if not (resolution or reading or is_remarked):
            self.batch.left_out[_NO_READING] += 1
        elif not self._morning:
            yield Entry(question, forecasts, resolution, reading)
        else:
            if resolution or reading:
                yield Entry(self.series.question_on(when.day - DAY), (), resolution, reading)
            if is_remarked:
                yield Entry(question, forecasts)

    def _reading(self, row: Row, last: date, amount: Amount) -> Reading:
        span = row.read(self.at.get(Use.SPAN), cells.whole) or 1
        if span > LONGEST_READING_DAYS:
            raise row.fault(
                self.at[Use.SPAN], f"A reading covers 1 to {LONGEST_READING_DAYS} days."
            )
        if until := self.stamp(row, Use.UNTIL):
            if not 0 <= (until.day - last).days < span:
                raise row.fault(self.at[Use.UNTIL], "The reading does not cover this row's day.")
            last = until.day
        return Reading(
            last - (span - 1) * DAY, last, amount, self.layout.origin, self.known_at(row)
        )

    def _regroup_totals(self) -> None:
        entries, tie = self.batch.entries, self.series.tied
        by_day = {entry.question.day: entry.reading for entry in entries if entry.reading}
        decided = {
            e.question.day for e in entries if e.resolution or (e.reading and e.reading.span == 1)
        }
        best = best_by_day(regrouped(by_day, decided, lambda total: tie.outcome(total) != OPEN))
        self.batch.entries = [
            replace(entry, reading=best.get(entry.question.day)) for entry in entries
        ]

    def _note_reading(self, row: Row, when: stamps.Stamp, amount: Amount | None) -> None:

        moment = when.moment(self.zone)
        if moment in self._readings and when.clock is not None:
            # The hour that repeats when the clocks go back.
            moment = when._replace(clock=when.clock.replace(fold=1)).moment(self.zone)
        if self._readings.setdefault(moment, amount) != amount:
            raise row.fault(
                self.at[Use.AMOUNT], "Another row has a different reading for this time."
            )

    def _finish(self) -> None:
        if self.layout.repeats_totals and Use.UNTIL not in self.at:
            self._regroup_totals()
        if self._readings:
            self._sum_readings()
        elif self._is_station and self.batch.entries:
            self._check_daily_totals()
        if self._is_station and not (self.batch.bad_rows or self.batch.entries):
            raise InputError("The file holds no usable reading of rain.")
        amounts = [e.reading.amount.value if e.reading else None for e in self.batch.entries]

        if (most := max(filter(None, amounts), default=0)) > REMARKABLE_MM:
            day = show.day(self.batch.entries[amounts.index(most)].question.day)
            self.batch.notes.append(
                f"{day} has {show.amount(Amount(most), Unit.MM)} of rain. Is the unit right?"
            )
        if None in amounts and 0 not in amounts and any(amounts):
            self.batch.notes.append(
                "No amount is 0. Blank ones stay open: if they mean dry, write 0 there."
            )
        if self.contradictions:
            threshold = show.amount(Amount(self.series.tied.threshold), self.series.station.unit)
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
        return show.window(self.series.window)

    def _check_daily_totals(self) -> None:
        shift = DAY if self._morning else timedelta(0)
        days = [entry.question.day + shift for entry in self.batch.entries]
        if len(days) > 2 and all(day.day == 1 for day in days):
            raise _monthly()
        window = self.series.window
        if not window.is_whole_day and Use.ID not in self.at:
            whole_day = f"{window.start:%H:%M}-{window.start:%H:%M}"
            raise Ambiguous(
                f"The file holds daily totals, but the days of “{self.series.name}” run only "
                f"{self._window}. Import into a new series, or change this one's window.",
                "window",
                [Reply("Make its window 24 hours long", whole_day, (window.start, window.start))],
            )
        if self.layout.period or window.start != MIDNIGHT:
            period = self.layout.period or "over a day that the file does not define"
            self.batch.notes.append(
                f"These totals run {period}; the series' days run {self._window}."
            )


def _monthly() -> InputError:
    return InputError("The file holds one total a month. A rain series needs daily readings.")
