"""Tables for a series on a station. Their other elements go to the station too."""

from dataclasses import replace
from functools import cached_property
from typing import ClassVar

import msgspec

from forecastdesk.exchange import cells, column_units, headings
from forecastdesk.exchange.layout import Layout, as_it_is
from forecastdesk.exchange.options import Ambiguous, Context, Reply
from forecastdesk.exchange.sheet import Row, Sheet
from forecastdesk.exchange.tables.base import COMMON_USES
from forecastdesk.exchange.tables.gauge import GaugeTable, NoReadings
from forecastdesk.exchange.tables.numbers import NumberTable
from forecastdesk.exchange.uses import (
    CHANCE_USES,
    READING_USES,
    USE_FOR,
    Use,
    Uses,
    says_anything,
)
from forecastdesk.model.batch import Batch
from forecastdesk.model.elements import FROST, Element
from forecastdesk.model.errors import InputError
from forecastdesk.model.kinds import on_station
from forecastdesk.model.records import Entry, Question
from forecastdesk.model.series import Series

_OF_THE_ROW = {Use.DATE, Use.YEAR, Use.MONTH, Use.DAY, Use.TIME, Use.HOUR, Use.STATION}
_OF_THE_ROW |= {Use.SPAN, Use.NOTE}  # a remark may say over how many days


def _columns_of(element: Element, uses: Uses, own: Element) -> Uses:
    """A log of temperatures gives the high and the low, unless it has those themselves."""
    names = {USE_FOR[element], Use.VALUE} if element is own else {USE_FOR[element]}
    found = {at: USE_FOR[element] for at, use in uses.items() if use in names}
    if found or not element.is_temperature:
        return found
    return {at: use for at, use in uses.items() if use is Use.TEMPERATURE}


def _elements_in(sheet: Sheet, uses: Uses, own: Element) -> list[Element]:
    return [
        element
        for element in Element
        if any(
            cells.is_measured(row[at], element)
            for at in _columns_of(element, uses, own)
            for row in sheet.rows
        )
    ]


def _is_chance_of_frost(heading: headings.ParsedHeading) -> bool:
    return heading.has("frost") and heading.is_of_a_chance


def refuse_without(own: Element, present: list[Element], context: Context) -> None:
    """A series that is there already lets the file's other elements through to its station."""
    if own in present or (present and not context.is_new_series):
        return
    if not present:
        raise NoReadings(own)
    replies = [
        Reply(f"The {each.noun}", f"--kind number --element {each}", each) for each in present
    ]
    raise Ambiguous(f"{NoReadings(own)} Which number is the series for?", "element", replies)


