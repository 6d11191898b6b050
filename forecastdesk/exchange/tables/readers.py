"""Which reader takes a table, by the kind of series that it is for."""

from forecastdesk.exchange.options import Ambiguous, Options
from forecastdesk.exchange.tables.base import TableReader
from forecastdesk.exchange.tables.general import GeneralTable
from forecastdesk.exchange.tables.match import MatchTable
from forecastdesk.exchange.tables.rain import RainTable
from forecastdesk.exchange.uses import Use, Uses
from forecastdesk.model.kinds import Kind, kind_of
from forecastdesk.model.series import Series

_READERS: dict[Kind, type[TableReader]] = {
    Kind.RAIN: RainTable,
    Kind.MATCH: MatchTable,
    Kind.GENERAL: GeneralTable,
}


def reader_for(series: Series) -> type[TableReader]:
    return _READERS[kind_of(series)]


def kind_from(uses: Uses, options: Options) -> Kind:
    present = set(uses.values())
    if options.threshold is not None:
        present.add(Use.AMOUNT)
    for kind, reader in _READERS.items():
        if present & reader.telling:
            return kind
    names = {kind: reader.title for kind, reader in _READERS.items()}
    raise Ambiguous.between("What kind of forecasts are these?", "kind", names)
