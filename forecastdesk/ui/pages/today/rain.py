"""A rain series on Today: the chance for today and the next days."""

from datetime import date, datetime, timedelta
from functools import partial

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QSlider

from forecastdesk.charts import theme
from forecastdesk.charts.panel import Panel
from forecastdesk.charts.text import label, shortened
from forecastdesk.journal import actions
from forecastdesk.model.arrays import SeriesArrays
from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import DAY, day_number, zone_named
from forecastdesk.model.records import Entry, Forecast, Role
from forecastdesk.model.series import Series
from forecastdesk.review import baselines, sentences
from forecastdesk.review.figures import aids
from forecastdesk.text import describe, show, typed
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.forecast import ForecastDialog
from forecastdesk.ui.widgets.controls import Card, Hint, button, note
from forecastdesk.ui.widgets.fields import Field
from forecastdesk.ui.widgets.layout import Part, box, row
from forecastdesk.workflows import machine

DAYS_AHEAD = 3
_GRACE = timedelta(minutes=5)


class _Slider(QSlider):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the page must not change a forecast


class ChanceCard(Card):
    done = Signal()

    def __init__(self, desk: Desk, series: Series) -> None:
        super().__init__()
        self._desk, self._series = desk, series
        self._day = series.next_open_day(desk.journal.now())
        self._entries: dict[date, Entry] = {}
        self._event, self.hint = label(look="muted", scale=0.95), Hint()
        self.own = [Field("Chance of rain", 4) for _ in range(1 + DAYS_AHEAD)]
        self.rival = [Field("The rival's chance of rain", 4) for _ in self.own]
        self.chance = self.own[0]
        self.chance.setFont(theme.font(2.0))
        self.chance.fit(5)
        self.chance.textChanged.connect(lambda text: self.chance.fit(min(max(len(text), 5), 10)))
        self.slider = _Slider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(100)
        self.slider.setAccessibleName("Chance of rain")
        self.slider.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.slider.sliderMoved.connect(self._slide)
        self.slider.sliderReleased.connect(partial(self._save, self.chance))
        self.slider.actionTriggered.connect(self._step)
        self._weekdays, self._rival_name = [note() for _ in range(2 * DAYS_AHEAD)], note()
        self.late = button("", self._enter_today_anyway, "link")
        self.climatology = button("Show climatology", self._toggle_climatology, "link")
        self._usual = label(look="muted", scale=0.95)
        self.shape: Panel | None = None
        self._usual.hide()

        def next_days(fields: list[Field], names: int) -> list[Part]:
            return [
                part
                for pair in zip(self._weekdays[names:], fields[1:], strict=False)
                for part in pair
            ]

        self._rival_row = box(
            row(
                self._rival_name, self.rival[0], None, *next_days(self.rival, DAYS_AHEAD), spacing=6
            )
        )
        self.body.addWidget(self._event)
        self.body.addLayout(row(self.chance, label("%", scale=1.5, wrap=False), (self.slider, 1)))
        self.body.addWidget(self.hint)
        self.body.addLayout(row(note("Next days"), None, *next_days(self.own, 0), spacing=6))
        self.body.addWidget(self._rival_row)
        self.body.addLayout(row(self.late, None, self.climatology))
        self.body.addWidget(self._usual)
        for field in (*self.own, *self.rival):
            field.textEdited.connect(partial(self._understand, field))
            field.returnPressed.connect(partial(self._enter, field))
            field.left.connect(partial(self._save, field))

    def _subject_of(self, field: Field) -> tuple[str, date]:
        if field in self.own:
            return self._desk.settings.owner, self._day + self.own.index(field) * DAY
        return self._series.rain.rival, self._day + self.rival.index(field) * DAY

    def _latest(self, name: str, day: date) -> Forecast | None:
        return next(reversed(self._entries[day].by(name)), None) if day in self._entries else None

    def present(self, series: Series) -> None:
        now, rules = self._desk.journal.now(), series.rain
        self._series, self._today = series, series.day_of(now)
        # A number that is being typed as the cut-off passes still belongs to its day.
        if not (self.chance.isModified() and now < series.cutoff_on(self._day) + _GRACE):
            self._day = series.next_open_day(now)
        ahead = self._desk.journal.entries(series, self._today - DAY, self._day + DAYS_AHEAD * DAY)
        self._entries = {entry.question.day: entry for entry in ahead}
        held = self._entries.get(self._day)
        if held and held.question.cutoff < now <= series.cutoff_on(self._day):
            self._day += DAY  # the cut-off was moved after this day's had passed
        name = {0: "today", 1: "tomorrow"}.get((self._day - self._today).days) or show.weekday(
            self._day
        )
        self.title.setText(f"{series.name}: {name}")
        self.aside.setText(self._closing(now))
        self._event.setText(f"Chance of {describe.rain_event(rules)}")
        for field in (*self.own, *self.rival):
            who, day = subject = self._subject_of(field)
            field.setAccessibleName(f"{who}: chance of rain on {show.weekday(day)}")
            latest = self._latest(who, day)
            # An older forecast is only hinted at: it is a different lead, and may be made anew.
            is_fresh = latest is not None and series.day_of(latest.entered_at) == self._today
            typed_text = describe.as_typed(latest) if latest else ""
            field.show_saved(
                subject, typed_text if is_fresh else "", "" if is_fresh else typed_text
            )
        for at, weekday in enumerate(self._weekdays):
            weekday.setText(show.weekday(self._day + (at % DAYS_AHEAD + 1) * DAY, short=True))
        self._rival_name.setText(shortened(rules.rival, 18))
        self._rival_row.setVisible(bool(rules.rival))
        said = self._latest(self._desk.settings.owner, self._today)
        state = f"You said {describe.belief(said)}…" if said else "Enter it anyway…"
        self.late.setText(f"Today closed at {show.clock(rules.cutoff)}. {state}")
        self.late.setVisible(self._day > self._today and bool(rules.cutoff.hour))
        if not any(field.isModified() for field in (*self.own, *self.rival)):
            self._show_saved()
        self._show_climatology()

    def _closing(self, now: datetime) -> str:
        series, here = self._series, zone_named(machine.local_zone())
        cutoff, on = (
            series.cutoff_on(self._day),
            f"{show.weekday(self._day, short=True)} " * (self._day != self._today),
        )
        text = (
            "closes tonight"
            if on and not series.rain.cutoff.hour
            else f"closes {on}{show.clock(series.rain.cutoff)}"
        )
        if now.astimezone(here).utcoffset() != now.astimezone(series.zone).utcoffset():
            text += f" there, {show.clock(cutoff.astimezone(here).time())} here"
        return text

    def _show_saved(self) -> None:
        latest = self._latest(self._desk.settings.owner, self._day)
        self.slider.setValue(round(100 * latest.probabilities[0]) if latest else 50)
        self._show_range(latest.range if latest and self.chance.text() else None)
        if latest is None:
            self.hint.say("Type 45, 0.45, 1 in 4 or a range such as 30-43, then Enter.")
        elif self.chance.text():
            self.hint.say(
                f"Saved for {show.weekday(self._day)}: {describe.belief(latest)}. "
                f"{describe.certainty_remark(latest.probabilities)}"
            )
        else:
            self.hint.say(
                f"Earlier you said {describe.belief(latest)}. It stands unless you type anew."
            )

    def _understand(self, field: Field, *_: object) -> None:
        if not field.text().strip():
            self._show_saved()
            return
        try:
            belief = typed.yes_no_belief(field.text())
        except InputError as error:
            self.hint.say(str(error))
            return
        self.hint.say(
            f"{show.weekday(self._subject_of(field)[1])}: "
            f"{sentences.understood(belief)} Enter saves."
        )
        if field is self.chance:
            self.slider.setValue(round(100 * belief.probabilities[0]))
            self._show_range(belief.range)

    def _show_range(self, spread: tuple[float, float] | None) -> None:
        if spread and self.shape is None:
            self.shape = Panel(plot_height=80)
            self.body.insertWidget(4, self.shape)
        if self.shape:
            self.shape.setVisible(bool(spread))
            if spread:
                self._desk.jobs.view(
                    self.shape, partial(aids.range_shape, *spread), self.shape.present
                )

    def _slide(self, percent: int) -> None:
        self.chance.setText(str(percent))
        self.chance.setModified(True)
        self._understand(self.chance)

    def _step(self) -> None:
        if not self.slider.isSliderDown():
            self._slide(self.slider.sliderPosition())
            self._save(self.chance)

    def _save(self, field: Field) -> bool:
        who, day = self._subject_of(field)

        def save() -> None:
            belief, question = typed.yes_no_belief(field.text()), self._series.question_on(day)
            actions.record_forecast(
                self._desk.journal, self._series, question, belief, who, role=Role.SOURCE
            )
            field.setModified(False)
            if question.cutoff < self._desk.journal.now():
                self._desk.announced.emit(
                    "That came after the cut-off. It is kept as "
                    "late; vouch for it on the Journal page."
                )

        return not (field.isModified() and field.text().strip()) or self._desk.do(save, self.hint)

    def _enter(self, field: Field) -> None:
        if not self._save(field):
            return
        field.selectAll()
        if field is self.chance:
            self.done.emit()
        elif field not in (self.rival[-1], self.own[-1]) or (
            field is self.own[-1] and self._series.rain.rival
        ):
            self.focusNextChild()

    def _enter_today_anyway(self) -> None:
        self.chance.setFocus()
        ForecastDialog(
            self._desk, self, self._series, self._desk.journal.entry_on(self._series, self._today)
        ).open()

    def _toggle_climatology(self) -> None:
        self._usual.setVisible(self._usual.isHidden())
        self.climatology.setText(
            "Show climatology" if self._usual.isHidden() else "Hide climatology"
        )
        self._show_climatology()

    def _show_climatology(self) -> None:
        day = self._day

        def in_words(data: SeriesArrays) -> str:
            [chance] = baselines.rain_climatology(data, np.array([day_number(day)]))
            return (
                f"Usual for {show.day_of_year(day)}: {show.percent(chance)}. "
                f"{baselines.climatology_basis(data)}"
            )

        if not self._usual.isHidden():
            self._desk.view(self._usual, in_words, self._usual.setText, self._series)
