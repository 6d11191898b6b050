"""Sets a station up in one step, or changes what all its series share."""

from functools import partial
from zoneinfo import available_timezones

from msgspec.structs import replace
from PySide6.QtWidgets import QGridLayout, QWidget

from forecastdesk.charts.text import caption, label, shortened
from forecastdesk.journal import setting_up
from forecastdesk.model.elements import WITH_OWN_UNIT, Element, Measure
from forecastdesk.model.hours import FOR_A_STATION
from forecastdesk.model.kinds import (
    EVENTS,
    USUALLY_WANTED,
    CutoffDays,
    closing_on,
    new_station,
    on_station,
    usual_schedule,
    usual_series,
)
from forecastdesk.model.schedules import Daily
from forecastdesk.model.series import Series
from forecastdesk.model.stations import Station
from forecastdesk.model.units import Unit
from forecastdesk.review.words import capital, named_by_its_event
from forecastdesk.text import describe, show, typed, typed_names
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.cutoff import question_cutoffs
from forecastdesk.ui.dialogs.form import Form
from forecastdesk.ui.dialogs.progress import save_slowly
from forecastdesk.ui.widgets.controls import DropDown, check_box, line_edit, name_box, note
from forecastdesk.ui.widgets.fields import Field
from forecastdesk.ui.widgets.layout import Part, column, row
from forecastdesk.ui.widgets.routines import RoutineChoice
from forecastdesk.workflows import machine


class StationDialog(Form):
    def __init__(self, desk: Desk, parent: QWidget, of: Series | None = None) -> None:
        super().__init__(desk, parent, "Station" if of else "New station", "OK" if of else "Start")
        self._held = [each for each in desk.all_series if of and each.shares_a_station(of)]
        self._before = station = (
            of.station if of else new_station(machine.local_zone(), show.usual_units())
        )
        self.name = line_edit("Name", station.name, "Such as Garden")
        self.zone = name_box(
            "Time zone", sorted(available_timezones()), station.zone_name, completes=True
        )
        self.routine = RoutineChoice(FOR_A_STATION)
        self.rivals = line_edit(
            "Rivals",
            typed_names.names_as_typed(station.rivals),
            "Such as the official forecast; commas between",
        )
        self.week = check_box("Forecast a week ahead, on the Week page", station.uses_week)
        self.follows = check_box("Go on following", True)
        self.add("Name", self.name)
        self._add_units()
        self._add_series()
        if not of:
            self.add("I log", self.routine)
        self.add("Rivals", self.rivals)
        self.add("", self.week)
        if station.followed:
            self.add("File", column(label(station.followed.path, "muted"), self.follows, spacing=4))
        self.add("Time zone", self.zone)
        self.lay_out(self.fields)
        self.hint.say("To bring in its history, or to follow its file, import that afterwards.")
        self.name.setFocus()

    def _add_units(self) -> None:
        self.units: dict[Element, DropDown[Unit]] = {}
        parts: list[Part] = []
        for element in WITH_OWN_UNIT:
            name = element.quantity
            choice = DropDown(
                f"Unit of {name}",
                {unit: unit.symbol for unit in element.usual_units},
                self._name_series,
            )
            choice.choose(self._before.units.measure(element).unit)
            self.units[element] = choice
            parts += [note(name), choice]
        self.add("Units", row(*parts, None, spacing=5))

    def _add_series(self) -> None:
        self.ticks, grid = [], QGridLayout()
        grid.setHorizontalSpacing(18)
        for at, series in enumerate(self._usual()):
            is_held = any(each.id == series.id for each in self._held)
            self.ticks.append(check_box("", is_held or (not self._held and at < USUALLY_WANTED)))
            self.ticks[-1].setEnabled(not is_held)
            grid.addWidget(self.ticks[-1], *divmod(at, 2))
        events = {
            (element, is_below): f"{capital(element.noun)} {'below' if is_below else 'at least'}"
            for element, is_below in EVENTS
        }
        self.event_choice = DropDown("Another event", events, self._name_series)
        self.threshold, self._unit = Field("Its threshold", 5), note()
        self.add("Forecast", grid)
        self.add("Another event", row(self.event_choice, self.threshold, self._unit, None))
        self._name_series()

    def _name_series(self) -> None:
        for tick, series in zip(self.ticks, self._usual(), strict=True):
            threshold = describe.threshold(series.tied)
            asked = f": chance of {threshold}" if threshold else f" ({series.measure.unit.symbol})"
            tick.setText(caption(shortened(series.name, 30) + asked))
        self._unit.setText(self._station().units.measure(self.event_choice.value[0]).unit.symbol)
        self.make_room()

    def _station(self, base: Station | None = None) -> Station:
        base = base or self._before
        units = base.units
        for element, choice in self.units.items():
            units = units.with_measure(Measure(element, choice.value))
        return replace(
            base,
            name=self.name.text(),
            zone_name=self.zone.currentText().strip(),
            window=base.window if self._held else self.routine.hours.window,
            units=units,
            rivals=typed_names.names(self.rivals.text(), self._before.rivals),
            uses_week=self.week.isChecked(),
            followed=base.followed if self.follows.isChecked() else None,
        )

    @property
    def _schedule(self) -> Daily:
        return usual_schedule(self._held) if self._held else self.routine.hours.schedule

    def _usual(self) -> list[Series]:
        return usual_series(self._station(), self._schedule, self._held)

    def _new_series(self) -> list[Series]:
        ticked = zip(self.ticks, self._usual(), strict=True)
        new = [series for tick, series in ticked if tick.isChecked() and tick.isEnabled()]
        if self.threshold.text().strip():
            station, (element, is_below) = self._station(), self.event_choice.value
            threshold = typed.threshold(self.threshold.text(), station.units.measure(element))
            series = on_station(
                station, "", element, threshold, is_below=is_below, schedule=self._schedule
            )
            new.append(named_by_its_event(series))
        return new

    def confirm(self) -> None:
        def start() -> None:
            new = self._new_series()
            question_cutoffs(self, new, self._held, partial(self._save, new))

        self.desk.attempt(start, self.hint)

    def _save(self, new: list[Series], days: CutoffDays) -> None:
        new = [closing_on(each, days) for each in new]
        self._new, journal = new, self.desk.journal
        present = setting_up.present_station(journal, self._before)
        save_slowly(self, partial(setting_up.save_station, journal, self._station(present), new))

    def saved(self) -> None:
        if self._new:
            self.desk.choose(self._new[0].id)
        if self._new or self.week.isChecked() != self._before.uses_week:
            self.desk.page_wanted.emit("Week" if self.week.isChecked() else "Today", None)
