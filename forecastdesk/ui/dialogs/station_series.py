"""The settings of a series on a station: its threshold, its hours and its climatology."""

from msgspec.structs import replace
from PySide6.QtWidgets import QGridLayout

from forecastdesk.charts.text import label
from forecastdesk.model.amounts import Amount
from forecastdesk.model.elements import Measure
from forecastdesk.model.errors import InputError
from forecastdesk.model.hours import FOR_RAIN_ALONE, Hours
from forecastdesk.model.kinds import CutoffDays, after_editing
from forecastdesk.model.series import Series
from forecastdesk.model.stations import Window
from forecastdesk.review.threshold import effect_of, threshold_in
from forecastdesk.review.words import capital
from forecastdesk.text import describe, show, typed, typed_names
from forecastdesk.ui.dialogs.cutoff import DAY_WORDS, question_cutoffs
from forecastdesk.ui.dialogs.series import SeriesDialog
from forecastdesk.ui.widgets.controls import DropDown, line_edit, note
from forecastdesk.ui.widgets.fields import Field
from forecastdesk.ui.widgets.layout import row
from forecastdesk.ui.widgets.routines import RoutineChoice
from forecastdesk.ui.widgets.when import EndEdit, TimeEdit


class StationSeriesDialog(SeriesDialog):
    def add_fields(self) -> None:
        tie = self.before.tied
        self.threshold, self._threshold = Field("Threshold", 6), tie.threshold
        units = {unit: unit.symbol for unit in tie.element.usual_units}
        self.unit = DropDown("Unit", units, self._change_unit)
        self.unit.choose(tie.measure.unit)
        if tie.threshold is None:
            self.add("Unit", row(self.unit, None))
        else:
            self._show_threshold()
            self.threshold.textEdited.connect(self._read_threshold)
            name = "A wet day has" if self.before.is_rain else capital(tie.element.noun)
            side = note("below" if tie.is_below else "at least")
            self.add(name, row(side, self.threshold, self.unit, None))
        if self.is_new:
            self.routine = RoutineChoice(FOR_RAIN_ALONE)
            self.routine.changed.connect(self._explain_routine)
            self.add("I log", self.routine)
            self._explain_routine()
        else:
            self._add_hours()
            self._add_the_rest()

    @property
    def _measure(self) -> Measure:
        return Measure(self.before.tied.element, self.unit.value)

    def _add_hours(self) -> None:
        hours = self.before.hours
        self.start, self.end = (
            TimeEdit("Start", hours.window.start),
            EndEdit("End", hours.window.end),
        )
        self.cutoff = TimeEdit("Cut-off", hours.schedule.cutoff)
        self.cutoff_day = DropDown("Day of the cut-off", DAY_WORDS)
        self.cutoff_day.choose(hours.schedule.cutoff_day)
        if self.before.tied.element.sets_the_window:
            self.add("A day runs", row(note("from"), self.start, note("to"), self.end, None))
        self.add("Cut-off", row(self.cutoff, self.cutoff_day, note("Past days keep theirs."), None))

    def _add_the_rest(self) -> None:
        series = self.before
        self.place = line_edit("Place", series.station.place)
        self.rival = line_edit(
            "Rival",
            typed_names.names_as_typed(series.rivals),
            "Such as the official forecast; empty for none",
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
        if not series.asks_for_numbers:
            usual = "The usual chance in each month, in %. Leave empty to learn it from history."
            self.add("Climatology", label(usual, "muted"))
            self.add("", grid)

    def _change_unit(self) -> None:
        if self.threshold.isModified():
            self._read_threshold()
            return
        self._threshold = self._threshold_as_set()
        self._show_threshold()
        if self.is_new:
            self._explain_routine()

    def _threshold_as_set(self) -> float | None:
        text = self.threshold.text() if self.threshold.isModified() else None
        return threshold_in(self.before, self._measure, text, is_new=self.is_new)

    def _show_threshold(self) -> None:
        if self._threshold is not None:
            self.threshold.setText(show.amount_digits(Amount(self._threshold), self._measure))

    def _read_threshold(self) -> None:
        try:
            self._threshold = self._threshold_as_set()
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

        journal, series, threshold = self.desk.journal, self.before, self._threshold or 0
        self.desk.view(
            self, lambda data: effect_of(data, journal.readings(series), threshold), tell, series
        )

    def _hours(self) -> Hours:
        if self.is_new:
            return self.routine.hours
        return Hours(
            Window(self.start.clock, self.end.clock),
            replace(
                self.before.hours.schedule,
                cutoff=self.cutoff.clock,
                cutoff_day=self.cutoff_day.value,
            ),
        )

    def _with_event(self, series: Series) -> Series:
        series = series.with_station(units=series.station.units.with_measure(self._measure))
        if self._threshold is not None:
            series = series.with_threshold(self._threshold)
        return series.with_hours(self._hours())

    def _explain_routine(self) -> None:
        closes = show.clock(self._hours().schedule.cutoff)
        self.hint.say(
            f"You forecast the chance of {describe.event(self._with_event(self.before))}. "
            f"Entries close at {closes}, so nobody scores on rain that has already fallen."
        )

    def as_set(self, series: Series) -> Series:
        self._threshold = self._threshold_as_set()
        series = self._with_event(series)
        if self.is_new:
            return series
        if any(month.isModified() for month in self.months):
            series = series.with_answer(
                monthly=typed.monthly([each.text() for each in self.months])
            )
        rivals = typed_names.names(self.rival.text(), self.before.rivals)
        return series.with_station(place=self.place.text().strip(), rivals=rivals)

    def confirm(self) -> None:
        def question() -> None:
            held = self.desk.journal.beside(self.before)
            question_cutoffs(self, after_editing(self.as_it_stands(), held), held, self._close_on)

        self.desk.attempt(question, self.hint)

    def _close_on(self, days: CutoffDays) -> None:
        self.cutoff_days = days
        super().confirm()