class StationTable(GaugeTable):
    title = "Rain"
    needs = "the chance, the reading or the outcome"
    uses = COMMON_USES | _OF_THE_ROW | {Use.VALUE, *READING_USES}
    tip_columns: ClassVar[tuple[str, ...]] = ()

    def __init__(self, sheet: Sheet, uses: Uses, layout: Layout, context: Context) -> None:
        self._all_uses, own = uses, context.series.tied.element
        rest = {at: use for at, use in uses.items() if use not in (*READING_USES, Use.VALUE)}
        stated = {use: sheet.parsed[at].unit for at, use in uses.items()}
        rain, snow = USE_FOR[Element.RAIN], USE_FOR[Element.SNOW]
        if stated.get(rain) and snow in stated and not stated[snow]:
            context = replace(context, options=column_units.for_the_snow(context.options))
        super().__init__(sheet, rest | _columns_of(own, uses, own), layout, context)

    @classmethod
    def exported_for(cls, series: Series) -> str:
        reading = USE_FOR[series.tied.element]
        return f"date forecaster probability outcome {reading} span until marked range"

    @classmethod
    def check_fit(cls, sheet: Sheet, uses: Uses, context: Context) -> None:
        used, own = set(uses.values()), context.series.tied.element
        unused = (each for at, each in enumerate(sheet.parsed) if at not in uses)
        is_open = context.event_is_open
        if (
            is_open
            and used.isdisjoint(CHANCE_USES | {Use.AMOUNT})
            and any(map(_is_chance_of_frost, unused))
        ):
            reply = Reply("The chance of frost", "--element {} --below {:g}".format(*FROST), FROST)
            raise Ambiguous("The file has no rain. What is the series for?", "below", [reply])
        if not says_anything(used) and used & READING_USES.keys():
            refuse_without(own, _elements_in(sheet, uses, own), context)

    def read(self) -> Batch:
        present = _elements_in(self.sheet, self._all_uses, self.element)
        others = [each for each in present if each is not self.element]
        if others and self.element not in present and not says_anything(self.at):
            # With nothing of its own to read, it asks what they need to know.
            self.batch.notes.append(str(NoReadings(self.element)))
            self.batch.beside.append(self._read_other(others.pop(0)))
        else:
            super().read()
        for element in others:
            try:
                self.batch.beside.append(self._read_other(element))
            except NoReadings:
                continue
            except InputError as reason:
                self.batch.notes.append(f"The {element.noun} is left out. {_as_a_remark(reason)}")
                self.batch.unasked.append(reason)
        return self.batch

    def _read_other(self, element: Element) -> tuple[Series, Batch]:
        series = on_station(self.series.station, self.series.name, element)
        uses = {at: use for at, use in self._all_uses.items() if use in _OF_THE_ROW}
        uses |= _columns_of(element, self._all_uses, self.element)
        layout, context = (
            replace(self.layout, prepare=as_it_is),
            replace(self.context, series=series),
        )
        reader = GaugeTable(self.sheet, uses, layout, context)
        batch = reader.read()
        if batch.bad_rows:
            self.batch.left_out[f"readings of the {element.noun} that cannot be right"] += len(
                batch.bad_rows
            )
        self.batch.date_order = batch.date_order
        if reader.can_count:
            self.batch.is_counter = batch.is_counter
        return series, batch


def _as_a_remark(reason: InputError) -> str:
    """Without the question at its end, which is not being asked."""
    return str(reason).rpartition(". ")[0] + "." if isinstance(reason, Ambiguous) else str(reason)


class StationNumberTable(StationTable, NumberTable):
    needs = "the estimate or the reading"
    uses = NumberTable.uses | _OF_THE_ROW | READING_USES.keys()

    @classmethod
    def exported_for(cls, series: Series) -> str:
        reading = USE_FOR[series.tied.element]
        return f"date forecaster lower estimate upper outcomes {reading} span until outcome marked"

    @cached_property
    def number_columns(self) -> list[int]:
        return [at for use in (Use.ESTIMATE, Use.LOWER, Use.UPPER) for at in self.columns[use]]

    @cached_property
    def _estimates_unit(self) -> tuple[str]:
        """That of the readings beside them, unless they name their own."""
        own = next(filter(None, (self.heading(at).unit for at in self.number_columns)), None)
        # Beside readings in another unit or in none, what the user has said is about those.
        if own and (self.column is None or own is self.own_heading.unit):
            own = self.unit_of(self.number_columns)
        columns = [*self.number_columns, *self.columns[USE_FOR[self.element]]]
        return ((own or self.unit_of(columns) or self.series.measure.unit).symbol,)

    def forecasts_in(self, row: Row, question: Question) -> Entry:
        if not self.number_columns:
            return Entry(question)
        if Use.OUTCOMES not in self.at:
            question = msgspec.structs.replace(question, outcomes=self._estimates_unit)
        said = self.estimates_in(row, question)
        try:
            entry = self.series.in_own_unit(Entry(question, said))
            checked = tuple(
                msgspec.structs.replace(
                    each, belief=self.series.checked_belief(each.belief, entry.question)
                )
                for each in entry.forecasts
            )
        except InputError as error:
            raise row.fault(self.number_columns[0], error) from None
        return msgspec.structs.replace(entry, forecasts=checked)
