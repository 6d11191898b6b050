"""Reads one element of a station from a table, by the day or by the time, with its forecasts."""

from collections.abc import Iterator
from datetime import date, timedelta
from functools import cached_property, partial

from msgspec.structs import replace

from forecastdesk.exchange import counters, stamps
from forecastdesk.exchange.doubts import ask_about_places, is_many
from forecastdesk.exchange.options import (
    Ambiguous,
    Reply,
    mapping,
)
from forecastdesk.exchange.sheet import Row
from forecastdesk.exchange.stamps import Stamp
from forecastdesk.exchange.tables.collector import QuestionCollector
from forecastdesk.exchange.tables.element import COUNTER_NOTE, ElementReader
from forecastdesk.exchange.tables.spans import Spans
from forecastdesk.exchange.tables.timed import TimedRows
from forecastdesk.exchange.uses import (
    CHANCE_USES,
    RESULT_USES,
    USE_FOR,
    Use,
    says_anything,
)
from forecastdesk.model.amounts import Amount, total_of
from forecastdesk.model.batch import Batch
from forecastdesk.model.elements import RAIN_IN_MM, Element
from forecastdesk.model.errors import InputError
from forecastdesk.model.hours import is_for_the_day_before
from forecastdesk.model.moments import DAY, MIDNIGHT, NOON, moment_at
from forecastdesk.model.records import Entry, Question, Reading
from forecastdesk.model.results import OPEN
from forecastdesk.model.stations import best_by_day
from forecastdesk.reconcile.totals import regrouped
from forecastdesk.text import describe, show

_NO_READING = "days without a reading or a forecast"


def _may_mean_dry(text: str) -> bool:
    """An empty cell or a dash. NA and M say that nothing is known."""
    return not text.strip("-–—")


