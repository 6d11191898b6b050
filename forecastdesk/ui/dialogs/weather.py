"""Turns Open-Meteo on for a station, and fetches from it. Nothing is sent unasked."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLabel, QWidget

from forecastdesk.charts import theme
from forecastdesk.charts.text import label
from forecastdesk.exchange.open_meteo import CREDIT, CREDIT_LINK, ENSEMBLES, FoundPlace
from forecastdesk.model.progress import Progress
from forecastdesk.model.series import Series
from forecastdesk.model.stations import Place
from forecastdesk.text import show
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.form import Form
from forecastdesk.ui.dialogs.progress import run_with_progress
from forecastdesk.ui.widgets.controls import DropDown, button, check_box, line_edit, note, spin_box
from forecastdesk.ui.widgets.layout import box, column, row
from forecastdesk.ui.widgets.tables import TextTable
from forecastdesk.workflows.weather import (
    USUAL_YEARS,
    fetch_history,
    fetch_recent,
    most_years,
    remark_on_zone,
    set_place,
)

_WHAT_IS_SENT = (
    "Open-Meteo can give this station a history, fill in recent days, and be a rival. "
    "It receives the place "
    "name that you search for, the place's coordinates, the dates wanted and, like any web site, "
    "your internet address. Your forecasts never leave this computer.\n\n"
    "Its values come from a model, which drizzles more often than a gauge. What you type or "
    "import always counts instead. Free use is for non-commercial purposes."
)


def credit_link() -> QLabel:
    link = QLabel(f'<a href="{CREDIT_LINK}">{CREDIT}</a> (CC BY 4.0)', openExternalLinks=True)
    link.setFont(theme.font(0.85))
    return link


class WeatherDialog(Form):
    def __init__(self, desk: Desk, parent: QWidget, series: Series) -> None:
        super().__init__(desk, parent, "Online weather", None)
        self._series_id = series.id
        self._found: list[FoundPlace] = []
        self.allowed = check_box("Use Open-Meteo for this station", bool(series.station.online))
        self.query = line_edit("Place name", series.station.place, "A town or village")
        self.places = TextTable("Places found")
        self.places.setMinimumHeight(140)
        longest = most_years(series, desk.journal.now())
        self.years = spin_box("Years of history", 1, longest, USUAL_YEARS, " years")
        self.search = button("Search", self._search)
        self.history = button("Fetch history", self._fetch_history)
        self.recent = button("Fill in recent days", self._fetch_recent)
        self._chosen = label()
        models = {"": "No model as a rival"} | {
            key: f"{name} as a rival" for key, name in ENSEMBLES.items()
        }
        self.model = DropDown("Model as a rival", models, self._choose_model)
        self.model.choose(series.station.ensemble)
        self._controls = box(
            column(
                row(note("Place"), (self.query, 1), self.search),
                (self.places, 1),
                self._chosen,
                row(self.years, self.history, self.recent, None),
                row(self.model, note("It forecasts each series of the station, once a day."), None),
            )
        )
        self.allowed.toggled.connect(self._switch)
        self.query.returnPressed.connect(self._search)
        self.places.selectionModel().selectionChanged.connect(self._choose)
        self.lay_out(
            label(_WHAT_IS_SENT), self.allowed, (self._controls, 1), beside_buttons=credit_link()
        )
        self._show_state()

    @property
    def _series(self) -> Series:
        return self.desk.journal.series(self._series_id)

    @property
    def _place(self) -> Place | None:
        """The one selected in the list, which the next fetch makes the series' own."""
        selected = (self._found[at].place for at in self.places.selected_rows())
        return next(selected, self._series.station.online)

    def _show_state(self) -> None:
        place = self._place
        self._controls.setEnabled(self.allowed.isChecked())
        for action in (self.history, self.recent, self.model):
            action.setEnabled(place is not None)
        self._chosen.setText(
            f"{place.name}. After a first fetch, recent days are filled in daily."
            if place
            else "Search for your place, and choose it from the list."
        )

    def _save_place(self, place: Place | None) -> None:
        set_place(self.desk.journal, self._series_id, place, self.model.value)

    def _choose_model(self) -> None:
        said = (
            "It is fetched once this window has closed, and then once a day."
            if self.model.value
            else ""
        )
        self.desk.do(
            partial(self._save_place, self._place), self.hint, lambda _: self.hint.say(said)
        )

    def _switch(self) -> None:
        if self.allowed.isChecked():
            self._show_state()
            self.query.setFocus()
        else:
            self.places.clearSelection()
            self.desk.do(partial(self._save_place, None), self.hint, self._show_switched_off)

    def _show_switched_off(self, _: object) -> None:
        self.model.choose(self._series.station.ensemble)
        self._show_state()

    def _search(self) -> None:
        name, service = self.query.text().strip(), self.desk.weather
        self.hint.say("Searching…")
        self.desk.jobs.task(self, lambda _: service.search(name), self._list, self.hint.fail)

    def _list(self, found: list[FoundPlace]) -> None:
        self._found = found
        self.places.present(
            ("Place", "Time zone"), [(f.place.name, f.timezone) for f in found], wide=[0]
        )
        self.hint.say("" if found else "No place of that name was found. Try a larger town nearby.")
        self.places.select(0)
        self.places.setFocus()

    def _choose(self) -> None:
        self._show_state()
        for at in self.places.selected_rows():
            if remark := remark_on_zone(self._series, self._found[at].timezone):
                self.hint.say(remark)

    def _fetch(self, work: Callable[[Series, Progress], int]) -> None:
        def tell(days: int) -> None:
            self.hint.say(
                f"{show.count(days, 'day')} filled in." if days else "No day was missing."
            )

        def fetch(_: None) -> None:
            run_with_progress(self.desk, self, partial(work, self._series), tell, self.hint.fail)

        self.desk.do(partial(self._save_place, self._place), self.hint, fetch)

    def _fetch_history(self) -> None:
        journal, years, service = self.desk.journal, self.years.value(), self.desk.weather
        self._fetch(
            lambda series, progress: fetch_history(journal, series, years, service, progress)
        )

    def _fetch_recent(self) -> None:
        journal, service = self.desk.journal, self.desk.weather
        self._fetch(lambda series, progress: fetch_recent(journal, series, service))
