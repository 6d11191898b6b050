"""A daily series on Today: the chance for today and, for weather, the next days."""

from collections.abc import Callable
from datetime import date, datetime
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QSlider, QStyle, QWidget

from forecastdesk.charts import theme
from forecastdesk.charts.panel import Panel
from forecastdesk.charts.text import label, shortened
from forecastdesk.model.beliefs import Belief, Chances
from forecastdesk.model.deadlines import is_late
from forecastdesk.model.errors import InputError
from forecastdesk.model.moments import zone_named
from forecastdesk.model.records import Question
from forecastdesk.model.series import Series
from forecastdesk.model.timing import Draft
from forecastdesk.review import baselines, sentences
from forecastdesk.review.figures import aids
from forecastdesk.review.routine import Routine, Slot
from forecastdesk.review.subjects import subject_of
from forecastdesk.text import advice, describe, show
from forecastdesk.ui.desk import Desk
from forecastdesk.ui.dialogs.forecast import ForecastDialog
from forecastdesk.ui.widgets.controls import Hint, Remark, button, note
from forecastdesk.ui.widgets.fields import Field
from forecastdesk.ui.widgets.layout import Part, box, column, row
from forecastdesk.ui.widgets.unentered import save_unentered
from forecastdesk.workflows import machine


class _Slider(QSlider):
    """It goes where it is clicked, and saves when it is let go."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the page must not change a forecast

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(True)
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        handle = self.style().pixelMetric(QStyle.PixelMetric.PM_SliderLength, None, self)
        along, span = round(event.position().x() - handle / 2), self.width() - handle
        self.setValue(QStyle.sliderValueFromPosition(0, 100, along, span))
        self.sliderMoved.emit(self.value())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)


class ChanceEntry(QWidget):
    """The main field. `details` and `links` go under the row."""

    done = Signal()
    saved = Signal(object)  # the user's own belief for the open day

    def __init__(self, desk: Desk, routine: Routine) -> None:
        super().__init__()
        self._desk, self._routine = desk, routine
        is_weather = subject_of(routine.series).has_seasons
        self._warned_of: tuple[Field, date, datetime | None] | None = None
        self._typed_in: dict[Field, Routine] = {}  # as it stood when each was last edited

        self._event = label(look="muted", scale=0.95)
        self.hint = Hint() if is_weather else Remark()
        self.own = [Field("Chance", 4) for _ in range(1 + routine.most_days_ahead)]
        self.rival = [Field("The rival's chance", 4 if is_weather else 10) for _ in self.own]
        self.chance = self.own[0]
        self.chance.setFont(theme.font(1.15, bold=True))
        self.chance.textChanged.connect(self._fit)
        self._other_day = label(look="pill", scale=0.85, wrap=False)
        self._other_day.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._tick = label(look="gain", wrap=False)
        self._tick.setFixedWidth(self._tick.fontMetrics().horizontalAdvance("✓"))
        self.slider = _Slider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(100)
        self.slider.setAccessibleName("Chance")
        self.slider.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.slider.sliderMoved.connect(self._slide)
        self.slider.sliderReleased.connect(partial(self._save, self.chance))
        self._weekdays = {field: note() for field in (*self.own[1:], *self.rival[1:])}
        self._rival_name, self._unit = note(), note()
        self.late = button("", self._enter_today_anyway, "link")
        self.climatology = button("Show climatology", self._toggle_climatology, "link")
        self._usual = label(look="muted", scale=0.95)
        self.shape: Panel | None = None

        def next_days(fields: list[Field]) -> list[Part]:
            return [part for field in fields[1:] for part in (self._weekdays[field], field)]

        self._rival_row = box(
            row(self._rival_name, self.rival[0], None, *next_days(self.rival), spacing=6)
        )
        self._details = column(
            self._event,
            row((self.slider, 1), *next_days(self.own), spacing=6),
            self._rival_row,
            row((self.hint, 1), self.climatology),
            self._usual,
            spacing=4,
        )
        self.details, self.links = box(self._details), row(self.late, None)
        self._usual.hide()
        if not is_weather:
            self.climatology.hide()
        self.slider.setVisible(not routine.series.asks_for_numbers)
        self.setLayout(
            row(
                self.chance,
                self._unit,
                self._other_day,
                self._tick,
                None,
                spacing=4,
            )
        )
        for field in (*self.own, *self.rival):
            field.hold(Draft(partial(self._as_typed, field), desk.journal.now))
            field.textEdited.connect(partial(self._understand, field))
            field.reverted.connect(self._show_saved)
            field.returnPressed.connect(partial(self._enter, field))
            field.left.connect(partial(self._save, field))

    def _slot_of(self, field: Field) -> Slot:
        if field in self.own:
            return Slot(self._desk.settings.owner, self.own.index(field))
        return Slot(self._routine.rival, self.rival.index(field))

    def _day_of(self, field: Field) -> date:
        return self._routine.day_of(self._slot_of(field))

    @property
    def _series(self) -> Series:
        return self._routine.series

    @property
    def _day(self) -> date:
        return self._routine.open_day

    @property
    def _question(self) -> Question:
        return self._routine.on(self._day).question

    def _as_typed(self, field: Field) -> tuple[Question, Belief]:
        day = self._day_of(field)
        return self._routine.on(day).question, self._routine.read(day, field.text())

    def _in_words(self, belief: Belief) -> str:
        return describe.belief(belief, self._question)

    @property
    def typing_for(self) -> date | None:
        return (
            self._day if any(f.standing.is_being_edited for f in (*self.own, *self.rival)) else None
        )

    def present(self, routine: Routine) -> None:
        self._keep_unsaved(routine)
        self._routine, series = routine, routine.series
        wanted = "estimate" if series.asks_for_numbers else "chance"
        event = (
            f"{wanted} of {describe.event(series)}"
            if series.tie
            else f"your {wanted}"
            if series.asks_for_numbers
            else "the chance that it happens"
        )
        closing = routine.closing(zone_named(machine.local_zone()))
        self._event.setText(f"For {routine.day_name()}: {event}; {closing}")
        self._unit.setText(describe.unit(self._question))
        self._other_day.setText(show.weekday(self._day, short=True))
        self._other_day.setVisible(self._day != routine.today)
        subject_name = "rain" if series.is_rain else f"“{series.name}”"
        for field in (*self.own, *self.rival):
            who, day = self._slot_of(field).forecaster, self._day_of(field)
            field.setAccessibleName(f"{who}: {wanted} of {subject_name} on {show.weekday(day)}")
            cell = routine.cell(day, who, self._desk.settings.owner)
            field.show_saved(routine.subject_of(self._slot_of(field)), cell.text, cell.earlier)
        self._fit()
        for field, weekday in self._weekdays.items():
            weekday.setText(show.weekday(self._day_of(field), short=True))
            for part in (field, weekday):
                part.setVisible(routine.days_ahead > 0)
        self._rival_name.setText(shortened(routine.rival, 18))
        self._rival_row.setVisible(bool(routine.rival))
        self.late.setVisible(routine.closed_today is not None)
        if routine.closed_today:
            self.late.setText(routine.on_closed_today(self._desk.settings.owner))

        if not any(field.isModified() for field in (*self.own, *self.rival)):
            self._show_saved()
        self._show_climatology()

    def _fit(self) -> None:
        text, least = (
            self.chance.text() or self.chance.placeholderText(),
            5 if self._series.asks_for_numbers else 4,
        )
        self.chance.fit(min(max(len(text), least), 11))

    def _keep_unsaved(self, coming: Routine) -> None:
        for field in (*self.own, *self.rival):
            slot, typed_in = self._slot_of(field), self._typed_in.get(field, coming)
            stays = field.stands_for(coming.subject_of(slot))
            if not stays or coming.outlasts_the_doubt(typed_in, slot, self._desk.settings.owner):
                save_unentered(self._desk, [field], partial(self._writing_unasked, field))
            if not field.standing.is_unsaved:
                self._typed_in[field] = coming

    def _writing_unasked(self, field: Field) -> Callable[[], None]:
        slot, owner = self._slot_of(field), self._desk.settings.owner
        return self._writing(field, self._typed_in[field].unconfirmed_day(slot, owner))

    def _show_saved(self) -> None:
        owner = self._desk.settings.owner
        forecast = self._routine.latest(self._day, owner)
        latest = forecast.belief if forecast else None

        self._draw(latest if self.chance.text() else None)
        self._tick.setText("✓" if latest and self.chance.text() else "")
        if latest is None and not self._routine.is_new_to(self._desk.settings.owner):
            self.hint.say("")
        elif latest is None and self._question.is_number:
            self.hint.say(
                f"Type a number, or a range that should hold {show.RANGE_TIMES}: 6-10 or 8 ±2."
            )
        elif latest is None:
            self.hint.say("Type 45, 0.45, 1 in 4 or a range such as 30-43, then Enter.")
        elif self.chance.text():
            self.hint.say(
                f"Saved for {show.weekday(self._day)}: {self._in_words(latest)}. "
                f"{advice.certainty_remark(latest)} {self._routine.on_revising(owner)}"
            )
        else:
            stands = advice.on_revising(self._series) or "It stands unless you type anew."
            self.hint.say(f"Earlier you said {self._in_words(latest)}. {stands}")

    def _understand(self, field: Field, *_: object) -> None:

        self._typed_in[field] = self._routine
        if field is self.chance:
            self._tick.clear()
        if not field.text().strip():
            self._show_saved()
            return
        try:
            question, belief = self._as_typed(field)
        except InputError as error:
            self.hint.say(str(error))
            return
        understood = sentences.understood(belief, question)
        self.hint.say(f"{show.weekday(question.day)}: {understood} Enter saves.")
        if field is self.chance:
            self._draw(belief)

    def _draw(self, belief: Belief | None) -> None:
        chances = belief if isinstance(belief, Chances) else Chances((0.5, 0.5))
        self.slider.setValue(round(100 * chances.probabilities[0]))
        spread = chances.range
        if spread and self.shape is None:
            self.shape = Panel(plot_height=80)
            self._details.addWidget(self.shape)
        if self.shape:
            self.shape.setVisible(bool(spread))
            if spread:
                self._desk.jobs.view(
                    self.shape, partial(aids.range_shape, *spread), self.shape.present
                )

    def _slide(self, percent: int) -> None:
        self.chance.type_in(show.chance_digits(percent / 100))

    def _enter(self, field: Field) -> None:
        is_confirmed = self._warned_of == (field, self._day, field.typed_at)
        self._save(field, partial(self._move_on, field), is_confirmed=is_confirmed)

    def _save(
        self, field: Field, then: Callable[[], None] = lambda: None, *, is_confirmed: bool = False
    ) -> None:
        day, owner = self._day_of(field), self._desk.settings.owner
        if not field.standing.is_unsaved:
            then()
        elif self.window().isHidden() and not is_confirmed:  # there is nobody to ask
            self._desk.do(self._writing_unasked(field), self.hint, lambda _: then())
        elif self._routine.is_in_doubt(self._slot_of(field), owner) and not is_confirmed:
            self._warned_of = field, day, field.typed_at
            self.hint.fail(f"Today has closed. Enter again saves this for {show.weekday(day)}.")
        else:
            self._desk.do(self._writing(field, day), self.hint, lambda _: then())

    def _writing(self, field: Field, day: date) -> Callable[[], None]:
        who = self._slot_of(field).forecaster
        text, series, typed_at, routine = field.text(), self._series, field.typed_at, self._routine

        def save() -> None:
            question = series.question_on(day)
            belief = routine.read(day, text)
            entry = self._desk.record_typed(series, question, belief, who, typed_at)
            field.mark_saved(text)
            if field is self.chance and not is_late(entry, entry.forecasts[-1]):
                self.saved.emit(belief)

        return save

    def _move_on(self, field: Field) -> None:
        if field.isModified() or not field.hasFocus():
            return  # the user has gone on meanwhile
        field.selectAll()

        if field is self.chance:
            self.done.emit()
        elif field not in (self.rival[-1], self.own[-1]) or (
            field is self.own[-1] and self._routine.rival
        ):
            self.focusNextChild()

    def _enter_today_anyway(self) -> None:
        self.chance.setFocus()
        dialog = ForecastDialog(
            self._desk, self, self._series, self._routine.on(self._routine.today)
        )
        if self.chance.isModified():  # it was meant for today, and must not stay for the next day
            dialog.start_from(self.chance.text())
            self.chance.revert()
        dialog.open()

    def _toggle_climatology(self) -> None:
        self._usual.setVisible(self._usual.isHidden())
        self.climatology.setText(
            "Show climatology" if self._usual.isHidden() else "Hide climatology"
        )
        self._show_climatology()

    def _show_climatology(self) -> None:
        if not self._usual.isHidden():
            in_words = partial(baselines.usual_in_words, day=self._day)
            self._desk.view(self._usual, in_words, self._usual.setText, self._series)