class GaugeTable(ElementReader):
    shifts_days = True

    def is_complete(self) -> bool:
        return self.column is not None or says_anything(self.at)

    def forecasts_in(self, row: Row, question: Question) -> Entry:
        return Entry(question, tuple(self.single_forecasts(row, question)))

    def read(self) -> Batch:
        self._timed, self._spans = TimedRows(self), Spans(self)
        if self.is_a_stations and Use.DATE in self.at:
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
    def _stamps_ends(self) -> bool:
        return self.is_a_stations and self.says({Use.DATE}, "end")

    @cached_property
    def _is_of_yesterday(self) -> bool:
        return self.says(RESULT_USES, "yesterday")

    @cached_property
    def _days_on(self) -> tuple[timedelta, timedelta]:
        """From a row's date to the day of its chances, and to that of its result."""
        chances = [at for use in CHANCE_USES for at in self.columns[use]]
        ahead = {self.sheet.headings[at]: self.heading(at).days_on for at in chances}
        if len(set(ahead.values())) > 1:
            replies = [
                mapping(f"“{kept}”", *((None, name) for name in ahead if ahead[name] != days))
                for days, kept in {days: name for name, days in reversed(ahead.items())}.items()
            ]
            question = "The chances are for different days, and one import reads one day's. Which?"
            raise Ambiguous(question, "map", replies[::-1])
        results = (self.heading(at).days_on for use in RESULT_USES for at in self.columns[use])
        return DAY * max(ahead.values(), default=0), DAY * max(results, default=0)

    def _is_morning(self, row: Row, when: Stamp) -> bool:
        """Whether the reading is for the day before its date. The user has the last word."""
        is_headed_so = self._is_of_yesterday or (self._stamps_ends and when.clock == MIDNIGHT)
        if self.element.is_seen_at_dawn and not is_headed_so:
            return False  # the low that is read in the morning is that morning's
        if self.context.options.morning is not None:
            return self.context.options.morning
        if is_headed_so or self.stamps_starts:
            return not self.stamps_starts

        if self.is_a_stations and when.clock is not None and when.clock != MIDNIGHT:
            return is_for_the_day_before(when.clock, self.series.window)
        is_morning = self.layout.morning(row, self.series.window) if self.layout.morning else False
        if is_morning is None:
            replies = [
                Reply("In the morning: for the day before", "--morning", True),
                Reply("Later: for the same day", "--no-morning", False),
            ]
            question = "The file does not say when this station's gauge is read. When is it?"
            raise Ambiguous(question, "morning", replies)
        return is_morning

    def entries_in(self, row: Row) -> Iterator[Entry]:
        when = self.when(row).as_a_start() if self.stamps_starts else self.when(row)
        if self.is_timed:
            self._timed.add(row, when)
            return
        # One temperature a day is neither its high nor its low.
        amount = self.amount_in(row) if USE_FOR[self.element] in self.at else None

        has_result = amount is not None or not self.awaits_a_result(
            row.text(self.at.get(Use.OUTCOME))
        )
        is_morning = has_result and self._is_morning(row, when)
        day = when.day if self.is_a_stations else self.day_in(row)  # a gauge's is its observer's
        said = self.forecasts_in(row, self.question(row, day + self._days_on[0]))
        question, forecasts = said.question, said.forecasts
        measured_day = day + self._days_on[1] - DAY * is_morning
        self.batch.has_mornings |= is_morning
        reading = self._reading(row, measured_day, amount) if amount else None
        resolution = self.resolution(row, question, reading=reading)
        entry = Entry(question, forecasts, resolution, reading)
        if entry.is_blank:
            self.batch.left_out[_NO_READING] += 1
        elif measured_day == question.day or not has_result:
            yield entry
        else:
            self._mornings.add(
                Entry(self.series.question_on(measured_day), (), resolution, reading), row
            )
            if entry.is_worth_storing:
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
            # A dry night does not undo what fell on the evening before it.
            settled = self.series.tied.lasting_outcome
            has_happened = reading is None and self.series.outcome_of(entry) == settled
            by_day[morning.question.day] = replace(
                entry,
                resolution=entry.resolution if has_happened else morning.resolution,
                reading=reading or entry.reading,
            )
        self.batch.entries = [by_day[day] for day in sorted(by_day)]
        if self.batch.has_mornings:
            self.batch.notes.append(
                "A reading that was taken in the morning counts for the day before."
            )

    def _take_daily_steps(self) -> None:
        readings = [entry.reading for entry in self.batch.entries if entry.reading]
        noon = partial(moment_at, wall_time=NOON, zone=self.zone)
        if readings and self.is_counter({noon(each.last): each.amount.value for each in readings}):
            steps = {
                each.last: each
                for each in counters.daily_steps(readings)
                if each.span == 1 or self.series.takes_totals
            }
            self.batch.entries = [
                replace(e, reading=steps.get(e.question.day)) for e in self.batch.entries
            ]
            self.batch.is_counter = True
            self.batch.notes.append(COUNTER_NOTE)

    def _reading(self, row: Row, last: date, amount: Amount) -> Reading:
        span = self._spans.of(row) if self.element.adds_up else 1
        if span > 1 and not (self.series.takes_totals or self.layout.is_own_export):
            raise row.fault(
                self.at.get(Use.SPAN), "A total over several days needs days of 24 hours."
            )
        if until := self.stamp(row, Use.UNTIL):
            if not 0 <= (until.day - last).days < span:
                raise row.fault(self.at[Use.UNTIL], "The reading does not cover this row's day.")
            last = until.day
        # On a marked day the time may be the mark's, and the reading also decides others.
        known = None if row.text(self.at.get(Use.MARKED)) else self.known_at(row)
        first = last - (span - 1) * DAY
        return Reading(first, last, amount, self.layout.origin, known, self.element)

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

    def _finish(self) -> None:
        if self.layout.is_own_export and Use.UNTIL not in self.at and self.element.adds_up:
            self._regroup_totals()
        if self._mornings.entries():
            self._add_mornings()
        if self._timed:
            self._timed.sum_into(self.batch)
        elif self.column is not None:
            self._take_daily_steps()
            if self.is_a_stations and self.batch.entries:
                self._check_daily_totals()
        elif not self.series.asks_for_numbers:
            self.ask_about_ticks()
        self._ask_about_contradictions()

        if self.is_a_stations and not (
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

        readings = (entry.reading for entry in self.batch.entries if entry.reading)
        most = max(readings, key=lambda reading: reading.amount.value, default=None)
        if most and most.is_remarkable:
            amount = show.amount(most.amount, RAIN_IN_MM)
            self.batch.notes.append(
                f"{show.day(most.last)} has {amount} of rain. Is the unit right?"
            )

        written = [] if self.column is None or self.is_timed else self.sheet.column(self.column)
        blanks = set(filter(_may_mean_dry, set(written)))
        lacks_dry_days = any(amounts) and (0 not in amounts or "0" in self._meanings.values())
        if blanks and lacks_dry_days and self.column is not None:
            blank = self.blank_in(self.column, _may_mean_dry)
            if blank is not None and self._leaves_dry_days_blank(written, blank):
                finding = "Some days have no amount." if 0 in amounts else "No amount is 0."
                self.ask_about_blanks(finding, "It was dry", "0", blank)
        if blanks and 0 not in amounts and any(amounts):
            self.batch.notes.append(
                "No amount is 0. Blank ones stay open: if they mean dry, write 0 there."
            )
        elif blanks - {""}:
            self.batch.notes.append("A dash is no amount. If it means dry, write 0 there.")

    def _leaves_dry_days_blank(self, written: list[str], blank: str) -> bool:
        """Only of a plain register, and while there is someone to ask."""
        readings = [entry.reading for entry in self.batch.entries if entry.reading]
        days = self.sheet.column(self.at[Use.DATE]) if Use.DATE in self.at else []
        is_plain = len(set(days)) == len(days) and all(each.span == 1 for each in readings)
        can_ask = self.context.since is None and Use.OUTCOME not in self.at
        return can_ask and is_plain and is_many(written.count(blank), len(written))

    def _ask_about_contradictions(self) -> None:
        """An amount that so often belies the outcome may be the one that was forecast."""
        if self.is_often_contradicted:
            self.ask_which_says_what_happened(USE_FOR[self.element])

    def _check_daily_totals(self) -> None:
        shift = DAY if self.batch.has_mornings else timedelta(0)
        days = [entry.question.day + shift for entry in self.batch.entries]
        if len(days) > 2 and all(day.day == 1 for day in days):
            raise _monthly()
        window, hours = self.series.window, show.window(self.series.window)
        if not (window.is_whole_day or self.layout.is_own_export):
            whole_day = f"{window.start:%H:%M}-{window.start:%H:%M}"
            raise Ambiguous(
                f"The file holds daily totals, but the days of “{self.series.name}” run only "
                f"{hours}. Import into a new series, or change this one's window.",
                "window",
                [Reply("Make its window 24 hours long", whole_day, (window.start, window.start))],
            )
        if self.element is Element.RAIN and (self.layout.period or window.start != MIDNIGHT):
            period = self.layout.period or "over a day that the file does not define"
            self.batch.notes.append(f"These totals run {period}; the series' days run {hours}.")


class NoReadings(InputError):
    def __init__(self, element: Element) -> None:
        what = "rain" if element is Element.RAIN else f"the {element.noun}"
        super().__init__(f"The file holds no usable reading of {what}.")


def _monthly() -> InputError:
    return InputError("The file holds one value a month. A series needs daily readings.")
