"""Starts a series, or changes its settings."""

from datetime import time
from typing import Any
from zoneinfo import available_timezones

from msgspec.structs import replace
from PySide6.QtWidgets import QGridLayout, QRadioButton, QWidget

from forecastdesk.charts.text import label
from forecastdesk.journal import actions
from forecastdesk.model.amounts import Unit
from forecastdesk.model.errors import InputError
from forecastdesk.model.kinds import DEFAULT_RULES, AnyRules, Kind, Pool, RainRules, Which
from forecastdesk.model.series import Series
from forecastdesk.review.threshold import days_changed
from forecastdesk.text import describe, show, typed
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.form import Form
from forecastdesk.ui.widgets.controls import (
    DropDown,
    TimeEdit,
    check_box,
    line_edit,
    name_box,
    note,
    spin_box,
)
from forecastdesk.ui.widgets.fields import Field
from forecastdesk.ui.widgets.layout import column, row
from forecastdesk.workflows import machine

WHICH_NAMES = {Which.LAST: "Last before cut-off", Which.OPENING: "Opening forecast"}
_USUAL_NAMES = {Kind.RAIN: "Rain", Kind.MATCH: "Matches", Kind.GENERAL: "Personal"}


class SeriesDialog(Form):
    """A new series asks only what it must; the settings hold the rest."""

    def __init__(self, desk: Desk, parent: QWidget, subject: Series | Kind) -> None:
        self._is_new = is_new = isinstance(subject, Kind)
        super().__init__(
            desk, parent, "New series" if is_new else "Series settings", "Start" if is_new else "OK"
        )
        if isinstance(subject, Kind):
            name = "" if desk.journal.find_series(_USUAL_NAMES[subject]) else _USUAL_NAMES[subject]
            subject = Series(
                name=name, zone_name=machine.local_zone(), rules=DEFAULT_RULES[subject]
            )
            if subject.kind is Kind.RAIN:
                unit = show.usual_unit()
                # The least that an American gauge reads is 0.01 in.
                subject = subject.with_rules(
                    unit=unit, threshold_mm=0.254 if unit is Unit.INCH else 0.2
                )
        self._before = subject
        self.name = line_edit("Name", subject.name)
        self.zone = name_box("Time zone", sorted(available_timezones()), subject.zone_name)
        self.which = DropDown("Scored forecast", WHICH_NAMES)
        self.which.choose(subject.rules.which)
        self.add("Name", self.name)
        if subject.kind is Kind.RAIN:
            self._add_rain(subject.rain)
        elif subject.kind is Kind.MATCH:
            self._add_match()
        self.add("Time zone", self.zone)
        if not is_new:
            self.add("Scored", row(self.which, None))
        self.lay_out(self.fields)
        self.name.selectAll()
        self.name.setFocus()

    def _add_rain(self, rules: RainRules) -> None:
        self.threshold = Field("Threshold", 6)
        self.unit = DropDown("Unit", {Unit.MM: "mm", Unit.INCH: "inches"}, self._convert_threshold)
        self.unit.choose(rules.unit)
        self._threshold_mm = rules.threshold_mm
        self._convert_threshold()
        self.threshold.textEdited.connect(self._read_threshold)
        self.add("A wet day has", row(note("at least"), self.threshold, self.unit, None))
        if self._is_new:
            self.morning, self.gauge = (
                TimeEdit("Logged by", time(10)),
                TimeEdit("Gauge read at", time(9)),
            )
            texts = (
                "in the morning, by",
                "when I read my gauge, at",
                "in the evening, for tomorrow",
            )
            self.routines = [QRadioButton(text) for text in texts]
            self.routines[0].setChecked(True)
            first, second, third = self.routines
            self.add(
                "I log",
                column(
                    row(first, self.morning, None), row(second, self.gauge, None), third, spacing=4
                ),
            )
            for signal in (
                first.toggled,
                second.toggled,
                self.morning.timeChanged,
                self.gauge.timeChanged,
            ):
                signal.connect(self._explain_routine)
            self._explain_routine()
            return
        self.times = {
            name: TimeEdit(name.capitalize(), getattr(rules, name))
            for name in ("start", "end", "cutoff")
        }
        self.place = line_edit("Place", rules.place)
        self.rival = line_edit(
            "Rival", rules.rival, "Such as the official forecast; empty for none"
        )
        self.months = [Field(show.month(at), 3) for at in range(12)]
        grid = QGridLayout()
        for at, field in enumerate(self.months):
            field.setText(show.chance_digits(rules.monthly[at]) if rules.monthly else "")
            grid.addWidget(note(show.month(at, short=True)), 2 * (at // 6), at % 6)
            grid.addWidget(field, 2 * (at // 6) + 1, at % 6)
        grid.setColumnStretch(6, 1)
        self.add(
            "A day runs",
            row(note("from"), self.times["start"], note("to"), self.times["end"], None),
        )
        self.add("Cut-off", row(self.times["cutoff"], note("Past days keep theirs."), None))
        self.add("Place", self.place)
        self.add("Rival", self.rival)
        self.add(
            "Climatology",
            label(
                "The usual chance of a wet day, in %. Leave empty to learn it from history.",
                "muted",
            ),
        )
        self.add("", grid)

    def _convert_threshold(self) -> None:
        self.threshold.setText(show.amount_digits(self._threshold_mm, self.unit.value))

    def _read_threshold(self) -> None:
        try:
            self._threshold_mm = threshold = typed.amount(self.threshold.text(), self.unit.value)
        except InputError as error:
            self.hint.say(str(error))
            return
        if self._is_new:
            self._explain_routine()
            return
        self.ok.setEnabled(False)  # until the user has been told what it changes

        def tell(days: int) -> None:
            self.hint.say(
                f"This threshold changes the outcome of {show.count(days, 'day')}, history "
                "included. Earlier forecasts are scored against it too."
            )
            self.ok.setEnabled(True)

        self.desk.view(self, lambda data: days_changed(data, threshold), tell, self._before)

    def _routine(self) -> RainRules:
        rules = replace(self._before.rain, threshold_mm=self._threshold_mm, unit=self.unit.value)
        if self.routines[0].isChecked():
            return rules.logged_in_the_morning(self.morning.clock)
        if self.routines[1].isChecked():
            return rules.logged_at_the_gauge(self.gauge.clock)
        return rules.logged_the_evening_before()

    def _explain_routine(self) -> None:
        rules = self._routine()
        self.hint.say(
            f"You forecast the chance of {describe.rain_event(rules)}. Entries close at "
            f"{show.clock(rules.cutoff)}, so nobody scores on rain that has already fallen."
        )

    def _add_match(self) -> None:
        rules = self._before.match
        self.two_way = check_box("No draws, as in tennis or a cup", rules.two_way)
        self.exact_scores = check_box("Exact-score tips beside the chances", rules.exact_scores)
        names = {"exact": "exact score", "difference": "goal difference", "tendency": "winner"}
        self.pool = {
            key: spin_box(f"Points for {name}", 0, 99, getattr(rules.pool, key))
            for key, name in names.items()
        }
        self.add("Matches", column(self.two_way, self.exact_scores, spacing=4))
        if not self._is_new:
            self.add(
                "Pool points",
                row(
                    *(w for key, name in names.items() for w in (self.pool[key], note(name))), None
                ),
            )

    def _rules(self, current: AnyRules) -> AnyRules:
        changes: dict[str, Any] = {"which": self.which.value}
        if current.kind is Kind.MATCH:
            changes |= {
                "two_way": self.two_way.isChecked(),
                "exact_scores": self.exact_scores.isChecked(),
            }
            changes["pool"] = Pool(**{key: spin.value() for key, spin in self.pool.items()})
        elif current.kind is Kind.RAIN:
            typed.amount(self.threshold.text(), self.unit.value)
            if self._is_new:
                return self._routine()
            months = [field.text() for field in self.months if field.text().strip()]
            changes |= {name: edit.clock for name, edit in self.times.items()}
            changes |= {"threshold_mm": self._threshold_mm, "unit": self.unit.value}
            changes |= {
                "place": self.place.text().strip(),
                "rival": " ".join(self.rival.text().split()),
            }
            changes["monthly"] = tuple(typed.chances(months)) or None
        return replace(current, **changes)

    def save(self) -> None:
        current = self._before if self._is_new else self.desk.journal.series(self._before.id)
        zone = self.zone.currentText().strip()
        series = replace(
            current, name=self.name.text(), zone_name=zone, rules=self._rules(current.rules)
        )
        actions.save_series(self.desk.journal, series)
        self.desk.notice_changes()
        self.desk.choose(series.id)
        if self._is_new:
            self.desk.page_wanted.emit("Today", None)
