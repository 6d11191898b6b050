"""Where a new prediction goes. A club gets one only when it is chosen for that very one."""

from forecastdesk.model.series import Series
from forecastdesk.review.twins import still_chosen
from forecastdesk.text import describe
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.widgets.controls import DropDown


class SeriesChoice(DropDown[str]):
    def __init__(self, desk: Desk) -> None:
        super().__init__("Series for this prediction")
        self._desk = desk
        self.reset()

    def reset(self) -> None:
        self._offer_homes()
        self.setCurrentIndex(0)

    def refresh(self) -> None:
        chosen = self.series
        self._offer_homes()
        self.choose(still_chosen(chosen, list(self._offered.values())).name)

    def _offer_homes(self) -> None:
        self._offered = {series.name: series for series in self._desk.series_for_predictions()}
        self.offer({name: describe.destination(each) for name, each in self._offered.items()})

    def has_others_beside(self, series: Series) -> bool:
        return series.name in self._offered and self.count() > 1

    @property
    def series(self) -> Series:
        return self._offered[self.value]
