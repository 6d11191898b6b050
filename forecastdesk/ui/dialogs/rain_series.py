"""A rain series' settings: its threshold, its day and cut-off, and its climatology."""

from datetime import time
from functools import partial

from PySide6.QtWidgets import QGridLayout, QRadioButton

from forecastdesk.charts.text import label
from forecastdesk.model.amounts import Amount, Unit
from forecastdesk.model.errors import InputError
from forecastdesk.model.hours import CUTOFF_DAYS, Hours
from forecastdesk.model.schedules import Daily
from forecastdesk.model.series import Series
from forecastdesk.model.stations import Window
from forecastdesk.review.threshold import effect_of
from forecastdesk.text import describe, show, typed
from forecastdesk.ui.dialogs.form import ask
from forecastdesk.ui.dialogs.series import SeriesDialog
from forecastdesk.ui.widgets.controls import DropDown, TimeEdit, line_edit, note
from forecastdesk.ui.widgets.fields import Field
from forecastdesk.ui.widgets.layout import column, row

_CUTOFF_DAYS = dict(
    zip(
        CUTOFF_DAYS,
        ("two days before", "the day before", "on the day", "the day after"),
        strict=True,
    )
)


class RainSeriesDialog(SeriesDialog):
    def add_fields(self) -> None:
        self.threshold = Field("Threshold", 6)
        self.unit = DropDown("Unit", {Unit.MM: "mm", Unit.INCH: "inches"}, self._convert_threshold)
        self.unit.choose(self.before.station.unit)
        self._threshold_mm = self.before.tied.threshold
        self._convert_threshold()
        self.threshold.textEdited.connect(self._read_threshold)
        self.add("A wet day has", row(note("at least"), self.threshold, self.unit, None))
        if self.is_new:
            self._add_routines()
        else:
            self._add_hours()
            self._add_the_rest()

    def _add_routines(self) -> None:
        self.morning = TimeEdit("Logged by", time(10))
        self.gauge = TimeEdit("Gauge read at", time(9))
        texts = ("in the morning, by", "when I read my gauge, at", "in the evening, for tomorrow")
        self.routines = first, second, third = [QRadioButton(text) for text in texts]
        first.setChecked(True)
        choices = row(first, self.morning, None), row(second, self.gauge, None), third
        self.add("I log", column(*choices, spacing=4))
        for signal in (
            first.toggled,
            second.toggled,
            self.morning.timeChanged,
            self.gauge.timeChanged,
        ):
            signal.connect(self._explain_routine)
        self._explain_routine()

    def _add_hours(self) -> None:
        hours = self.before.hours
        self.start, self.end = (
            TimeEdit("Start", hours.window.start),
            TimeEdit("End", hours.window.end),
        )
        self.cutoff = TimeEdit("Cut-off", hours.schedule.cutoff)
        self.cutoff_day = DropDown("Day of the cut-off", _CUTOFF_DAYS)
        self.cutoff_day.choose(hours.schedule.cutoff_day)
        self.add("A day runs", row(note("from"), self.start, note("to"), self.end, None))
        self.add("Cut-off", row(self.cutoff, self.cutoff_day, note("Past days keep theirs."), None))

    def _add_the_rest(self) -> None:
        series = self.before
        self.place = line_edit("Place", series.station.place)
        self.rival = line_edit(
            "Rival", series.aids.rival, "Such as the official forecast; empty for none"
        )
        self.months = [Field(show.month(at), 3) for at in range(12)]
        grid, monthly = QGridLayout(), series.answer.monthly
        for at, month in enumerate(self.months):
            month.setText(show.chance_digits(monthly[at]) if monthly else "")
            grid.addWidget(note(show.month(at, short=True)), 2 * (at // 6), at % 6)
            grid.addWidget(month, 2 * (at // 6) + 1, at % 6)
        grid.setColumnStretch(6, 1)
        self.add("Place", self.place)
        self.add("Rival", self.rival)
        usual = "The usual chance of a wet day, in %. Leave empty to learn it from history."
        self.add("Climatology", label(usual, "muted"))
        self.add("", grid)

    def _convert_threshold(self) -> None:
        self.threshold.setText(show.amount_digits(Amount(self._threshold_mm), self.unit.value))

    def _read_threshold(self) -> None:
        try:
            self._threshold_mm = typed.amount(self.threshold.text(), self.unit.value).value
        except InputError as error:
            self.hint.say(str(error))
            return
        if self.is_new:
            self._explain_routine()
            return
        self.ok.setEnabled(False)  # until the user has been told what it changes

        def tell(effect: str) -> None:
            self.hint.say(effect)
            self.ok.setEnabled(True)

        self.desk.view(self, partial(effect_of, threshold=self._threshold_mm), tell, self.before)

    def _hours(self) -> Hours:
        if not self.is_new:
            schedule = Daily(self.cutoff.clock, self.cutoff_day.value)
            return Hours(Window(self.start.clock, self.end.clock), schedule)
        if self.routines[0].isChecked():
            return Hours.in_the_morning(self.morning.clock)
        if self.routines[1].isChecked():
            return Hours.at_the_gauge(self.gauge.clock)
        return Hours.the_evening_before()

    def _with_event(self, series: Series) -> Series:
        series = series.with_threshold(self._threshold_mm).with_station(unit=self.unit.value)
        return series.with_hours(self._hours())

    def _explain_routine(self) -> None:
        closes = show.clock(self._hours().schedule.cutoff)
        self.hint.say(
            f"You forecast the chance of {describe.event(self._with_event(self.before))}. "
            f"Entries close at {closes}, so nobody scores on rain that has already fallen."
        )

    def as_set(self, series: Series) -> Series:
        typed.amount(self.threshold.text(), self.unit.value)
        series = self._with_event(series)
        if self.is_new:
            return series
        months = [month.text() for month in self.months if month.text().strip()]
        series = series.with_answer(monthly=tuple(typed.chances(months)) or None)
        series = series.with_station(place=self.place.text().strip())
        return series.with_aids(rival=" ".join(self.rival.text().split()))

    def confirm(self) -> None:
        hours = self._hours()
        if hours == self.before.hours or not hours.closes_deep_inside:
            super().confirm()
            return
        replies = {"Keep this cut-off": super().confirm}
        if (day := hours.schedule.cutoff_day - 1) in _CUTOFF_DAYS:
            replies = {f"Close {_CUTOFF_DAYS[day]}": partial(self._close_on, day)} | replies
        ask(self, describe.deep_cutoff(hours), replies)

    def _close_on(self, day: int) -> None:
        self.cutoff_day.choose(day)
        self.confirm()
