"""ForecastDesk's own CSV and xlsx exports, whose headings are the names of the uses."""

from dataclasses import dataclass

import msgspec

from forecastdesk.exchange.export import HEADINGS, SETTINGS, SeriesSettings
from forecastdesk.exchange.format import Table
from forecastdesk.exchange.layout import Layout
from forecastdesk.exchange.options import ChanceScale
from forecastdesk.exchange.sheet import Sheet
from forecastdesk.exchange.uses import Use
from forecastdesk.model.errors import InputError
from forecastdesk.model.series import Series


@dataclass(frozen=True, kw_only=True)
class _OwnExport(Table):
    def series_in(self, sheet: Sheet, name: str) -> Series | None:
        text = next(filter(None, sheet.column(sheet.index(SETTINGS))), None)
        if text is None:
            return None
        try:
            found = msgspec.json.decode(text, type=SeriesSettings)
        except msgspec.DecodeError as error:
            raise InputError(f"The cell under “{SETTINGS}” has been changed: {error}.") from None
        return found.series(name)


FORMAT = _OwnExport(
    name="ForecastDesk export",
    needs=(Use.DATE, Use.CUTOFF, Use.ID, SETTINGS),
    columns={heading: use for use, heading in HEADINGS.items()},
    layout=Layout(scale=ChanceScale.PERCENT, infer_rounds=False, is_own_export=True),
)
