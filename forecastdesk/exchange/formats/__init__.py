"""Every format that can be imported. A new one is a module here and a place in FORMATS."""

from forecastdesk.exchange.format import Format, OwnTable
from forecastdesk.exchange.formats import (
    fatebook,
    football,
    gauges,
    ghcn,
    metaculus,
    own_export,
    predictionbook,
)
from forecastdesk.exchange.options import Options
from forecastdesk.exchange.sheet import Sheet
from forecastdesk.exchange.source import Source
from forecastdesk.model.errors import InputError
from forecastdesk.model.records import fold
from forecastdesk.text import show

# The first that recognises a file reads it.
FORMATS: tuple[Format, ...] = (
    own_export.FORMAT,
    *football.FORMATS,
    *gauges.FORMATS,
    ghcn.FORMAT,
    fatebook.FORMAT,
    metaculus.FORMAT,
    predictionbook.FORMAT,
    OwnTable(name="Your own table"),
)


def recognise(source: Source, options: Options) -> tuple[Format, Sheet]:
    grids = [grid for grid in source.grids if grid.rows]
    if not grids:
        raise InputError(f"“{source.name}” is empty.")
    if options.sheet:
        names = show.listed([f"“{grid.name}”" for grid in grids])
        grids = [grid for grid in grids if fold(grid.name) == fold(options.sheet)]
        if not grids:
            raise InputError(f"There is no sheet “{options.sheet}”. The file has {names}.")
    for candidate in FORMATS:
        sheets = [sheet for grid in grids if (sheet := candidate.find(grid, options))]
        if sheets:
            # Among a workbook's sheets, the record is the one with the most known columns.
            return candidate, max(sheets, key=lambda s: len(candidate.uses(s, Options()) or ()))
    raise InputError(f"No table with dates was found in “{source.name}”.")
