"""Which reader takes a table, by the kind of series that it is for."""

from forecastdesk.exchange import column_units
from forecastdesk.exchange.options import Ambiguous, Options
from forecastdesk.exchange.sheet import Sheet
from forecastdesk.exchange.tables.base import TableReader
from forecastdesk.exchange.tables.general import GeneralTable
from forecastdesk.exchange.tables.habit import HabitTable
from forecastdesk.exchange.tables.match import MatchTable
from forecastdesk.exchange.tables.numbers import NumberTable
from forecastdesk.exchange.tables.station import StationNumberTable, StationTable
from forecastdesk.exchange.uses import (
    READING_USES,
    Use,
    Uses,
    names_both_sides,
    says_anything,
)
from forecastdesk.model.elements import Element
from forecastdesk.model.kinds import STATIONS_KIND, Kind, kind_of
from forecastdesk.model.series import Series

_READERS: dict[Kind, type[TableReader]] = {
    Kind.RAIN: StationTable,
    Kind.MATCH: MatchTable,
    Kind.GENERAL: GeneralTable,
    Kind.DAILY: HabitTable,
    Kind.NUMBER: NumberTable,
}


def reader_for(series: Series) -> type[TableReader]:
    if series.tie:
        return StationNumberTable if series.asks_for_numbers else StationTable
    return _READERS[kind_of(series)]


def is_for_numbers(options: Options) -> bool:
    return options.kind is Kind.NUMBER


def kind_from(sheet: Sheet, uses: Uses, options: Options) -> Kind:
    """The one kind that the columns together speak for. An "Amount" may be money."""
    present = set(uses.values())
    amounts = [sheet.parsed[at] for at in uses if uses[at] is Use.AMOUNT]
    has_rain = any(heading.unit or heading.has("rain") for heading in amounts)
    has_sides = names_both_sides(present)
    has_a_threshold = options.stated_threshold is not None
    is_said_to_be_rain = has_a_threshold or column_units.given(Element.RAIN, options)
    is_a_stations = bool(present & (READING_USES.keys() - {Use.AMOUNT})) and not says_anything(
        present
    )
    if has_sides:
        return Kind.MATCH
    if Use.TITLE in present and not (has_rain or is_said_to_be_rain):
        return Kind.GENERAL
    if is_a_stations and not is_said_to_be_rain:
        return STATIONS_KIND
    if is_said_to_be_rain or (has_rain and Use.TITLE not in present):
        return Kind.RAIN
    if present & {Use.ESTIMATE, Use.LOWER} and Use.TITLE not in present:
        return Kind.NUMBER
    names = {kind: reader.title for kind, reader in _READERS.items()}
    raise Ambiguous.between("What kind of forecasts are these?", "kind", names)
