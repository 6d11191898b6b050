"""Reads one element of a station from a table, by the day or by the time, with its forecasts."""

from collections.abc import Iterator, Sequence, Set
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import cache, cached_property, partial
from itertools import islice

from msgspec.structs import replace

from forecastdesk.exchange import cells, column_units, counters, stamps, totals
from forecastdesk.exchange.doubts import ask_about_places
from forecastdesk.exchange.headings import ParsedHeading
from forecastdesk.exchange.layout import OWN_LAYOUT
from forecastdesk.exchange.options import (
    Ambiguous,
    BadCell,
    Conflict,
    Reply,
    UnclearColumns,
    mapping,
)
from forecastdesk.exchange.sheet import Row
from forecastdesk.exchange.stamps import Stamp
from forecastdesk.exchange.tables.base import TableReader
from forecastdesk.exchange.tables.collector import QuestionCollector
from forecastdesk.exchange.totals import usual_step
from forecastdesk.exchange.uses import CHANCE_USES, RESULT_USES, USE_FOR, Use
from forecastdesk.model.amounts import REMARKABLE_MM, Amount, total_of
from forecastdesk.model.batch import Batch
from forecastdesk.model.elements import RAIN_IN_MM, Element, Measure
from forecastdesk.model.errors import InputError
from forecastdesk.model.hours import is_read_in_the_morning
from forecastdesk.model.moments import DAY, MIDNIGHT, NOON, moment_at
from forecastdesk.model.records import Entry, Question, Reading
from forecastdesk.model.results import OPEN
from forecastdesk.model.stations import LONGEST_READING_DAYS, best_by_day
from forecastdesk.model.units import Unit
from forecastdesk.reconcile.totals import regrouped
from forecastdesk.text import describe, show

_ROWS_TO_TELL = 2000
_ENOUGH_DAYS = 10
_COUNTER = "The amounts are a running total. Its steps are taken as the rain."
_NO_READING = "days without a reading or a forecast"


