"""Starts a series, or changes its settings."""

from collections.abc import Callable
from datetime import date
from functools import partial
from zoneinfo import available_timezones

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from forecastdesk.journal import setting_up
from forecastdesk.model.answers import POOL_POINTS, Pool
from forecastdesk.model.kinds import CutoffDays
from forecastdesk.model.moments import DAY
from forecastdesk.model.records import match_outcomes, unit_in
from forecastdesk.model.results import is_two_way
from forecastdesk.model.series import Series
from forecastdesk.model.setup import Which
from forecastdesk.text import describe, show
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.form import Form
from forecastdesk.ui.dialogs.progress import save_slowly
from forecastdesk.ui.widgets.controls import (
    DropDown,
    check_box,
    line_edit,
    name_box,
    note,
    spin_box,
)
from forecastdesk.ui.widgets.layout import column, row
from forecastdesk.ui.widgets.when import TimeEdit

WHICH_NAMES = {Which.LAST: "Last before cut-off", Which.OPENING: "Opening forecast"}


class SeriesDialog(Form):
    """A new series asks only what it must; the settings hold the rest."""

    name_label = "Name"

    def __init__(self, desk: Desk, parent: QWidget, series: Series) -> None:
        self.is_new = is_new = not desk.journal.has_series(series)
        super().__init__(
            desk, parent, "New series" if is_new else "Series settings", "Start" if is_new else "OK"
        )
        self.before = series
        self.cutoff_days: CutoffDays = {}
        self.name = line_edit(self.name_label, series.name)
        self.zone = name_box(
            "Time zone", sorted(available_timezones()), series.zone_name, completes=True
        )
        self.which = DropDown("Scored forecast", WHICH_NAMES)
        self.which.choose(series.which)
        self.add(self.name_label, self.name)
        self.add_fields()
        self.add("Time zone", self.zone)
        if not is_new:
            self.add("Scored", row(self.which, None))
        self.lay_out(self.fields)
        self.name.selectAll()
        self.name.setFocus()

    def add_fields(self) -> None:
        """Those of this kind of series alone."""

    def as_set(self, series: Series) -> Series:
        """With what those fields say."""
        return series

    def as_it_stands(self) -> Series:
        current = self.before if self.is_new else self.desk.journal.series(self.before.id)
        series, name = replace(self.as_set(current), which=self.which.value), self.name.text()
        series = series.named(name) if self.is_new else replace(series, name=name)
        return series.with_zone(self.zone.currentText().strip())

    def _saving(self) -> Callable[[], None]:
        series = self.as_it_stands()
        return partial(setting_up.save_series, self.desk.journal, series, self.cutoff_days)

    def save(self) -> None:
        self._saving()()

    def confirm(self) -> None:
        self.desk.attempt(self._save_at_its_pace, self.hint)

    def _save_at_its_pace(self) -> None:
        if setting_up.rewrites_entries(self.desk.journal, self.as_it_stands()):
            save_slowly(self, self._saving())
        else:
            super().confirm()

    def saved(self) -> None:
        self.desk.choose(self.before.id)
        if self.is_new:
            self.desk.page_wanted.emit("Today", None)


class HabitDialog(SeriesDialog):
    name_label = "Statement"

    def add_fields(self) -> None:
        schedule, monday = self.before.hours.schedule, date.fromisocalendar(2001, 1, 1)
        self.name.setPlaceholderText("I go for a run")
        self.weekdays = [
            check_box(show.weekday(monday + at * DAY, short=True), at in schedule.weekdays)
            for at in range(7)
        ]
        self.cutoff = TimeEdit("Cut-off", schedule.cutoff)
        self.add("Ask on", row(*self.weekdays, None))
        self.add("Forecast by", row(self.cutoff, None))

    def as_set(self, series: Series) -> Series:
        weekdays = tuple(at for at, each in enumerate(self.weekdays) if each.isChecked())

        schedule = replace(series.hours.schedule, cutoff=self.cutoff.clock, weekdays=weekdays)
        return replace(series, schedule=schedule)


class NumberDialog(HabitDialog):
    name_label = "Number"

    def add_fields(self) -> None:
        outcomes = self.before.answer.outcomes
        self.unit = line_edit("Unit", unit_in(outcomes), "Optional, such as km")
        self.unit.setToolTip("Another name converts nothing.")
        if self.before.can_rename_its_unit:
            self.add("Unit", self.unit)
        super().add_fields()
        self.name.setPlaceholderText("Steps, or hours of sleep")

    def as_set(self, series: Series) -> Series:
        return super().as_set(
            series.counted_in(self.unit.text()) if self.unit.isModified() else series
        )


class MatchSeriesDialog(SeriesDialog):
    def add_fields(self) -> None:
        answer = self.before.answer
        self.two_way = check_box(
            "No draws, as in tennis or a cup", is_two_way(len(answer.outcomes))
        )
        self.scores = check_box("Exact-score tips beside the chances", answer.takes_scores)
        names = {"exact": "exact score", "difference": "goal difference", "tendency": "winner"}
        self.pool = {
            key: spin_box(
                f"Points for {name}", POOL_POINTS[0], POOL_POINTS[-1], getattr(answer.pool, key)
            )
            for key, name in names.items()
        }
        self.ranking = DropDown("The table is ranked by", describe.RANKINGS)
        self.ranking.choose(answer.ranks_by_pool)
        self.add("Matches", column(self.two_way, self.scores, spacing=4))
        if not self.is_new:
            parts = (part for key, name in names.items() for part in (self.pool[key], note(name)))
            self.add("Pool points", row(*parts, None))
            self.add("Table ranked by", row(self.ranking, None))

    def as_set(self, series: Series) -> Series:
        return series.with_answer(
            outcomes=match_outcomes(has_draws=not self.two_way.isChecked()),
            takes_scores=self.scores.isChecked(),
            ranks_by_pool=self.ranking.value,
            pool=Pool(**{key: spin.value() for key, spin in self.pool.items()}),
        )
