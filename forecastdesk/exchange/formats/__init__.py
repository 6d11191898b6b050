"""Every format that can be imported. A new one is a module here and a place in FORMATS."""

from forecastdesk.exchange.format import Format, OwnTable
from forecastdesk.exchange.formats import (
    bet_log,
    consoles,
    fatebook,
    fixture_calendar,
    football,
    gauges,
    ghcn,
    metaculus,
    own_export,
    predictionbook,
    weewx,
)
from forecastdesk.exchange.options import Options
from forecastdesk.exchange.sheet import Sheet
from forecastdesk.exchange.source import Source
from forecastdesk.model.errors import InputError

# The first that recognises a file reads it.
FORMATS: tuple[Format, ...] = (
    weewx.FORMAT,
    fixture_calendar.FORMAT,
    *consoles.FORMATS,
    own_export.FORMAT,
    bet_log.FORMAT,
    *football.FORMATS,
    football.TENNIS,
    *gauges.FORMATS,
    ghcn.FORMAT,
    fatebook.FORMAT,
    metaculus.FORMAT,
    predictionbook.FORMAT,
    OwnTable(name="Your own table"),
)


def recognise(source: Source, options: Options) -> tuple[Format, Sheet]:
    for candidate in (bet_log.FORMAT,) if options.bets else FORMATS:
        if sheets := candidate.sheets(source, options):
            # Among a workbook's sheets, the record is the one with the most known columns.
            best = (
                max(sheets, key=lambda s: len(candidate.uses(s, Options()) or ()))
                if sheets[1:]
                else sheets[0]
            )
            return candidate, best.mended(options.mends)
    if not any(grid.rows for grid in source.grids):
        raise InputError(f"“{source.name}” is empty.")

    raise InputError(f"No table with dates was found in “{source.name}”.")