class GaugeTable(TableReader):
    shifts_days = True

    @cached_property
    def element(self) -> Element:
        return self.series.tied.element

    @cached_property
    def _own(self) -> int | None:
        """The column of readings."""
        return self.at.get(USE_FOR[self.element], self.at.get(Use.TEMPERATURE))

    def is_complete(self) -> bool:
        return self._own is not None or bool((CHANCE_USES | {Use.OUTCOME}) & self.at.keys())

    def forecasts_in(self, row: Row, question: Question) -> Entry:
        return Entry(question, tuple(self.single_forecasts(row, question)))

    def read(self) -> Batch:
        self._readings: dict[datetime, Amount | None] = {}
        self._amount = cache(self._amount_in)  # a station has few different values
        if self._is_station and Use.DATE in self.at:
            days = [text for text in self.sheet.column(self.at[Use.DATE]) if text]
            if days and all(map(stamps.is_month, days)):
                raise _monthly()
        self._mornings = QuestionCollector(
            self.series, self.at.get(Use.DATE, self.at.get(Use.DAY)), False
        )
        if not self.context.options.only and not self.layout.is_own_export:
            ask_about_places(
                self.sheet, {at: use for use, found in self.columns.items() for at in found}
            )
        super().read()
        self._finish()
        return self.batch

    @cached_property
    def _is_station(self) -> bool:
        return self._own is not None and CHANCE_USES.isdisjoint(self.at)

    def _says(self, uses: Set[Use], *concepts: str) -> bool:
        return any(self.heading(at).has(*concepts) for use in uses for at in self.columns[use])

    @cached_property
    def _stamps_starts(self) -> bool:
        return self._says({Use.DATE, Use.TIME}, "start", "lower")

    @cached_property
    def _stamps_ends(self) -> bool:
        return self._is_station and self._says({Use.DATE}, "end")

    @cached_property
    def _is_of_yesterday(self) -> bool:
        return self._says(RESULT_USES, "yesterday")

    @cached_property
    def _days_on(self) -> tuple[timedelta, timedelta]:
        """From a row's date to the day of its chances, and to that of its result."""
        chances = [at for use in CHANCE_USES for at in self.columns[use]]
        later = [self.sheet.headings[at] for at in chances if self.heading(at).has("tomorrow")]
        if 0 < len(later) < len(chances):
            reply = mapping(f"Do not use “{later[0]}”", (None, later[0]))
            raise Ambiguous(f"“{later[0]}” is for another day than the rest.", "map", [reply])
        return DAY * bool(later), DAY * self._says(RESULT_USES, "tomorrow")

    def _is_morning(self, row: Row, when: Stamp) -> bool:
        """Whether the reading is for the day before its date. The user has the last word."""
        is_headed_so = self._is_of_yesterday or (self._stamps_ends and when.clock == MIDNIGHT)
        if self.element is Element.LOW and not is_headed_so:
            return False  # the low that is read in the morning is that morning's
        if self.context.options.morning is not None:
            return self.context.options.morning
        if is_headed_so or self._stamps_starts:
            return not self._stamps_starts

        if self._is_station and when.clock is not None and when.clock != MIDNIGHT:
            return is_read_in_the_morning(when.clock)
        is_morning = self.layout.morning(row) if self.layout.morning else False
        if is_morning is None:
            replies = [
                Reply("In the morning: for the day before", "--morning", True),
                Reply("Later: for the same day", "--no-morning", False),
            ]
            question = "The file does not say when this station's gauge is read. When is it?"
            raise Ambiguous(question, "morning", replies)
        return is_morning

    @cached_property
    def _heading(self) -> ParsedHeading:
        return ParsedHeading() if self._own is None else self.heading(self._own)

    @cached_property
    def _name(self) -> str:
        return "" if self._own is None else self.sheet.headings[self._own]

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
        unit = self.unit_of([] if self._own is None else [self._own])
        return Measure(self.element, unit or self.element.units[0])

    @cached_property
    def _is_hourly(self) -> bool:
        """Whether rows are readings at times of day, to be summed over the series' window."""
        if not self._is_station:
            return False

        seen = set()
        for row in islice(self.sheet, _ROWS_TO_TELL):
            with suppress(BadCell):
                seen.add(self.when(row))
        return len(seen) >= 1.5 * len({when.day for when in seen}) > 0

    @cached_property
    def _may_count_up(self) -> bool:
        """Whether the heading is a counter's. In a table of days, "Daily rain" is none."""
        heading = self._heading
        is_daily = heading.has("daily", "day", "tags", "total", "question") and self._is_hourly
        return self.element is Element.RAIN and (
            is_daily or heading.has("running", "longer", "month", "year")
        )

    def _is_counter(self, values: dict[datetime, float]) -> bool:
        if self.element is not Element.RAIN:
            return False
        if self.context.options.counter is not None:
            return self.context.options.counter
        if self.layout != OWN_LAYOUT:
            return False
        looks = counters.looks_like_one(values, self.series)
        if looks in (None, self._may_count_up):
            return self._may_count_up
        if not self._is_hourly and not self._may_count_up and len(values) < _ENOUGH_DAYS:
            return False

        replies = [
            Reply("A running total", "--counter", True),
            Reply("What fell since the row before", "--no-counter", False),
        ]
        raise Ambiguous(
            f"The values under “{self._name}” could be a running total. What are they?",
            "counter",
            replies,
        )

    def _amount_in(self, text: str) -> Amount | None:
        is_counter = self.element is Element.RAIN and self.context.options.counter
        if self._may_count_up or is_counter:  # a year's rain passes a day's limit
            with suppress(InputError):
                if (value := cells.number(text)) and value > 0:
                    return Amount(self.measure.stored(value))
        return cells.amount(text, self.measure)

    def entries_in(self, row: Row) -> Iterator[Entry]:
        when, amount = self.when(row), None
        if self._is_hourly:
            self._note_reading(row, when, row.read(self._own, self._amount))
            return
        if (
            USE_FOR[self.element] in self.at
        ):  # one temperature a day is neither its high nor its low
            amount = row.read(self._own, self._amount)
        has_result = amount is not None or bool(row.text(self.at.get(Use.OUTCOME)))
        is_morning = has_result and self._is_morning(row, when)
        said = self.forecasts_in(row, self.question(row, when.day + self._days_on[0]))
        question, forecasts = said.question, said.forecasts
        measured_day = when.day + self._days_on[1] - DAY * is_morning
        self.batch.has_mornings |= is_morning
        reading = self._reading(row, measured_day, amount) if amount else None
        resolution = self.resolution(row, question, reading=reading)
        is_remarked = bool(forecasts or question.note or question.link)
        if not (resolution or reading or is_remarked):
            self.batch.left_out[_NO_READING] += 1
        elif measured_day == question.day or not has_result:
            yield Entry(question, forecasts, resolution, reading)
        else:
            self._mornings.add(
                Entry(self.series.question_on(measured_day), (), resolution, reading), row
            )
            if is_remarked:
                yield Entry(question, forecasts)

    def _add_mornings(self) -> None:
        """Where a station moved its reading from the evening, the two amounts make one day."""
        by_day = {entry.question.day: entry for entry in self.batch.entries}
        for morning in self._mornings.entries():
            entry, reading = (
                by_day.get(morning.question.day, Entry(morning.question)),
                morning.reading,
            )
            if entry.reading and reading:
                amount = total_of([entry.reading.amount, reading.amount], self.element.combine)

                reading = replace(reading, amount=amount)
            by_day[morning.question.day] = replace(
                entry, resolution=morning.resolution, reading=reading
            )
        self.batch.entries = [by_day[day] for day in sorted(by_day)]
        if self.batch.has_mornings:
            self.batch.notes.append(
                "A reading that was taken in the morning counts for the day before."
            )

    def _take_daily_steps(self) -> None:
        readings = [entry.reading for entry in self.batch.entries if entry.reading]
        noon = partial(moment_at, wall_time=NOON, zone=self.zone)
        if readings and self._is_counter({noon(each.last): each.amount.value for each in readings}):
            steps = {each.last: each for each in counters.daily_steps(readings)}
            self.batch.entries = [
                replace(e, reading=steps.get(e.question.day)) for e in self.batch.entries
            ]
            self.batch.is_counter = True
            self.batch.notes.append(_COUNTER)

    def _reading(self, row: Row, last: date, amount: Amount) -> Reading:
        span = row.read(self.at.get(Use.SPAN) if self.element.adds_up else None, cells.whole) or 1
        if span > LONGEST_READING_DAYS:
            raise row.fault(
                self.at[Use.SPAN], f"A reading covers 1 to {LONGEST_READING_DAYS} days."
            )
        if until := self.stamp(row, Use.UNTIL):
            if not 0 <= (until.day - last).days < span:
                raise row.fault(self.at[Use.UNTIL], "The reading does not cover this row's day.")
            last = until.day
        return Reading(
            last - (span - 1) * DAY,
            last,
            amount,
            self.layout.origin,
            self.known_at(row),
            self.element,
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
        other = self._readings.get(moment)
        if other and amount and not self.element.adds_up:  # both were seen, so the extreme counts
            self._readings[moment] = total_of([other, amount], self.element.combine)
        elif self._readings.setdefault(moment, amount) != amount:
            raise row.fault(
                self._own, Conflict("Another row has a different reading for this time.")
            )

    def _finish(self) -> None:
        if self.layout.is_own_export and Use.UNTIL not in self.at and self.element.adds_up:
            self._regroup_totals()
        if self._mornings.entries():
            self._add_mornings()
        if self._readings:
            self._sum_readings()
        elif self._own is not None:
            self._take_daily_steps()
            if self._is_station and self.batch.entries:
                self._check_daily_totals()
        self._ask_about_contradictions()

        if self._is_station and not (
            self.batch.bad_rows or self.batch.entries or self.batch.gap_days
        ):
            raise NoReadings(self.element)
        if self.element is Element.RAIN:
            self._remark_on_amounts()
        if self.contradictions:
            self.batch.notes.append(
                f"On {show.count(self.contradictions, 'day')} the stated outcome differs from what "
                f"the reading gives for {describe.threshold(self.series.tied)}. The reading counts."
            )

    def _remark_on_amounts(self) -> None:
        amounts = [e.reading.amount.value if e.reading else None for e in self.batch.entries]

        if (most := max(filter(None, amounts), default=0)) > REMARKABLE_MM:
            day = show.day(self.batch.entries[amounts.index(most)].question.day)
            self.batch.notes.append(
                f"{day} has {show.amount(Amount(most), RAIN_IN_MM)} of rain. Is the unit right?"
            )
        if None in amounts and 0 not in amounts and any(amounts):
            self.batch.notes.append(
                "No amount is 0. Blank ones stay open: if they mean dry, write 0 there."
            )

    def _ask_about_contradictions(self) -> None:
        """An amount that so often belies the outcome may be the one that was forecast."""
        if self.contradictions >= max(2, len(self.batch.entries) / 4):
            self.ask_which_says_what_happened(USE_FOR[self.element])

    def _sum_readings(self) -> None:
        readings = self._readings
        if self._heading.has("rolling"):
            raise UnclearColumns(
                f"“{self._name}” looks back over the rows before it, so it cannot be "
                "added up. Is there a column with the day's total?"
            )
        values = {moment: amount.value for moment, amount in readings.items() if amount}
        if values and self.element is Element.RAIN:
            self.batch.is_counter = self._is_counter(values)
        if self.batch.is_counter:
            readings = dict.fromkeys(readings) | counters.steps(values, self.series)
            self.batch.notes.append(_COUNTER)
        elif self._heading.has("hourly", "hour", "rate") and usual_step(
            sorted(readings)
        ) != timedelta(hours=1):
            raise UnclearColumns(
                f"“{self._name}” is rain per hour, which cannot be added up over "
                "rows that are not an hour apart. Is there a column with the day's total?"
            )
        elif self._stamps_starts:
            step = usual_step(sorted(readings))
            readings = {moment + step: amount for moment, amount in readings.items()}
        take_gaps = self.context.options.take_gaps
        verb = "summed" if self.element.adds_up else "taken"
        amounts = totals.by_day(self.series, totals.Timed.of(readings))
        summed = totals.as_batch(self.series, amounts, self.layout.origin, take_gaps=take_gaps)
        self.batch.entries, self.batch.gap_days = summed.entries, summed.gap_days
        self.batch.left_out += summed.left_out
        self.batch.notes += [
            f"Readings are {verb} over each day's window, {self._window}.",
            *summed.notes,
        ]

    @property
    def _window(self) -> str:
        return show.window(self.series.window)

    def _check_daily_totals(self) -> None:
        shift = DAY if self.batch.has_mornings else timedelta(0)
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
        if self.element is Element.RAIN and (self.layout.period or window.start != MIDNIGHT):
            period = self.layout.period or "over a day that the file does not define"
            self.batch.notes.append(
                f"These totals run {period}; the series' days run {self._window}."
            )


class NoReadings(InputError):
    def __init__(self, element: Element) -> None:
        what = "rain" if element is Element.RAIN else f"the {element.noun}"
        super().__init__(f"The file holds no usable reading of {what}.")


def _monthly() -> InputError:
    return InputError("The file holds one value a month. A series needs daily readings.")
